package verdict

import (
	"context"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// withoutDuals narrows a search for under-promotions, which has tried only the pawns' moves.
func (t *Tables) withoutDuals(finder game.Finder, q FindQuery, part store.Part) game.Finder {
	if !q.Underpromotion {
		return finder
	}
	an := analyst{sources: game.Sources{LookUps: adapter.Named(part.ID().Game).Open(t.supplier.Shelf, t.supplier.Pool).LookUps}, fifty: part.Request().Fifty}
	return func(ctx context.Context, contents store.Contents, work store.Work, found func(game.Position, table.Hit) error) error {
		return finder(ctx, contents, work, func(p game.Position, hit table.Hit) error {
			if isNeeded, err := an.needsPromotion(ctx, p); !isNeeded || err != nil {
				return err
			}
			return found(p, hit)
		})
	}
}

// needsPromotion reports whether each move that wins a position is a promotion, or is proved to be a detour back to that position.
func (an analyst) needsPromotion(ctx context.Context, p game.Position) (bool, error) {
	f := newWayFinder(an, p)
	own, err := f.analyst.lookUp(ctx, p)
	if err != nil {
		return false, err
	}
	f.nearest, _ = own.Value().Plies()
	f.barred[p.Identity()] = true
	for _, m := range p.Moves() {
		c, err := an.recallMove(ctx, p, m)
		if err != nil {
			return false, err
		}
		if c.possible().Best != outcome.Win || p.Places(m).Promotion != "" {
			continue
		}
		if kind, err := f.kindOf(ctx, Move{public(p), m}); kind != Detour || err != nil {
			return false, err
		}
	}
	return true, nil
}
