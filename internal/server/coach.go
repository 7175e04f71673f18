package server

import (
	"cmp"
	"context"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// coaching is what practice makes of a position.
type coaching struct {
	Side      game.Side `json:"side"` // the user's
	Text      string    `json:"text"`
	IsMistake bool      `json:"isMistake"`
	MayMove   bool      `json:"mayMove"`
	// Reply is the opponent's move, if it is to be played now.
	Reply string `json:"reply"`
}

func (sc *scene) isUsersTurn() bool { return (sc.Ply-sc.Practice)%2 == 0 }

func (s *Server) coach(ctx context.Context, sc *scene, a solve.Analysis) (*coaching, error) {
	// A draw that has been held for 50 moves is held, with the rule or without.
	ended := report.Ending(sc.history, sc.isUnderFifty() || a.Value.Result() == outcome.Draw)
	if !sc.isUsersTurn() {
		return s.judgeMove(ctx, sc, a, ended)
	}
	c := &coaching{Side: sc.position.Turn(), Text: cmp.Or(ended, report.Goal(a.Possible)), MayMove: ended == "" && a.Possible != outcome.Anything()}
	if sc.Ply > sc.Practice {
		c.Text = sc.history.At(sc.Ply-1).Notation() + ". " + c.Text
	}
	return c, nil
}

// judgeMove answers the user's move: with its refutation, with the reply, or with what is still to be proved.
func (s *Server) judgeMove(ctx context.Context, sc *scene, a solve.Analysis, ended string) (*coaching, error) {
	move, played := sc.history.At(sc.Ply-1), a.Possible.Opposite()
	c := &coaching{Side: sc.position.Turn().Other()}
	before, err := s.resultBefore(ctx, sc)
	if err != nil {
		return nil, err
	}
	switch {
	case played.Best < before.Worst && ended != "":
		c.IsMistake = true
		c.Text = report.Slip(move, before, played, ended)
	case played.Best < before.Worst:
		var refuted explain.Point
		mistake := solve.MoveWorth{Move: move, Worth: solve.Worth{Value: a.Value.Back()}, Possible: played}
		refuted, err = explain.Mistake(ctx, s.solver, before, mistake, game.MoveNumberAt(sc.history.Start(), sc.history.Plies()), solve.Request{Fifty: sc.fifty(), Sources: atOnce})
		c.IsMistake = true
		c.Text = report.Slip(move, before, played, refuted.Reason)
	case ended != "":
		c.Text = move.Notation() + ". " + ended
	case played.Worst < before.Worst || played == outcome.Anything():
		c.Text = "It is not proved whether " + move.Notation() + " holds."
	case !hasSureReply(a):
		c.Text = move.Notation() + " holds, but no reply is proved yet."
	case sc.Ply < len(sc.Moves):
		c.Text = move.Notation() + " holds. Step forward for the reply."
	default:
		var reply game.BoundMove
		reply, err = s.partner(sc).Reply(ctx, sc.history, a)
		c.Text = move.Notation() + " …"
		c.Reply = reply.String()
	}
	return c, err
}

// resultBefore returns what was open to the user before the last move.
func (s *Server) resultBefore(ctx context.Context, sc *scene) (outcome.Range, error) {
	a, err := s.solver.Solve(ctx, sc.history.PositionAfter(sc.Ply-1), solve.Request{Fifty: solve.FiftyIf(sc.isUnderFifty()), Sources: atOnce})
	return a.Possible, err
}

// hasSureReply reports whether the first move keeps what is proved. A win must also have a line, or it might go round in circles.
func hasSureReply(a solve.Analysis) bool {
	return a.Moves[0].Possible.Worst >= a.Possible.Worst && (a.Value.Result() != outcome.Win || len(a.Line) > 0)
}
