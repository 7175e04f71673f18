package proof

import (
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
)

// The engine and the page try a position for a moment before they give it all their time.
func TestAShortFirstTryLeavesForcingPlayItsShare(t *testing.T) {
	study := naive.Parse(t, "B3K3/8/8/P1p5/8/8/2b4k/8 w")
	weightAfter := func(invested time.Duration) float64 {
		c := &scheduler{q: &Question{Position: study, Task: game.Task{Time: time.Minute}}, invested: invested}
		return c.weightOf(&candidate{Claim: ledger.Claim{Side: study.Turn(), Wins: true}, forces: true, share: 1})
	}
	fresh := weightAfter(0)
	if got := weightAfter(100 * time.Millisecond); got < 0.9*fresh {
		t.Errorf("after a moment it has %.3f of the %.3f that it has at first", got, fresh)
	}
	if got := weightAfter(time.Minute); got > fresh/5 {
		t.Errorf("beside a minute's slices it still has %.3f of %.3f", got, fresh)
	}
}
