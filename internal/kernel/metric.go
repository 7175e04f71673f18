package kernel

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Half is one of the two parts of a slice, named for what it can hold.
type Half uint8

// The halves.
const (
	Wins   Half = iota // the attacker is to move
	Losses             // the defender is to move
)

// Mover returns the side to move.
func (h Half) Mover() chess.Color { return chess.Color(h) }

// Metric is what distances count to.
type Metric uint8

const (
	// DTM is the distance to mate. It ignores the 50-move rule.
	DTM Metric = iota
	// DTZ is the distance to zeroing: to the next capture, pawn move or mate, from a clock of 0. A win is cursed if the 50-move
	// rule draws it, and then the count passes the rule's limit: a zeroing move that leads to one counts as cursedZeroing.
	DTZ
)

// cursedZeroing is the plies that a zeroing move counts as if the position after it is cursed.
const cursedZeroing = chess.ClockLimit + 1

// String returns "dtm" or "dtz".
func (m Metric) String() string { return [...]string{"dtm", "dtz"}[m] }

// Depth is what the kernel finds for a position: 0 if the attacker does not win,
// else the pass that decided it, plus one for a loss, since mates are found in pass 0.
// A pass is a move of each side under DTM, and one ply under DTZ.
type Depth uint16

// MaxDepthBits is the width of the greatest depth.
const MaxDepthBits = 14

// Limit returns the greatest depth, under DTZ, that is not cursed.
func (h Half) Limit() Depth { return chess.ClockLimit + Depth(h) }

// Deepest returns the greatest depth whose value has at most so many plies, or 0.
func (m Metric) Deepest(plies int, h Half) Depth {
	if plies < 0 {
		return 0
	}
	pass := min(plies, 1<<MaxDepthBits)
	if m == DTM {
		pass = (pass + 1 - int(h)) / 2
	}
	return Depth(pass) + Depth(h)
}

// Value returns what a depth means for the side to move. It takes 0 for a draw.
func (m Metric) Value(d Depth, h Half) outcome.Value {
	pass := int(d) - int(h)
	switch {
	case d == 0:
		return outcome.Of(outcome.Draw)
	case m == DTM && h == Wins:
		return outcome.WinIn(2*pass - 1)
	case m == DTM:
		return outcome.LossIn(2 * pass)
	case h == Wins:
		return outcome.WinIn(pass)
	default:
		return outcome.LossIn(pass)
	}
}
