package verdict_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict"
)

func TestAnExplanationHasTheCommandsForms(t *testing.T) {
	solver, done := open()
	defer done()
	p, _, err := verdict.ParsePosition("8/8/4k3/8/4K3/8/4P3/8 w")
	check(err)
	e, err := solver.Explain(t.Context(), p, verdict.ExplainQuery{})
	check(err)
	formsOf := func(e verdict.Explanation) []string {
		var game strings.Builder
		check(e.WritePGN(&game))
		shaped, err := json.Marshal(e)
		check(err)
		return []string{e.String(), string(shaped), game.String(), e.SVG()}
	}
	for i, want := range []string{"1.e3 (opposition, by a spare move)", `"pawn":"e2","squares":["d4","e4","f4"]`, "[%csl Gd4,Ge4,Gf4]", "White mates in 19"} {
		if got := formsOf(e)[i]; !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
	if got := strings.Join(formsOf(verdict.Explanation{}), ""); got != "null" {
		t.Errorf("the zero Explanation gives %q", got)
	}
	if shaped, err := json.Marshal(e.Tree[0].Facts[0]); err != nil || !strings.HasPrefix(string(shaped), `{"kind":"zugzwang"`) {
		t.Errorf("a fact is %s, %v", shaped, err)
	}
}
