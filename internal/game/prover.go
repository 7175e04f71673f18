package game

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/outcome"
)

// Prover is the source that works for as long as it is let, and finds results without their lengths. It is safe for concurrent use.
type Prover interface {
	// Prove answers about a valid position in which the game is not over. To prove nothing is no error.
	Prove(ctx context.Context, p Position, task Task) (Proof, error)
	// Refusal says at once what would keep it from trying a position at all, or returns NoLimit.
	Refusal(p Position) Limit
	// Cost guesses at once how long it would take to prove that a position has one of some results, if it has.
	Cost(p Position, results outcome.Range) time.Duration
	// Close frees what it keeps from one question to the next.
	Close()
}

// Task says what a Prover is to find.
type Task struct {
	// Known is what is proved already.
	Known outcome.Range
	// Only, if it is not the zero Range, is the one bound to work on: that the result is among these.
	Only  outcome.Range
	Fifty bool
	// Time is the most that may be spent on new work. With none, only what is kept is read.
	Time time.Duration
	// LinePlies is the most moves that are wanted of a decided game. See [WholeLine].
	LinePlies int
	// Progress, if not nil, is told now and then what is proved so far.
	Progress func(outcome.Range)
}

// WholeLine is the LinePlies that asks for the moves to the end of the game.
const WholeLine = math.MaxInt

// Proof is what a Prover has found.
type Proof struct {
	outcome.Range
	Limit Limit
	// Estimate is about the whole time that a proof would take, where time has run out and more is likely to help. Otherwise it is 0.
	Estimate time.Duration
	// Line leads to the end of the game, or to a position that a table has as won.
	Line []Move
}

// Limit is what has kept a proof from the result.
type Limit string

// The limits, under the names of the public API.
const (
	NoLimit Limit = ""
	// OutOfReach is for a position with too many men, or one whose proof needs too many pieces on the board.
	OutOfReach  Limit = "reach"
	OutOfMemory Limit = "memory"
	OutOfTime   Limit = "time"
)

// Or returns the one of two limits to mention, which is the one that is easier to lift.
func (l Limit) Or(other Limit) Limit {
	easiestLast := []Limit{NoLimit, OutOfReach, OutOfMemory, OutOfTime}
	return easiestLast[max(slices.Index(easiestLast, l), slices.Index(easiestLast, other))]
}
