package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/outcome"
)

// prober values valid positions under one metric, en passant included. It takes every clock as 0.
type prober struct {
	metric slice.Metric
	tables tableFinder
	// castling values a position that has a right to castle, and none to take en passant.
	castling func(*chess.Position) (outcome.Value, error)
}

// value returns a position's value for the side to move. It leaves the position as it was.
func (pr prober) value(p *chess.Position) (outcome.Value, error) {
	material := MaterialOf(p)
	if material.Men() == 2 {
		return outcome.Of(outcome.Draw), nil
	}
	// The position's own table is asked for first, since the others are built along with it.
	own, err := pr.tables(material)
	switch {
	case err != nil:
		return outcome.Value{}, err
	case p.EnPassant() != chess.NoSquare:
		return pr.byMoves(p)
	case p.Castling() != chess.NoCastling:
		return pr.castling(p)
	default:
		return own.probe(p)
	}
}

// byMoves values a position from the values of its moves.
func (pr prober) byMoves(p *chess.Position) (outcome.Value, error) {
	moves := p.Moves()
	if len(moves) == 0 && !p.InCheck() {
		return outcome.Of(outcome.Draw), nil
	}
	best := outcome.LossIn(0)
	for _, m := range moves {
		undo := p.Play(m)
		isZeroing := p.Clock() == 0
		after, err := pr.value(p)
		p.TakeBack(undo)
		if err != nil {
			return outcome.Value{}, err
		}
		if value := pr.back(after, isZeroing); value.Compare(best) > 0 {
			best = value
		}
	}
	return best, nil
}

// back returns the value of a move that leads to a position of the given value.
func (pr prober) back(after outcome.Value, isZeroing bool) outcome.Value {
	plies, decided := after.Plies()
	switch {
	case pr.metric == slice.ToMate || !decided:
		return after.Back()
	case isZeroing && after.Result() == outcome.Loss:
		return outcome.WinIn(1)
	case isZeroing:
		return outcome.LossIn(1)
	case plies >= chess.ClockLimit:
		return outcome.Of(outcome.Draw)
	default:
		return after.Back()
	}
}
