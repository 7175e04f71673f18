package supply

import (
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/table"
)

// Budget is the estimated time that some builds may take together. It is safe for concurrent use.
// A nil Budget allows none.
type Budget struct {
	mutex        sync.Mutex
	limit, spent time.Duration
}

// NewBudget returns a budget of which nothing is spent.
func NewBudget(limit time.Duration) *Budget { return &Budget{limit: limit} }

func (b *Budget) affords(estimate time.Duration) bool {
	if b == nil {
		return false
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return estimate <= b.limit-b.spent
}

// spend charges a plan to the budget, or returns a *table.BudgetError.
func (b *Budget) spend(p Plan) error {
	if len(p.Steps) == 0 {
		return nil
	}
	refusal := &table.BudgetError{Time: p.Time(), Disk: p.Cost().Disk}
	if b != nil {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if p.Time() <= b.limit-b.spent {
			b.spent += p.Time()
			return nil
		}
		refusal.Spent = b.spent
	}
	for _, step := range p.Steps {
		refusal.Tables = append(refusal.Tables, step.Table.String())
	}
	return refusal
}
