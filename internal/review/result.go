package review

import (
	"cmp"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/outcome"
)

// Contradiction is a recorded result that gives a side less than its last position is proved to be worth.
type Contradiction struct {
	Recorded pgn.Score         `json:"recorded"`
	Kind     ContradictionKind `json:"kind"`
	Side     game.Side         `json:"side"`
	// HalfPoints is what the side gave away: none, where the record is at fault.
	HalfPoints int `json:"-"`
}

// ContradictionKind says how a result is contradicted. See verdict.ContradictionKind.
type ContradictionKind string

// The kinds.
const (
	DrawWhenWon     ContradictionKind = "draw_when_won"
	LossWhenNotLost ContradictionKind = "loss_when_not_lost"
	WrongScore      ContradictionKind = "wrong_score"
)

// FinalFor returns the results of the last position that are not ruled out for a side.
func (r Review) FinalFor(side game.Side) outcome.Range {
	possible := r.Standings[len(r.Standings)-1].Possible
	if side == r.Final.Turn() {
		return possible
	}
	return possible.Opposite()
}

// ScoreOf returns the score of a game that has a result for White, or "" for an unknown one.
func ScoreOf(forWhite outcome.Result) pgn.Score { return scores[forWhite] }

var scores = map[outcome.Result]pgn.Score{outcome.Win: pgn.WhiteWins, outcome.Draw: pgn.Drawn, outcome.Loss: pgn.BlackWins}

func (f *Findings) findContradiction() *Contradiction {
	recorded := f.Record.Score()
	for forWhite, score := range scores {
		if score == recorded {
			return cmp.Or(f.shortfall(game.White, forWhite), f.shortfall(game.Black, forWhite.Opposite()))
		}
	}
	return nil
}

// shortfall returns nil unless a side is due more than it got.
func (f *Findings) shortfall(side game.Side, got outcome.Result) *Contradiction {
	due := f.FinalFor(side).Worst
	c := &Contradiction{Recorded: f.Record.Score(), Kind: WrongScore, Side: side}
	switch {
	case due > got && f.Ending != game.Playing:
		return c
	case got == outcome.Loss && f.Final.CannotWin(side.Other()) && f.Record.Termination() != pgn.Forfeit:
		return c
	case due <= got, !f.Concerns(side), f.Record.Termination() == pgn.Forfeit:
		return nil
	case got == outcome.Draw:
		c.Kind = DrawWhenWon
	default:
		c.Kind = LossWhenNotLost
	}
	c.HalfPoints = int(due - got)
	return c
}
