package page

import (
	"context"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
)

// explain says why an address's position has its result. It builds no table, since the page asks for those.
func (pg *Page) explain(ctx context.Context, out *stream, r Request) error {
	sc, err := pg.readPlayable(ctx, r.Body)
	if err != nil {
		return err
	}
	request := solve.Request{Fifty: solve.FiftyIf(sc.isUnderFifty()), Sources: atOnce | solve.NewProofs, Budget: solve.Allow(pg.Budget)}
	e, err := explain.Position(ctx, pg.solver, sc.position, request, false)
	if err != nil {
		return err
	}
	if sc.missing != nil {
		pg.shown.keepTree(e.Tree, sc.isUnderFifty())
	}
	out.send(news{Explanation: new(report.NewReasons(e, sc.history.Start(), sc.Ply))})
	return nil
}
