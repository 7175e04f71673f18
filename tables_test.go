package verdict

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestASetOfTablesMustSayWhich(t *testing.T) {
	b := newBench(t)
	tables, err := OpenTables(WithTables(b.folder))
	b.must(err)
	b.must(tables.Build(t.Context(), TableSet{Names: []string{"KRvK"}, Fifty: true}))
	for says, set := range map[string]TableSet{
		"or else is All": {}, "has Names or Men": {All: true, Men: 3}, "not 9": {Men: 9}, "KRvX": {Names: []string{"KRvK", "KRvX"}},
	} {
		if removed, _, err := tables.Remove(t.Context(), set); err == nil || !strings.Contains(err.Error(), says) || removed != nil {
			t.Errorf("%+v: it removed %v: %v", set, removed, err)
		}
	}
	removed, _, err := tables.Remove(t.Context(), TableSet{All: true, Fifty: true})
	b.must(err)
	left, err := filepath.Glob(filepath.Join(b.folder, "*.vtb"))
	b.must(err)
	if len(removed) != 1 || removed[0].String() != "KRvK (50-move rule)" || len(left) != 1 {
		t.Errorf("it removed %v, and left %v", removed, left)
	}
	b.must(tables.Close())
}

func TestATableMakesTheSetOfItself(t *testing.T) {
	tables, err := OpenTables(WithTables(t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tables.Close() }()
	for _, want := range []Table{{Name: "K(WF)vK", Board: "5x4", Fifty: true}, {Name: "KQvK"}, {Name: "morris:3v3"}} {
		_, absent, err := tables.Remove(t.Context(), want.Set())
		if err != nil || len(absent) != 1 || absent[0] != want {
			t.Errorf("%s: got %v, %v", want, absent, err)
		}
	}
}
