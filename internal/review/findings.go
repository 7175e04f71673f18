package review

import (
	"cmp"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/outcome"
)

// Findings is a record with what its review says of one player, or of both.
type Findings struct {
	Record input.Record
	// Review has only the player's moves.
	Review
	// Contradiction is nil unless the board is proved to contradict the record's result.
	Contradiction *Contradiction
	// File names the game's file, where there may be several.
	File string

	player Player
	// hero is the side that solves a study, or in a game, the one that is taken to play for a draw.
	hero game.Side
}

// NewFindings keeps of the review of a record's main line what concerns a player.
func NewFindings(record input.Record, review Review, player Player, file string) *Findings {
	f := &Findings{Record: record, Review: review, File: file, player: player}
	// A study's result is its stipulation, and its verdict says whether that holds.
	if review.Study.HasStipulation() {
		f.hero = review.Study.Stipulation.Side
	} else {
		f.hero = f.findDefender()
		f.Contradiction = f.findContradiction()
	}
	for _, side := range [...]game.Side{game.White, game.Black} {
		if !f.Concerns(side) && !review.Study.HasStipulation() {
			f.leaveOut(side)
		}
	}
	return f
}

// Mover returns the side that plays a ply, counted from 1.
func (f *Findings) Mover(ply int) game.Side { return game.MoverAt(f.Record.Start, ply) }

// Concerns reports whether the player has a side.
func (f *Findings) Concerns(side game.Side) bool { return f.player.plays(f.Record, side) }

// IsPastEnd reports whether a ply has ended the game by a law that needs no claim, or follows the one that has.
func (f *Findings) IsPastEnd(ply int) bool { return ply >= f.EndPlies && f.Ending.IsByLaw() }

func (f *Findings) leaveOut(side game.Side) {
	f.Plies = slices.DeleteFunc(slices.Clone(f.Plies), func(p Ply) bool { return f.Mover(p.Number) == side })
	f.Suspects = slices.DeleteFunc(slices.Clone(f.Suspects), func(s Suspect) bool { return f.Mover(s.Number) == side })
	if f.Study != nil {
		own := *f.Study
		own.Faults = slices.DeleteFunc(slices.Clone(own.Faults), func(fault Fault) bool { return fault.IsAboutMove() && fault.Position.Turn() != side })
		f.Study = &own
	}
	for i, standing := range f.Standings {
		isLast := i == len(f.Standings)-1
		switch {
		case f.Mover(i+1) != side, f.IsPastEnd(i + 1):
		case standing.Judged:
			f.Judged--
		case !isLast || standing.Possible.Result() == outcome.Unknown:
			f.Unknown--
		}
	}
}

// findDefender returns the side that had the harder time in drawn positions: the one for which a larger share of the moves would have lost.
func (f *Findings) findDefender() game.Side {
	lead := 0.0 // of the first mover's risk over the other's
	for _, p := range f.Plies {
		if p.Before() != outcome.Draw {
			continue
		}
		risk := float64(p.Choices-len(p.Best)-p.Unproved) / float64(p.Choices)
		if p.Number%2 == 0 {
			risk = -risk
		}
		lead += risk
	}
	if lead >= 0 {
		return f.Mover(1)
	}
	return f.Mover(2)
}

// DualsAt returns the moves that would have served in place of one that kept the result. In a study they must do what is stipulated.
func (f *Findings) DualsAt(p Ply) []Dual {
	isHeros := f.Mover(p.Number) == f.hero
	if p.Before() == outcome.Draw && !isHeros || f.Study.HasStipulation() && (!isHeros || p.Before() < f.Study.Stipulation.Result) {
		return nil
	}
	return p.Duals
}

// Any reports whether the game has a mistake, a dual, a result that the board contradicts, or a flaw in its analysis.
func (f *Findings) Any() bool {
	return f.Study.IsFlawed() || f.Contradiction != nil || slices.ContainsFunc(f.Plies, func(p Ply) bool { return p.IsMistake() || len(f.DualsAt(p)) > 0 })
}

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

var scores = [...]pgn.Score{outcome.Win: pgn.WhiteWins, outcome.Draw: pgn.Drawn, outcome.Loss: pgn.BlackWins}

func (f *Findings) findContradiction() *Contradiction {
	recorded := f.Record.Score()
	forWhite := whitesResult(recorded)
	if forWhite == outcome.Unknown {
		return nil
	}
	return cmp.Or(f.shortfall(recorded, game.White, forWhite), f.shortfall(recorded, game.Black, forWhite.Opposite()))
}

// shortfall returns nil unless a side is due more than it got.
func (f *Findings) shortfall(recorded pgn.Score, side game.Side, got outcome.Result) *Contradiction {
	due := f.FinalFor(side).Worst
	c := &Contradiction{Recorded: recorded, Kind: WrongScore, Side: side}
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
