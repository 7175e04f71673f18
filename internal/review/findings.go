package review

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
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

	player   Player
	defender game.Side // the side that is taken to play for a draw
}

// NewFindings keeps of the review of a record's main line what concerns a player.
func NewFindings(record input.Record, review Review, player Player, file string) *Findings {
	f := &Findings{Record: record, Review: review, File: file, player: player}
	f.defender = f.findDefender()
	f.Contradiction = f.findContradiction()
	for _, side := range [...]game.Side{game.White, game.Black} {
		if !f.Concerns(side) {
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

// DualsAt returns the moves that would have served in place of one that kept the result.
func (f *Findings) DualsAt(p Ply) []Dual {
	if p.Before() == outcome.Draw && f.Mover(p.Number) != f.defender {
		return nil
	}
	return p.Duals
}

// Any reports whether the game has a mistake, a dual, or a result that the board contradicts.
func (f *Findings) Any() bool {
	return f.Contradiction != nil || slices.ContainsFunc(f.Plies, func(p Ply) bool { return p.IsMistake() || len(f.DualsAt(p)) > 0 })
}
