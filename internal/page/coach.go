package page

import (
	"cmp"
	"context"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/play"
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
	// IsPassed is set once a lesson's goal is reached, which ends the game.
	IsPassed bool `json:"isPassed"`
	// Reply is the opponent's move, if it is to be played now. Punishment is the one that answers a mistake.
	Reply      string `json:"reply"`
	Punishment string `json:"punishment"`
}

// isUsersTurn holds at the start of the line, from where the user practises.
func (sc *scene) isUsersTurn() bool { return sc.Ply%2 == 0 }

// lastMove says what was played, if anything, in a sentence that another follows.
func (sc *scene) lastMove() string {
	if sc.Ply == 0 {
		return ""
	}
	player := "You"
	if sc.isUsersTurn() {
		player = phrase.Capital(sc.position.Turn().Other())
	}
	return player + " played " + sc.history.At(sc.Ply-1).Notation() + ". "
}

func (pg *Page) coach(ctx context.Context, sc *scene, a solve.Analysis) (*coaching, error) {
	// A draw that the user has held for 50 moves is held, with the rule or without.
	ended := report.Ending(sc.history, sc.isUnderFifty() || a.Value.Result() == outcome.Draw && sc.Ply >= game.ClockLimit)
	c := &coaching{Side: sc.history.Start().Turn()}
	switch {
	case sc.Goal.isReached(sc.history, a.Possible):
		c.IsPassed = true
		c.Text = sc.lastMove() + cmp.Or(ended, sc.Goal.praise())
	case !sc.isUsersTurn():
		return c, pg.judgeMove(ctx, sc, a, ended, c)
	default:
		c.MayMove = ended == "" && a.Possible != outcome.Anything()
		c.Text = sc.lastMove() + cmp.Or(ended, sc.Goal.task(sc.history, a.Possible), report.Goal(a.Possible))
	}
	return c, nil
}

// judgeMove answers the user's move: with its refutation, with the reply, or with what is still to be proved.
func (pg *Page) judgeMove(ctx context.Context, sc *scene, a solve.Analysis, ended string, c *coaching) error {
	move, played := sc.history.At(sc.Ply-1), a.Possible.Opposite()
	before, err := pg.resultBefore(ctx, sc)
	if err != nil {
		return err
	}
	switch {
	case played.Best < before.Worst && ended != "":
		c.IsMistake = true
		c.Text = report.Slip(move, before, played, ended)
	case played.Best < before.Worst:
		var refuted explain.Point
		mistake := solve.MoveWorth{Move: move, Worth: solve.Worth{Value: a.Value.Back()}, Possible: played}
		refuted, err = explain.Mistake(ctx, pg.solver, before, mistake, game.MoveNumberAt(sc.history.Start(), sc.history.Plies()), solve.Request{Fifty: sc.fifty(), Sources: atOnce})
		c.IsMistake = true
		c.Text = report.Slip(move, before, played, refuted.Reason)
		if len(refuted.Line) > 0 {
			c.Punishment = refuted.Line[0].Move.String()
		}
	case ended != "":
		c.Text = sc.lastMove() + ended
	case played.Worst < before.Worst || played == outcome.Anything():
		c.Text = "It is not proved whether " + move.Notation() + " holds."
	case !play.CanReply(a):
		c.Text = move.Notation() + " holds, but no reply is proved yet."
	case sc.Ply < len(sc.Moves):
		c.Text = move.Notation() + " holds. Step forward for the reply."
	default:
		var reply solve.MoveWorth
		reply, err = pg.partner(sc).Reply(ctx, sc.history, a)
		c.Text = move.Notation() + " …"
		c.Reply = reply.Move.String()
	}
	return err
}

// resultBefore returns what was open to the user before the last move.
func (pg *Page) resultBefore(ctx context.Context, sc *scene) (outcome.Range, error) {
	a, err := pg.solver.Solve(ctx, sc.history.PositionAfter(sc.Ply-1), solve.Request{Fifty: solve.FiftyIf(sc.isUnderFifty()), Sources: atOnce})
	if err != nil {
		return outcome.Anything(), err
	}
	return pg.shown.resultOf(a), nil
}
