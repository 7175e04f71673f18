package chesstable

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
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
// If a table is missing, or castling rights take too much memory, the error is a *store.LackError.
func (l *LookUp) Value(ctx context.Context, p *chess.Position, metric slice.Metric) (outcome.Value, error) {
	tables := func(m Material) (*Table, error) { return l.table(SpecOf(m, metric)) }
	castling := func(p *chess.Position) (outcome.Value, error) { return l.castlings.value(ctx, p, metric, tables) }
	if p.EnPassant() != chess.NoSquare {
		// Its moves are played, and other threads may be reading the position.
		p = new(*p)
	}
	return prober{metric, tables, castling}.value(p)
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
