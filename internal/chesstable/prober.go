package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Prober values valid positions from the tables of one metric, en passant
// included. It takes every clock as 0, and knows nothing of castling.
type Prober struct {
	Metric Metric
	Table  func(Spec) (*Table, error)
}

// Value returns a position's value for the side to move. It leaves the position as it was.
func (pr Prober) Value(p *chess.Position) (outcome.Value, error) {
	material := MaterialOf(p)
	if material.Men() == 2 {
		return outcome.Of(outcome.Draw), nil
	}
	table, err := pr.Table(SpecOf(material, pr.Metric))
	if err != nil {
		return outcome.Value{}, err
	}
	if p.EnPassant() != chess.NoSquare {
		return pr.ByMoves(p)
	}
	return table.Probe(p)
}

// ByMoves values a position from the values of its moves.
func (pr Prober) ByMoves(p *chess.Position) (outcome.Value, error) {
	moves := p.Moves()
	if len(moves) == 0 && !p.InCheck() {
		return outcome.Of(outcome.Draw), nil
	}
	best := outcome.LossIn(0)
	for _, m := range moves {
		undo := p.Play(m)
		after, err := pr.Value(p)
		value := pr.Metric.back(after, p.Clock() == 0)
		p.TakeBack(undo)
		if err != nil {
			return outcome.Value{}, err
		}
		best = better(best, value)
	}
	return best, nil
}

func better(a, b outcome.Value) outcome.Value {
	if b.Compare(a) > 0 {
		return b
	}
	return a
}

// back returns the value of a move that leads to a position of the given value.
func (m Metric) back(after outcome.Value, zeroing bool) outcome.Value {
	plies, decided := after.Plies()
	switch {
	case m == ToMate || !decided:
		return after.Back()
	case zeroing && after.Result() == outcome.Loss:
		return outcome.WinIn(1)
	case zeroing:
		return outcome.LossIn(1)
	case plies >= chess.ClockLimit:
		return outcome.Of(outcome.Draw)
	default:
		return after.Back()
	}
}
