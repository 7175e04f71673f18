package game

import (
	"iter"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Ending is why a game is over.
type Ending string

// The endings, under the names of the public API. All after Lost are draws.
const (
	Playing   Ending = ""
	Lost      Ending = "lost" // by the side to move
	Stalemate Ending = "stalemate"
	TooFewMen Ending = "too few men"
	Dead      Ending = "dead position" // neither side can mate, though it has the men
	// A player may claim these two.
	FiftyMoves Ending = "fifty moves"
	Repetition Ending = "repetition"
	// These two need no claim.
	SeventyFiveMoves Ending = "seventy-five moves"
	FifthRepetition  Ending = "fifth repetition"
)

// IsByLaw reports whether the game has ended with no claim, though its position does not show it.
func (e Ending) IsByLaw() bool { return e == FifthRepetition || e == SeventyFiveMoves }

// ClockLimit is the clock at which the 50-move rule draws a game, unless the move that reaches it mates.
const ClockLimit = chess.ClockLimit

// MayOutlastClock reports whether the 50-move rule may change a value that was found without it.
func MayOutlastClock(p Position, v outcome.Value) bool {
	if !p.Game().HasClock || v.Result() != outcome.Win && v.Result() != outcome.Loss {
		return false
	}
	plies, hasLength := v.Plies()
	return !hasLength || plies > 0 && p.Clock()+plies > ClockLimit
}

// OrDraw returns the results that the 50-move rule may make of a win or a loss.
func OrDraw(r outcome.Result) outcome.Range {
	return outcome.Range{Worst: min(r, outcome.Draw), Best: max(r, outcome.Draw)}
}

// endingOnBoard is the ending that a valid position shows by itself.
func endingOnBoard(p Position) Ending {
	switch {
	case p.Ending() != Playing:
		return p.Ending()
	case p.HasTooFewMen():
		return TooFewMen
	case p.CannotWin(White) && p.CannotWin(Black):
		return Dead
	default:
		return Playing
	}
}

// Ending says whether the last position, which must be valid, ends the game, if a player claims what can be claimed.
func (h *History) Ending(fifty bool) Ending {
	const repeats = 3
	last := h.Last()
	switch ending := endingOnBoard(last); {
	case ending != Playing:
		return ending
	case fifty && last.Clock() >= ClockLimit:
		return FiftyMoves
	case h.Occurrences()[last.Identity()] >= repeats:
		return Repetition
	default:
		return Playing
	}
}

// Reversible yields the positions that could stand again: those since the last capture or pawn move, or in a game without a clock, all.
func (h *History) Reversible() iter.Seq2[int, Position] {
	if last := h.Last(); last.Game().HasClock {
		return h.PositionsFrom(max(0, h.Plies()-last.Clock()))
	}
	return h.PositionsFrom(0)
}

// Occurrences returns how often each of those has stood, by its identity.
func (h *History) Occurrences() map[string]int {
	times := map[string]int{}
	for _, p := range h.Reversible() {
		times[p.Identity()]++
	}
	return times
}

// End says how the game has ended if nobody has claimed a draw, and after how many plies. Later moves do not count.
// A dead position stays so, and is looked for only at the last. The 75-move rule holds only with fifty.
func (h *History) End(fifty bool) (ending Ending, plies int) {
	const lastClock, repeats = ClockLimit * 3 / 2, 5
	// Few games need their positions played again.
	if h.highestClock >= lastClock || h.mayRepeat(repeats) {
		times := map[string]int{}
		for plies, p := range h.PositionsFrom(0) {
			if p.Clock() == 0 {
				clear(times)
			}
			identity := p.Identity()
			times[identity]++
			if times[identity] == repeats {
				return FifthRepetition, plies
			}
			if fifty && p.Clock() >= lastClock && p.Ending() != Lost {
				return SeventyFiveMoves, plies
			}
		}
	}
	return endingOnBoard(h.Last()), len(h.moves)
}

// mayRepeat reports whether a position may have stood so many times, by a hash of the moves alone. It is false in a game without a clock.
func (h *History) mayRepeat(times int) bool {
	const shortestCycle = 4
	if h.highestClock < shortestCycle*(times-1) {
		return false
	}
	hashOf, hash := h.Start().Game().MoveHash, uint64(0)
	met := map[uint64]int{hash: 1}
	return slices.ContainsFunc(h.moves, func(m Move) bool {
		hash ^= hashOf(m)
		met[hash]++
		return met[hash] == times
	})
}
