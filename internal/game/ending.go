package game

import (
	"iter"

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

// fewestRepeating is the fewest plies, with no capture or pawn move, in which a position stands five times.
const fewestRepeating = 16

// End says how the game has ended if nobody has claimed a draw, and after how many plies. Later moves do not count.
// A dead position stays so, and is looked for only at the last. The 75-move rule holds only with fifty.
func (h *History) End(fifty bool) (ending Ending, plies int) {
	const lastClock = ClockLimit * 3 / 2
	if h.highestClock < fewestRepeating {
		return endingOnBoard(h.Last()), len(h.moves)
	}
	board, quietFrom := h.Start().Board(), 0
	for plies := 0; ; plies++ {
		isLast, isRunOut := plies == len(h.moves), fifty && board.Clock() >= lastClock
		if !isLast && !isRunOut {
			board.Play(h.moves[plies])
			if board.Clock() > 0 {
				continue
			}
		}
		if fifth, ok := h.fifthRepetition(quietFrom, plies); ok {
			return FifthRepetition, fifth
		}
		if isRunOut && board.Position().Ending() != Lost {
			return SeventyFiveMoves, plies
		}
		if isLast || isRunOut {
			break
		}
		quietFrom = plies + 1
	}
	return endingOnBoard(h.Last()), len(h.moves)
}

// fifthRepetition returns the plies after which a position first stands for the fifth time, among those from first to last.
func (h *History) fifthRepetition(first, last int) (plies int, ok bool) {
	const repeats = 5
	if last-first < fewestRepeating {
		return 0, false
	}
	times := map[string]int{}
	for plies, p := range h.PositionsFrom(first) {
		identity := p.Identity()
		times[identity]++
		if times[identity] == repeats || plies == last {
			return plies, times[identity] == repeats
		}
	}
	return 0, false
}
