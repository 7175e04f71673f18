package plan

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"github.com/verdict-solver/verdict/internal/morristable"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

// Morris is a table of Nine Men's Morris.
type Morris struct{ morristable.Spec }

const morrisPrefix = "morris:"

// String implements Table.
func (t Morris) String() string { return morrisPrefix + t.Name() }

// Arguments implements Table.
func (t Morris) Arguments() string {
	if t.Spec == morristable.SpecOf(morristable.Start()) {
		return morrisPrefix + "all"
	}
	return t.String()
}

// Label implements Table.
func (t Morris) Label() store.Label {
	return store.Label{Game: "morris", Rules: "nine men with flying", Board: "standard", Name: t.Name(), Metric: "plies"}
}

// CheckReach implements Table. Every Morris table is within reach.
func (Morris) CheckReach() error { return nil }

// Needs implements Table.
func (t Morris) Needs() []Table {
	var needs []Table
	for _, spec := range t.Successors() {
		needs = append(needs, Morris{spec})
	}
	return needs
}

// LayOut implements Table.
func (t Morris) LayOut(cache *store.Cache) Contents {
	return MorrisContents{morristable.NewTable(t.Spec, cache)}
}

// MorrisContents is the contents of a Morris table.
type MorrisContents struct{ *morristable.Table }

func morrisTables(needs []Contents) []*morristable.Table {
	tables := make([]*morristable.Table, len(needs))
	for i, need := range needs {
		tables[i] = need.(MorrisContents).Table
	}
	return tables
}

// Build implements Contents.
func (c MorrisContents) Build(ctx context.Context, needs []Contents, out *store.Writer, threads int, progress func(float64)) error {
	return c.Solve(ctx, morristable.Build{Successors: morrisTables(needs), Output: out, Threads: threads, Progress: progress})
}

// Check implements Contents.
func (c MorrisContents) Check(ctx context.Context, needs []Contents, threads, sample int) (uint64, error) {
	return c.Verify(ctx, morrisTables(needs), threads, sample)
}

var morrisName = regexp.MustCompile(`^(\d)(?:\+(\d))?v(\d)(?:\+(\d))?([wb]?)$`)

// parseMorris reads a name in lower case, without its prefix.
func parseMorris(name string) ([]Named, error) {
	if name == "moving" || name == "all" {
		return allMorris(name == "all"), nil
	}
	parts := morrisName.FindStringSubmatch(name)
	if parts == nil {
		return nil, fmt.Errorf("%.30q is not a table's name, want one such as morris:6v4, morris:6+2v5+2, morris:moving or morris:all", morrisPrefix+name)
	}
	var counts [4]int
	for i := range counts {
		counts[i], _ = strconv.Atoi(parts[i+1]) // a hand that is left out is empty
	}
	white := morristable.Force{Board: counts[0], Hand: counts[1]}
	black := morristable.Force{Board: counts[2], Hand: counts[3]}
	named := Named{Name: morrisPrefix + name, Board: "-"}
	for turn, sector := range []morristable.Sector{{Mover: white, Other: black}, {Mover: black, Other: white}} {
		if !sector.IsValid() || parts[5] == "bw"[turn:turn+1] {
			continue
		}
		table := Morris{morristable.SpecOf(sector)}
		if len(named.Parts) == 0 || named.Parts[0].Table != table || sector.Mover.Hand > 0 {
			named.Parts = append(named.Parts, Part{table, (table.Sectors()[0] == sector) == (turn == 1)})
		}
	}
	if len(named.Parts) == 0 {
		return nil, fmt.Errorf("%s is no table: a side has %d to %d stones, and the mover holds as many in hand as the other side or one more",
			named.Name, morris.MinStones, morris.MaxStones)
	}
	return []Named{named}, nil
}

// allMorris returns the moving phase, and perhaps the placing sectors that play can reach, each after those that it needs.
func allMorris(placingToo bool) (all []Named) {
	for _, table := range Closure([]Table{Morris{morristable.SpecOf(morristable.Start())}}) {
		if table.(Morris).Sectors()[0].Mover.Hand == 0 || placingToo {
			all = append(all, Named{table.String(), "-", []Part{{Table: table}}})
		}
	}
	return all
}
