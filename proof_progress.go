package verdict

import (
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// ProofProgress is the state of one question's proof.
type ProofProgress struct {
	Position Position
	// Possible is what is proved so far of the position's own result. Once that is known, the moves have their turn.
	Possible outcome.Range
	// Spent is the time so far, and Left the most that is to come.
	Spent, Left time.Duration
	// Ended is set in a proof's last report, whether it succeeded or not.
	Ended bool
}

// start reports a proof's progress to tell, which may be nil. The function that it returns ends that, and charges the time to the budget.
func (pr *proving) start(p Position, budget *supply.Budget, tell func(ProofProgress)) (end func()) {
	started := time.Now()
	stopReports := func() {}
	if tell != nil && !pr.deadline.IsZero() {
		stopReports = pr.report(p, tell)
	}
	return func() {
		stopReports()
		if pr.possible.Load() != nil {
			budget.Charge(time.Since(started))
		}
	}
}

// report tells how a proof is going, ten times a second from its start until stop is called.
func (pr *proving) report(p Position, tell func(ProofProgress)) (stop func()) {
	started := time.Now()
	state := func() ProofProgress {
		return ProofProgress{Position: p, Possible: *pr.possible.Load(), Spent: time.Since(started), Left: max(0, time.Until(pr.deadline))}
	}
	stopTicks := machine.Every(100*time.Millisecond, func() {
		if pr.possible.Load() != nil {
			tell(state())
		}
	})
	return func() {
		stopTicks()
		if pr.possible.Load() != nil {
			last := state()
			last.Ended = true
			tell(last)
		}
	}
}
