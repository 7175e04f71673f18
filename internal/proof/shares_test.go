package proof

import (
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
)

func TestForcingPlayGivesWayOnlyToSlicesThatHaveHadMuchTime(t *testing.T) {
	study := naive.Parse(t, "B3K3/8/8/P1p5/8/8/2b4k/8 w")
	weight := func(invested, spent time.Duration) float64 {
		c := &scheduler{q: &Question{Position: study, Task: game.Task{Time: time.Minute}}, invested: invested}
		return c.weightOf(&candidate{Claim: ledger.Claim{Side: study.Turn(), Wins: true}, forces: true, share: 1, spent: spent})
	}
	for _, c := range []struct {
		why             string
		invested, spent time.Duration
		givesWay        bool
	}{
		{"after a short first try, as the engine makes", 100 * time.Millisecond, time.Second, false},
		{"before its first glance, which may find a perpetual check", time.Minute, 0, false},
		{"beside a minute's slices", time.Minute, time.Second, true},
	} {
		if left := weight(c.invested, c.spent) / weight(0, c.spent); (left < 0.5) != c.givesWay {
			t.Errorf("%s: it has %.2f of its share", c.why, left)
		}
	}
}
