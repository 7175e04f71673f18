package proof

import (
	"testing"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
)

// If it did, two selectors that take turns could keep each other from ever ending.
func TestWorkOnALeafNeitherUndoesAPlansWorkNorCountsAsIt(t *testing.T) {
	q := Question{Position: naive.Parse(t, "8/8/4k3/p4p2/P4P2/4K3/8/8 w")}
	p := New(machine.NewPool(1<<28, 1))
	defer p.Close()
	thread := workers.Start(t.Context(), kernel.GeometryOf(q.Position.Size(), q.Position.Rules()), 1, p.account)
	defer thread.Stop()
	c := newScheduler(p, &q, thread)
	b := c.ledgerOf(c.candidates[0].Claim)
	start := b.Places(thread, &q.Position)[0]
	plans := widerPlans(0, true)
	goOn := func() bool { return true }
	pursue := func(sel *selector) {
		if err := sel.pursue(thread, []ledger.Place{start}); err != nil {
			t.Fatal(err)
		}
	}

	own := newSelector(b, forPlans, b.apply(plans[0], start.Slice), goOn)
	pursue(own)
	learnt, changes := own.learning(), b.Changes()
	own.pause = func() bool {
		pursue(newSelector(b, forLeaves, b.apply(plans[1], start.Slice), goOn))
		return true
	}
	own.giveWay()
	if b.Changes() == changes {
		t.Fatal("the leaf's plan has changed nothing")
	}
	if own.learning() != learnt {
		t.Error("the plan takes the leaf's work for its own")
	}
	if !own.is(start.Slice, estimated|exact) {
		t.Error("the plan has lost what it knew of its start")
	}
}
