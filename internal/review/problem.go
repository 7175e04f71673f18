package review

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
)

// Flaw is a way in which a mate problem is not as it is stated.
type Flaw string

// The flaws.
const (
	NoMate      Flaw = "no_mate"
	ShorterMate Flaw = "shorter"
	SecondKey   Flaw = "cooked"
	WrongBest   Flaw = "wrong_bm"
)

// FlawsOf holds what is stated of a position against its shortest mate, which must have been sought within any stated length, and found if none is.
// It also returns the stated best moves that are no keys.
func FlawsOf(p game.Position, stated input.Problem, mate solve.Mate) (flaws []Flaw, wrong []string) {
	switch {
	case mate.In == 0:
		return []Flaw{NoMate}, nil
	case mate.In < stated.MateIn:
		return []Flaw{ShorterMate}, nil
	case stated.IsComposed && len(mate.Keys) > 1:
		flaws = append(flaws, SecondKey)
	}
	wrong = slices.DeleteFunc(slices.Clone(stated.Best), func(written string) bool {
		m, ok := stated.ParseBest(p, written)
		return ok && slices.ContainsFunc(mate.Keys, func(key game.BoundMove) bool { return key.Code == m })
	})
	if len(wrong) > 0 {
		flaws = append(flaws, WrongBest)
	}
	return flaws, wrong
}
