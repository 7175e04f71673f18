package solve

import (
	"context"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// Request says what to find out about a position, and what may be used for it.
// The zero Request looks the position's value up in the stored tables, without the 50-move rule.
type Request struct {
	Detail  Detail
	Fifty   Fifty
	Sources Sources
	// Budget is the time for builds and new proofs together. Several requests may share one, and nil has no time.
	Budget *supply.Budget
	// ProofTime, if above 0, is the longest that the proofs may take where the budget allows more.
	ProofTime time.Duration
	// Only, if it is not the zero Range, has new proofs of the position itself work on just one bound: that its result is among these.
	Only outcome.Range
	Listener

	isPatient bool // see Limits
}

// Allow returns the Budget of a request that shares its time with no other.
func Allow(limit time.Duration) *supply.Budget { return supply.NewBudget(limit) }

// Detail is how much is wanted. Each includes those before it.
type Detail uint8

// The details.
const (
	ValueOnly Detail = iota
	EveryMove
	// QuickLine is the line of a decided game if tables or the search have it. A proof's line can take seconds.
	QuickLine
	FullLine
)

// Fifty is the part that the 50-move rule plays.
type Fifty uint8

// The parts.
const (
	NoFifty Fifty = iota
	// AlsoFifty values everything without the rule, and adds the result under it where that may differ.
	AlsoFifty
	// UnderFifty values everything under the rule, the position's clock included.
	UnderFifty
	// UnderFiftyByMates is UnderFifty from the distance to mate (DTM) alone, wherever the mate comes before the clock
	// can run out. Such an answer has no distance to zeroing (DTZ), and needs no table of those.
	UnderFiftyByMates
)

// FiftyIf returns UnderFifty or NoFifty.
func FiftyIf(applies bool) Fifty {
	if applies {
		return UnderFifty
	}
	return NoFifty
}

// FiftyOf reads the two flags of a person's question, of which the first prevails. With neither it is AlsoFifty.
func FiftyOf(applies, isLeftOut bool) Fifty {
	if applies || isLeftOut {
		return FiftyIf(applies)
	}
	return AlsoFifty
}

// Applies reports whether values are those under the rule.
func (f Fifty) Applies() bool { return f >= UnderFifty }

// Validate says why a position cannot be asked about in this way, or returns nil.
func (f Fifty) Validate(p game.Position) error {
	if f.Applies() && !p.Game().HasClock {
		return fmt.Errorf("the 50-move rule is for chess, and this is %s", p.Game().Name)
	}
	return p.Validate()
}

// Sources is a set of what may be used besides the stored tables, which always are.
type Sources uint8

// The sources, in the order of asking.
const (
	// NewTables builds the tables that are missing, if their estimate is within the budget.
	NewTables Sources = 1 << iota
	// Search is a short search for a forced end, which takes some tens of milliseconds.
	Search
	// KeptProofs reads what earlier proofs have shown, which takes none of the budget.
	KeptProofs
	// NewProofs works for as long as the budget allows, and goes on from the kept proofs.
	// With no time it reads none of those, unless KeptProofs is there too: it only says whether time would help.
	NewProofs

	// Anything is what a person gets who asks about a position.
	Anything = NewTables | Search | NewProofs
)

// HasAny reports whether the set has one of some sources.
func (s Sources) HasAny(some Sources) bool { return s&some != 0 }

// Listener is told about ten times a second how the work on one request is going. Either function may be nil, and neither may call the solver.
type Listener struct {
	OnBuild func(supply.Progress)
	OnProof func(ProofProgress)
}

// TimeForProofs returns how long new proofs may take if they start now. That ends before
// the context's own deadline, so that the request gets an answer and not an error.
func (r Request) TimeForProofs(ctx context.Context) time.Duration {
	left := r.Budget.Left()
	if r.ProofTime > 0 {
		left = min(left, r.ProofTime)
	}
	if end, ok := ctx.Deadline(); ok {
		const reserve = 400 * time.Millisecond
		left = min(left, time.Until(end)/4*3-reserve)
	}
	return max(0, left)
}
