package verdict

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Query says what to find out about a position. The zero Query asks for everything, without the 50-move rule.
type Query struct {
	// Brief asks for the value alone, with no moves or line. It is the fast way to ask in bulk.
	Brief bool
	// Fifty applies the 50-move rule, the position's clock included. It is for chess.
	Fifty bool
	// StoredOnly builds nothing, whatever the budget.
	StoredOnly bool
	// NoSearch leaves out the short search that stands in for a missing table,
	// which takes some tens of milliseconds. It suits a loop over whole games.
	NoSearch bool
}

// Validate says why a position cannot be asked about in this way, or returns nil.
func (q Query) Validate(p Position) error {
	if q.Fifty && p.Game() != Chess {
		return fmt.Errorf("the 50-move rule is for chess, and this is %s", p.Game())
	}
	return p.Validate()
}

// Analysis is the answer about a position.
type Analysis struct {
	Position Position
	// Worth is for the side to move.
	Worth
	// WithoutFifty is set under the 50-move rule: the value that the position would have without it, if that is known.
	WithoutFifty outcome.Value
	// Moves holds every legal move, best first. Among equals, the first leaves
	// the opponent the smallest share of replies that hold.
	Moves []MoveWorth
	// Line is best play to the end of a decided game.
	Line []Move
	// Missing says why the result is unknown. Beside a known result it names a
	// table that was removed, without which some moves are unknown or the line is cut.
	Missing *Missing
}

// MoveWorth is a move with its worth for the mover, counting that move.
type MoveWorth struct {
	Move Move
	Worth
}

// Solve finds who wins a position with perfect play. It builds the tables that
// it needs if the budget allows. Failing that it tries a short exact search, and
// what that does not prove is unknown, which is no error.
//
// It fails if the position is not valid, if ctx ends, or if a file cannot be read or written.
func (s *Solver) Solve(ctx context.Context, p Position, q Query) (Analysis, error) {
	if err := cmp.Or(q.Validate(p), ctx.Err()); err != nil {
		return Analysis{}, err
	}
	in := s.inquire(ctx, q)
	defer in.end()
	a, err := in.analyze(p, q)
	if err != nil {
		return Analysis{}, err
	}
	return a, nil
}

func (in *inquiry) analyze(p Position, q Query) (a Analysis, err error) {
	a.Position = p
	a.Worth, err = in.worth(p)
	if err != nil {
		return a, err
	}
	if a.Value.Result() == outcome.Unknown {
		in.mayBuild = false
		a.Worth, err = in.worthByMoves(p)
		if err != nil {
			return a, err
		} else if a.Value.Result() == outcome.Unknown {
			return in.analyzeBySearch(p, q)
		}
	}
	if in.fifty {
		in.fifty = false
		without, err := in.worth(p)
		in.fifty = true
		a.WithoutFifty = without.Value
		if err != nil {
			return a, err
		}
	}
	if q.Brief {
		return a, nil
	}
	in.missing = nil
	a.Moves, err = in.rank(p, a.Worth)
	if err != nil {
		return a, err
	}
	missing := in.missing
	if err := in.breakTies(a.Moves); err != nil {
		return a, err
	}
	in.missing = missing
	a.Line, err = in.follow(a.Worth, a.Moves)
	a.Missing = in.missing
	return a, err
}

// worthByMoves values a position whose own table is missing, if every move leads to one that is there.
func (in *inquiry) worthByMoves(p Position) (Worth, error) {
	var best Worth
	for i, m := range p.Moves() {
		w, err := in.worthOfMove(m)
		if err != nil || w.Value.Result() == outcome.Unknown {
			return Worth{}, err
		}
		if i == 0 {
			best = w
		}
		// The quickest mate and the quickest zeroing may be different moves.
		best.Value = slices.MaxFunc([]outcome.Value{best.Value, w.Value}, outcome.Value.Compare)
		best.Zeroing = slices.MaxFunc([]outcome.Value{best.Zeroing, w.Zeroing}, outcome.Value.Compare)
	}
	// Under the rule, a move whose mate is not proved to fit might still be the quickest.
	if plies, _ := best.Value.Plies(); plies > in.horizon(p) {
		best.Value = outcome.Of(best.Value.Result())
	}
	return best, nil
}

// rank values the moves of a position that has the given worth, and sorts them.
func (in *inquiry) rank(p Position, w Worth) ([]MoveWorth, error) {
	_, lengthIsProved := w.Value.Plies()
	var moves []MoveWorth
	for _, m := range p.Moves() {
		worth, err := in.worthOfMove(m)
		if err != nil {
			return nil, err
		}
		// If the position's mate may outlast the clock, no length is best, and the count to zeroing leads.
		if !lengthIsProved && worth.Value.Result() == w.Value.Result() {
			worth.Value = w.Value
		}
		// Once the clock has drawn the game, no move changes that.
		if board, ok := p.(*chessPosition); ok && in.fifty && board.Clock() >= chess.ClockLimit {
			worth = w
		}
		moves = append(moves, MoveWorth{m, worth})
	}
	sortMoves(moves)
	return moves, in.ctx.Err()
}

func sortMoves(moves []MoveWorth) {
	slices.SortFunc(moves, func(a, b MoveWorth) int {
		if order := b.compare(a.Worth); order != 0 {
			return order
		}
		return strings.Compare(a.Move.String(), b.Move.String())
	})
}

// breakTies orders each run of equal moves by the share of replies that hold.
func (in *inquiry) breakTies(moves []MoveWorth) error {
	for len(moves) > 0 {
		equal := slices.IndexFunc(moves, func(m MoveWorth) bool { return m.Worth != moves[0].Worth })
		if equal < 0 {
			equal = len(moves)
		}
		shares := map[Move]float64{}
		for i := 0; i < equal && equal > 1; i++ {
			var err error
			shares[moves[i].Move], err = in.holdingShare(moves[i])
			if err != nil {
				return err
			}
		}
		slices.SortStableFunc(moves[:equal], func(a, b MoveWorth) int { return cmp.Compare(shares[a.Move], shares[b.Move]) })
		moves = moves[equal:]
	}
	return nil
}

// holdingShare returns the share of replies to a move that keep the opponent's
// result, or if that is a loss, that put it off longest.
func (in *inquiry) holdingShare(m MoveWorth) (float64, error) {
	replies := m.Move.After().Moves()
	if len(replies) == 0 {
		return 1, nil
	}
	var values []outcome.Value
	for _, reply := range replies {
		w, err := in.worthOfMove(reply)
		if err != nil {
			return 0, err
		}
		values = append(values, w.Value)
	}
	best, holding := slices.MaxFunc(values, outcome.Value.Compare), 0
	for _, value := range values {
		if value == best || value.Result() == best.Result() && best.Result() != outcome.Loss {
			holding++
		}
	}
	return float64(holding) / float64(len(replies)), in.ctx.Err()
}

// follow returns the main line of a position, given its worth and its ranked moves.
// It stops short only where a table on the way is missing.
func (in *inquiry) follow(w Worth, moves []MoveWorth) (line []Move, err error) {
	for w.Value.Result() != outcome.Draw && len(moves) > 0 && moves[0].Value == w.Value {
		line = append(line, moves[0].Move)
		p := moves[0].Move.After()
		w, err = in.worth(p)
		if err != nil || w.Value.Result() == outcome.Unknown {
			return line, err
		}
		moves, err = in.rank(p, w)
		if err != nil {
			return nil, err
		}
	}
	return line, nil
}
