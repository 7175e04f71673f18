package supply

import (
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/table"
)

// Budget is the estimated time that some builds and proofs may take together. It is safe for concurrent use.
// A nil Budget allows none.
type Budget struct {
	mutex        sync.Mutex
	limit, spent time.Duration
}

// NewBudget returns a budget of which nothing is spent.
func NewBudget(limit time.Duration) *Budget { return &Budget{limit: limit} }

func (b *Budget) affords(estimate time.Duration) bool { return estimate <= b.Left() }

// take charges an estimate to the budget if it has that much left, and returns what was spent before.
func (b *Budget) take(estimate time.Duration) (spent time.Duration, ok bool) {
	if b == nil {
		return 0, false
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	spent = b.spent
	if estimate > b.limit-spent {
		return spent, false
	}
	b.spent += estimate
	return spent, true
}

// spend charges a plan to the budget, or returns a *table.BudgetError.
func (b *Budget) spend(p Plan) error {
	spent, ok := b.take(p.Time())
	if ok || len(p.Steps) == 0 {
		return nil
	}
	refusal := &table.BudgetError{Time: p.Time(), Disk: p.Cost().Disk, Spent: spent}
	for _, step := range p.Steps {
		refusal.Tables = append(refusal.Tables, step.Table.String())
	}
	return refusal
}

// Left returns the time that is not yet spent.
func (b *Budget) Left() time.Duration {
	if b == nil {
		return 0
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return max(0, b.limit-b.spent)
}

// Charge counts time that other work than a build has taken.
func (b *Budget) Charge(took time.Duration) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.spent += took
}
