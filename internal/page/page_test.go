package page

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

const (
	mateInOne = "7k/8/6K1/8/8/8/8/R7 w"
	saavedra  = "8/8/1KP5/3r4/8/8/8/k7 w"
	// laskerStudy has nine men, and only Kb1 wins.
	laskerStudy = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
)

// site is a page with a folder of tables of its own.
type site struct {
	*testing.T
	*Page
}

func newSite(t *testing.T, config Config) *site { return newSiteWithin(t, config, 0) }

func newSiteWithin(t *testing.T, config Config, memory int64) *site {
	solver := solve.New(supply.Config{Folder: t.TempDir(), Memory: memory})
	s := &site{t, New(solver, config)}
	t.Cleanup(func() { s.must(solver.Close()) })
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// ask takes a route with its query, and returns all the lines of the reply.
func (s *site) ask(request, body string) string {
	s.Helper()
	route, query, _ := strings.Cut(request, "?")
	parameters, err := url.ParseQuery(query)
	s.must(err)
	var reply strings.Builder
	s.Answer(s.Context(), Request{route, parameters, []byte(body)}, func(line []byte) { reply.Write(line) })
	return reply.String()
}

func (s *site) askAbout(route string, a address) string {
	s.Helper()
	body, err := json.Marshal(a)
	s.must(err)
	return s.ask(route, string(body))
}

// latest returns the last news of each kind in a reply that has finished.
func (s *site) latest(reply string) (all news) {
	s.Helper()
	for line := range strings.Lines(reply) {
		var one news
		s.must(json.Unmarshal([]byte(line), &one))
		all = news{
			View: cmp.Or(one.View, all.View), Explanation: cmp.Or(one.Explanation, all.Explanation), Dealt: cmp.Or(one.Dealt, all.Dealt),
			Game: cmp.Or(one.Game, all.Game), Teaching: cmp.Or(one.Teaching, all.Teaching), Finished: one.Finished,
		}
	}
	if !all.Finished {
		s.Fatalf("got %.700s", reply)
	}
	return all
}

func (s *site) view(a address) *view {
	s.Helper()
	return s.latest(s.askAbout("view", a)).View
}

func (s *site) expect(reply string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(reply, part) {
			s.Errorf("got %.700s\nwant %s", reply, part)
		}
	}
}

func (s *site) example(name string) string {
	s.Helper()
	content, err := os.ReadFile("../../examples/" + name)
	s.must(err)
	return string(content)
}
