package slice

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
	// ToMate counts to mate, and ignores the 50-move rule.
	ToMate Metric = iota
	// ToZeroing counts to the next capture, pawn move or mate under the 50-move rule, from a clock of 0.
	ToZeroing
)

// String returns "dtm" or "dtz".
func (m Metric) String() string { return [...]string{"dtm", "dtz"}[m] }

// Depth is what the kernel finds for a position: 0 if the attacker does not win,
// else the pass that decided it, plus one for a loss, since mates are found in pass 0.
// A pass is a move of each side under ToMate, and one ply under ToZeroing.
type Depth uint16

// MaxDepthBits is the width of the greatest depth.
const MaxDepthBits = 14

// Value returns what a depth above 0 means for the side to move.
func (m Metric) Value(d Depth, h Half) outcome.Value {
	pass := int(d) - int(h)
	switch {
	case m == ToMate && h == Wins:
		return outcome.WinIn(2*pass - 1)
	case m == ToMate:
		return outcome.LossIn(2 * pass)
	case h == Wins:
		return outcome.WinIn(pass)
	default:
		return outcome.LossIn(pass)
	}
}
