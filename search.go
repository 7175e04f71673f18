package verdict

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/outcome"
)

// The fixed effort, in positions, of the search that stands in for a missing
// table: some tens of milliseconds for the position, and as much for its moves.
const (
	positionEffort = 100_000
	moveEffort     = 4_000
)

// prover is an exact search that looks a few plies ahead, and remembers what it has proved.
type prover struct {
	within func(effort *search.Effort, p Position, plies int) bool
}

func newChessProver(finder *search.Chess) prover {
	return prover{func(effort *search.Effort, p Position, plies int) bool {
		return finder.Within(effort, p.(*chessPosition).Position, plies)
	}}
}

func newMorrisProver() prover {
	var finder search.Morris
	return prover{func(effort *search.Effort, p Position, plies int) bool {
		return finder.Within(effort, p.(morrisPosition).Position, plies)
	}}
}

// deepen tries the distances first, first+step, … up to last, and returns the first value that it proves.
// It fails only if ctx ends.
func (pr prover) deepen(ctx context.Context, p Position, first, step, last, nodes int) (outcome.Value, error) {
	effort := search.NewEffort(ctx, nodes)
	for plies := first; plies <= min(last, search.MaxPlies); plies += step {
		decided := pr.within(effort, p, plies)
		switch {
		case errors.Is(effort.Err(), search.ErrSpent):
			return outcome.Value{}, nil
		case effort.Err() != nil:
			return outcome.Value{}, effort.Err()
		case decided && plies%2 == 1:
			return outcome.WinIn(plies), nil
		case decided:
			return outcome.LossIn(plies), nil
		}
	}
	return outcome.Value{}, nil
}

// rank returns the moves of a position that is decided in the given plies, best
// first. Those that do not end the game as soon, or as surely, are unknown.
func (pr prover) rank(ctx context.Context, p Position, plies int) ([]MoveWorth, error) {
	var moves []MoveWorth
	for _, m := range p.Moves() {
		value, err := pr.deepen(ctx, m.After(), (plies+1)%2, 2, plies-1, math.MaxInt)
		if err != nil {
			return nil, err
		}
		moves = append(moves, MoveWorth{m, Worth{Value: value.Back()}})
	}
	sortMoves(moves)
	return moves, nil
}

// line returns best play from a position that is decided in the given plies.
func (pr prover) line(ctx context.Context, p Position, plies int) (line []Move, err error) {
	for ; plies > 0; plies-- {
		moves, err := pr.rank(ctx, p, plies)
		if err != nil {
			return nil, err
		}
		line = append(line, moves[0].Move)
		p = moves[0].Move.After()
	}
	return line, nil
}

// horizon returns the most plies that a search may look ahead: under the 50-move rule, those left on the clock.
func (in *inquiry) horizon(p Position) int {
	if board, ok := p.(*chessPosition); ok && in.fifty {
		return chess.ClockLimit - board.Clock()
	}
	return search.MaxPlies
}

// analyzeBySearch says what can be proved of a position whose table is missing. It builds nothing.
func (in *inquiry) analyzeBySearch(p Position, q Query) (a Analysis, err error) {
	const tableBits = 15
	pr := newMorrisProver()
	if q.NoSearch {
		pr = prover{func(*search.Effort, Position, int) bool { return false }}
	} else if p.Game() == Chess {
		pr = newChessProver(search.NewChess(tableBits))
	}
	a.Position = p
	a.Value, err = pr.deepen(in.ctx, p, 1, 1, in.horizon(p), positionEffort)
	if err != nil {
		return a, err
	}
	plies, decided := a.Value.Plies()
	a.Worth = in.proved(a.Value)
	if !decided {
		a.Missing = in.missing
	} else if in.fifty {
		a.WithoutFifty = a.Value
	}
	if q.Brief {
		return a, nil
	}
	a.Moves, err = pr.rank(in.ctx, p, plies)
	if err != nil {
		return a, err
	}
	for i := range a.Moves {
		if m := &a.Moves[i]; m.Value.Result() == outcome.Unknown {
			m.Worth, err = in.lookOrSearch(pr, m.Move)
			if err != nil {
				return a, err
			}
		} else {
			m.Worth = in.proved(m.Value)
		}
	}
	sortMoves(a.Moves)
	a.Line, err = pr.line(in.ctx, p, plies)
	if err != nil || !decided {
		return a, err
	}
	// A table may know a move that is as good as the line's first.
	first := slices.IndexFunc(a.Moves, func(m MoveWorth) bool { return m.Move == a.Line[0] })
	a.Moves[0], a.Moves[first] = a.Moves[first], a.Moves[0]
	return a, nil
}

// proved returns the worth of a value that a search found. Only of a mate in one is the count to zeroing known too.
func (in *inquiry) proved(value outcome.Value) Worth {
	if in.fifty && value == outcome.WinIn(1) {
		return Worth{value, value}
	}
	return Worth{Value: value}
}

// lookOrSearch values a move from the tables that are there, or else by a little search.
func (in *inquiry) lookOrSearch(pr prover, m Move) (Worth, error) {
	w, err := in.worthOfMove(m)
	if err != nil || w.Value.Result() != outcome.Unknown {
		return w, err
	}
	after := m.After()
	value, err := pr.deepen(in.ctx, after, 1, 1, in.horizon(after), moveEffort)
	return Worth{Value: value.Back()}, err
}
