package chesstable

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// LookUp values positions from the tables on a shelf. It builds none, and is safe for concurrent use.
type LookUp struct {
	shelf     *store.Shelf
	castlings *castlings
}

// NewLookUp returns a LookUp whose work on castling rights takes its memory from the pool.
func NewLookUp(shelf *store.Shelf, pool *machine.Pool) *LookUp {
	return &LookUp{shelf, newCastlings(pool)}
}

// Value returns the value of a valid position for the side to move, with its clock taken as 0.
// Under DTZ a cursed win has a distance past the rule's limit, or in a table of format 1 is a draw.
// If a table is missing, or castling rights take too much memory, the error is a *store.LackError.
func (l *LookUp) Value(ctx context.Context, p *chess.Position, metric kernel.Metric) (outcome.Value, error) {
	p = translated(p)
	material := materialIn(p)
	if material.Men() == 2 {
		return draw, nil
	}
	// The position's own table is asked for first, since the others are built along with it.
	own, err := l.table(SpecOf(material, metric))
	if err != nil {
		return outcome.Value{}, err
	}
	pr := prober{metric: metric, tables: l.table, find: (*chain).storedDepth, isCapped: own.isCapped()}
	pr.castling = func(p *chess.Position, h kernel.Half) (kernel.Depth, error) {
		return l.castlings.depth(ctx, p, h, metric, l.table)
	}
	// Its moves may be played, and other threads may be reading the position.
	return pr.value(own, new(*p))
}

func (l *LookUp) table(spec Spec) (*Table, error) {
	contents, err := l.shelf.Get(spec)
	if errors.Is(err, store.ErrMissing) {
		return nil, &store.LackError{Tables: spec.WithCompanion()}
	}
	if err != nil {
		return nil, err
	}
	return contents.(*Table), nil
}
