// Package ledger holds the slices that have been solved for one claim, and says what they prove.
// It also holds single positions whose play has been checked. A proof is sound if this package is right, and
// the kernel's Flood and Sweeper, with which it solves a slice.
//
// The side that makes a claim is the claimant: the attacker to show that it wins, or the defender to show
// that the attacker does not. A move into a slice that is not solved counts against the claimant. So any slices,
// solved in any order, give a true answer. Package proof chooses them, and cannot write to what is proved.
//
// As in the kernel, the attacker is White: the board is turned for Black's wins.
package ledger

import (
	"sync"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Claim is what one side sets out to prove.
type Claim struct {
	Size  chess.Size
	Rules chess.Rules
	Side  chess.Color
	// Wins is false for the claim that the side does not lose.
	Wins bool
	// Fifty is set for a claim under the 50-move rule, and MayCastle for such a win in which the loser may castle.
	Fifty, MayCastle bool
}

// Horizon returns the most plies that a win may stay in one slice, or 0 for no limit. Castling leaves a slice
// without resetting the clock, so where the loser may castle, the slices before and after get half each.
// The plies are counted from above, so a defender must allow for the slack.
func (c Claim) Horizon() int {
	switch {
	case !c.Fifty:
		return 0
	case !c.Wins:
		return chess.ClockLimit + slack
	case c.MayCastle:
		return chess.ClockLimit / 2
	default:
		return chess.ClockLimit
	}
}

// Ledger is the slices of one claim. It is safe for concurrent use.
type Ledger struct {
	Claim
	// Claimant is the claim's side as the slices have it: White for a win, and otherwise Black.
	Claimant chess.Color
	// Tables and Probe may be nil. They may change while no thread is at work.
	Tables Tables
	Probe  Probe
	*kernel.Geometry

	heap   *workers.Heap
	mu     sync.Mutex
	slices map[uint64]*Slice
	room   room
	draft  men // scratch space for the men of the slice that find looks up
	listed []Exit

	steps map[string]step

	wasCut  atomic.Bool
	changes atomic.Uint64
	trailed trailKey
	trail   kernel.Trail
	pages   []kernel.Set // of that trail and earlier ones
}

// New returns an empty ledger, which must be released.
func New(claim Claim, account *machine.Account) *Ledger {
	l := &Ledger{Claim: claim, Claimant: chess.Black, Geometry: kernel.GeometryOf(claim.Size, claim.Rules), heap: workers.NewHeap(account), slices: map[uint64]*Slice{}, steps: map[string]step{}}
	if claim.Wins {
		l.Claimant = chess.White
	}
	return l
}

// Release frees a ledger's memory.
func (l *Ledger) Release() { l.heap.Release() }

// WasCut reports whether the horizon has ended any flood or applied to a table, so that the 50-move rule may have made a difference.
func (l *Ledger) WasCut() bool { return l.wasCut.Load() }

// Changes counts the times that any bound has changed.
func (l *Ledger) Changes() uint64 { return l.changes.Load() }

// Slice is an arrangement of the pawns with a set of pieces. A piece of the claimant's may be parked: it
// stands fixed like a pawn, and the claimant forgoes its moves, which makes the slice smaller by a whole axis.
//
// A slice with a pawn on its last rank is an arrival: the moment of promotion, before the piece is chosen.
type Slice struct {
	men
	// Guesses belong to the two that may be choosing slices by turns. No proof reads them.
	Guesses [2]Guess

	exits      []Exit
	hasExits   atomic.Bool
	stalemates atomic.Pointer[[]kernel.Point] // the defender's
	solving    sync.Mutex
	proved     Bound
	isRead     atomic.Bool
}

// Guess is package proof's notes on a slice.
type Guess struct {
	Marks atomic.Uint32
	hope  atomic.Pointer[Bound]
}

// Hope returns the bound that Estimate has solved from optimistic values, which proves nothing. It is nil before that.
func (g *Guess) Hope() *Bound { return g.hope.Load() }
