package page

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// viewMissing is a table that would tell more.
type viewMissing struct {
	Table string `json:"table"`
	Title string `json:"title"` // such as "the table KQvKR"
	// Text says what it costs, or why it cannot be built here.
	Text      string `json:"text"`
	Buildable bool   `json:"buildable"`
	Unasked   bool   `json:"unasked"` // it is within the budget
}

// viewMissingOf returns nil if no table is missing for a position, or if no machine could build it.
func (pg *Page) viewMissingOf(missing *solve.Missing, p game.Position, fifty bool) *viewMissing {
	if missing == nil {
		return nil
	}
	// Under the 50-move rule a position has two tables, and the first may be stored.
	specs := game.TablesOf(p, fifty)
	spec := specs[max(0, slices.IndexFunc(specs, func(s store.Spec) bool { return s.String() == missing.Table }))]
	command := phrase.Command("build", specs[0].Request())
	v := &viewMissing{Table: missing.Table, Title: phrase.TheTable(spec)}
	switch {
	case spec.CheckReach() != nil:
		return nil
	case pg.InBrowser && !pg.fitsBrowser(missing):
		v.Text = phrase.Sentence(fmt.Sprintf("%s is too large for this browser. With Verdict installed, `%s` builds it, and `verdict serve` shows this page", v.Title, command))
	case !missing.Buildable:
		v.Text = phrase.Sentence(missing.Reason)
	default:
		v.Buildable = true
		v.Unasked = missing.Time <= pg.Budget
		v.Text = phrase.Sentence(fmt.Sprintf("%s takes %s to build", v.Title, report.Estimate(missing)))
		if !v.Unasked && !pg.InBrowser {
			v.Text += fmt.Sprintf(" If you stop, the tables that are finished are kept. In a terminal, `%s` builds it.", missing.Command)
		}
	}
	return v
}

// fitsBrowser heeds that a browser holds the files in memory too, and that nobody leaves a page open for hours.
func (pg *Page) fitsBrowser(missing *solve.Missing) bool {
	return missing.Buildable && missing.Disk <= pg.solver.Supplier.Pool.Memory/2 && missing.Time <= time.Hour
}

// build makes the tables of an address's position.
func (pg *Page) build(ctx context.Context, out *stream, r Request) error {
	sc, err := pg.readPlayable(ctx, r.Body)
	if err != nil {
		return err
	}
	if sc.missing != nil {
		return pg.prepare(ctx, out, sc.position, sc.isUnderFifty())
	}
	// The position's own table is there, so the one that is wanted says what the 50-move rule makes of its result.
	a, err := pg.solver.Solve(ctx, sc.position, solve.Request{Fifty: sc.fifty()})
	if err != nil || a.WithFifty == nil || a.WithFifty.Missing == nil {
		return err
	}
	return pg.prepare(ctx, out, sc.position, true)
}

// prepare builds a position's table, and reports how that is going.
func (pg *Page) prepare(ctx context.Context, out *stream, p game.Position, fifty bool) error {
	spec := game.TablesOf(p, fifty)[0]
	var latest atomic.Pointer[progress]
	stop := out.reporting(latest.Load)
	defer stop()
	return pg.solver.Prepare(ctx, p, fifty, func(p supply.Progress) {
		what := p.Table
		if p.Table != spec.String() {
			what += ", which " + phrase.TheTable(spec) + " needs"
		}
		latest.Store(&progress{Text: fmt.Sprintf("Building %s: about %s left.", what, phrase.TimeLeft(p.Left)), Done: p.Done})
	})
}
