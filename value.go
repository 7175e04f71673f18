package verdict

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/morristable"
	"github.com/verdict-solver/verdict/internal/plan"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Worth is what is proved of a position for the side to move, or of a move for the mover.
type Worth struct {
	// Value counts the plies to the end of the game. Under the 50-move rule
	// it has them only where the mate is proved to come within the rule.
	Value outcome.Value
	// Zeroing is known only under the 50-move rule. It has the same result, and
	// counts the plies to the next capture, pawn move or mate, when the winner
	// hurries that and the loser delays it.
	Zeroing outcome.Value
}

// compare is positive if a player prefers w to other.
func (w Worth) compare(other Worth) int {
	return cmp.Or(w.Value.Compare(other.Value), w.Zeroing.Compare(other.Zeroing))
}

// inquiry is one question to a solver.
type inquiry struct {
	*Solver
	ctx      context.Context //nolint:containedctx // an inquiry lives for one call
	fifty    bool
	mayBuild bool
	spent    time.Duration // the estimates of the builds that it has started
	missing  *Missing      // the first table that it lacked
	race     *pawnrace.Search
}

func (s *Solver) inquire(ctx context.Context, q Query) *inquiry {
	return &inquiry{Solver: s, ctx: ctx, fifty: q.Fifty, mayBuild: !q.StoredOnly, race: s.races.Get().(*pawnrace.Search)}
}

func (in *inquiry) end() { in.races.Put(in.race) }

// tablesOf returns the tables that hold a position.
func tablesOf(p Position, fifty bool) (tables []plan.Table) {
	switch p := p.(type) {
	case *chessPosition:
		if material := chesstable.MaterialOf(&p.Position); material.Men() > 2 {
			if fifty {
				tables = append(tables, plan.Chess{Spec: chesstable.SpecOf(material, chesstable.ToZeroing)})
			}
			tables = append(tables, plan.Chess{Spec: chesstable.SpecOf(material, chesstable.ToMate)})
		}
	case morrisPosition:
		if sector := morristable.SectorOf(p.Position); sector.IsValid() {
			tables = append(tables, plan.Morris{Spec: morristable.SpecOf(sector)})
		}
	}
	return tables
}

// worth looks a valid position up. If a table is missing, the worth is unknown.
func (in *inquiry) worth(p Position) (w Worth, err error) {
	switch p := p.(type) {
	case *chessPosition:
		if in.fifty {
			return in.worthUnderFifty(p.Position)
		}
		w.Value, err = in.chessValue(p.Position, chesstable.ToMate)
	case morrisPosition:
		w.Value, err = in.morrisValue(p.Position)
	case *racePosition:
		w.Value, err = in.race.Value(in.ctx, p.Position)
	}
	return w, err
}

// lookUp runs a probe, again if it meets a damaged table. A missing table is no error, but an unknown value.
func (in *inquiry) lookUp(probe func() (outcome.Value, error)) (value outcome.Value, err error) {
	err = in.library.Retry(func() (err error) {
		value, err = probe()
		return err
	})
	if lack, ok := errors.AsType[missingError](err); ok {
		in.missing = cmp.Or(in.missing, lack.Missing)
		return outcome.Value{}, nil
	}
	return value, err
}

func (in *inquiry) morrisValue(p morris.Position) (outcome.Value, error) {
	if len(p.AppendMoves(make([]morris.Move, 0, 64))) == 0 {
		return outcome.LossIn(0), nil
	}
	return in.lookUp(func() (outcome.Value, error) {
		contents, err := in.contents(plan.Morris{Spec: morristable.SpecOf(morristable.SectorOf(p))})
		if err != nil {
			return outcome.Value{}, err
		}
		return contents.(plan.MorrisContents).Probe(p)
	})
}

// chessValue takes the clock as 0.
func (in *inquiry) chessValue(p chess.Position, metric chesstable.Metric) (outcome.Value, error) {
	if status := p.Status(); status == chess.Checkmate {
		return outcome.LossIn(0), nil
	} else if status == chess.Stalemate {
		return outcome.Of(outcome.Draw), nil
	}
	prober := chesstable.Prober{Metric: metric, Table: func(spec chesstable.Spec) (*chesstable.Table, error) {
		contents, err := in.contents(plan.Chess{Spec: spec})
		if err != nil {
			return nil, err
		}
		return contents.(plan.ChessContents).Table, nil
	}}
	return in.lookUp(func() (outcome.Value, error) {
		// The value without the right is wanted only to learn that the table is there.
		if value, err := prober.Value(&p); err != nil || p.Castling() == chess.NoCastling {
			return value, err
		}
		select {
		case in.castlingTurn <- struct{}{}:
			defer func() { <-in.castlingTurn }()
			return in.castlings[metric].Value(in.ctx, prober, p)
		case <-in.ctx.Done():
			return outcome.Value{}, in.ctx.Err()
		}
	})
}

func (in *inquiry) worthUnderFifty(p chess.Position) (Worth, error) {
	draw, left := outcome.Of(outcome.Draw), chess.ClockLimit-p.Clock()
	if left <= 0 && p.Status() != chess.Checkmate {
		return Worth{draw, draw}, nil
	}
	zeroing, err := in.chessValue(p, chesstable.ToZeroing)
	plies, decided := zeroing.Plies()
	switch {
	case err != nil || !decided || plies == 0:
		return Worth{zeroing, zeroing}, err
	case plies > left:
		return Worth{draw, draw}, nil
	}
	// A mate that comes before the clock can run out is not touched by the rule.
	mate, err := in.chessValue(p, chesstable.ToMate)
	if plies, decided := mate.Plies(); !decided || plies > left {
		mate = outcome.Of(zeroing.Result())
	}
	return Worth{mate, zeroing}, err
}

// worthOfMove returns a move's worth for the mover.
func (in *inquiry) worthOfMove(m Move) (Worth, error) {
	after := m.After()
	w, err := in.worth(after)
	if board, ok := after.(*chessPosition); ok && board.Clock() == 0 {
		w.Zeroing = restarted(w.Zeroing)
	}
	return Worth{w.Value.Back(), w.Zeroing.Back()}, err
}

// restarted returns a count to zeroing that has just ended.
func restarted(zeroing outcome.Value) outcome.Value {
	switch zeroing.Result() {
	case outcome.Win:
		return outcome.WinIn(0)
	case outcome.Loss:
		return outcome.LossIn(0)
	default:
		return zeroing
	}
}
