package proof

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/proof/forcing"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// forcer proves a claim by forcing play. Package forcing finds the moves, as far as leaves at which the claim seems true and cheap to
// prove. The ledger checks those moves, and the slices are asked for the leaves. Where they fail, the search looks for another way.
type forcer struct {
	*markedLedger
	t      *workers.Thread
	pause  func() bool
	search *forcing.Search
	looks  *eval.Evaluator
	start  census
	// refuted has the keys of the leaves that the slices have not proved.
	refuted map[uint64]bool
	err     error
}

// force tries to prove a claim by forcing play. It calls pause now and then, and gives up if that returns false.
// While it has found the play and only leaves are left to prove, it raises its share of the time.
func (b *markedLedger) force(t *workers.Thread, p *chess.Position, pause func() bool, share *float64) (bool, error) {
	// Past these limits, a proof is hardly ever found.
	const mostNodes, mostBudget, budgetStep = 60_000_000, 600, 4
	f := &forcer{markedLedger: b, t: t, pause: pause, looks: eval.NewEvaluator(p.Rules()), refuted: map[uint64]bool{}}
	f.start = censusOf(p)
	f.search = forcing.New(p, forcing.Goal{Side: b.Side, Wins: b.Wins, IsLeaf: f.isLeaf, Probed: f.Probed, GoesOn: f.goesOn})
	defer func() { t.Charge(-f.search.Entries() * forcing.EntryBytes) }()
	promise := 5.0
	for budget := forcing.Budget(0); budget <= mostBudget && f.search.Nodes < mostNodes && f.goesOn(); {
		if need := f.search.Need(p, budget); need != forcing.Succeeds {
			budget = max(need, budget+budgetStep)
			continue
		}
		gaps, err := b.Certify(t, p, func(p *chess.Position) (chess.Move, bool) { return f.search.Move(p, budget) })
		if err != nil || len(gaps) == 0 {
			return err == nil, err
		}
		*share = 1 + promise
		hasLearnt, err := f.fill(gaps)
		*share = 1
		promise *= 0.7
		if err != nil {
			return false, err
		}
		if !hasLearnt {
			budget += budgetStep
		}
	}
	return false, f.err
}

func (f *forcer) goesOn() bool {
	if f.err == nil && !f.pause() {
		f.err = errAbandoned
	}
	f.growTable()
	f.err = cmp.Or(f.err, f.t.Check())
	return f.err == nil
}

// growTable keeps the search's table in step with its work, while there is memory to spare.
func (f *forcer) growTable() {
	const leastEntries, mostEntries = 1 << 14, 1 << 22
	entries := max(f.search.Entries(), leastEntries)
	for entries < min(f.search.Nodes, mostEntries) && f.t.CanSpare(4*entries*forcing.EntryBytes) {
		entries *= 4
	}
	if entries > f.search.Entries() {
		f.t.Charge((entries - f.search.Entries()) * forcing.EntryBytes)
		f.search.Resize(entries)
	}
}

// isLeaf reports whether the claim is proved of a position with the claimant to move, or seems true and cheap enough to prove.
func (f *forcer) isLeaf(p *chess.Position, lead eval.Centipawns) bool {
	// A small slice is so cheap that it is worth asking about a smaller lead.
	const decisive, decisiveIfSmall, level = 250, 150, -60
	least := eval.Centipawns(level)
	if f.Wins {
		least = decisiveIfSmall
	}
	// Play that stays in a slice which is solved learns nothing new of it.
	if lead < least && p.Clock() > 1 {
		return false
	}
	men := censusOf(p)
	pieces := men.leafPieces(f.Claim)
	if lead >= least && f.looksUp(p, men) {
		return !f.refuted[eval.Hash(p)]
	}
	if pieces > 2 {
		return false
	}
	for _, place := range f.MetPlaces(f.t, p) {
		if f.IsProved(f.t, place) {
			return !f.refuted[eval.Hash(p)]
		}
		if len(place.Pieces) == pieces && f.seemsHopeless(place) {
			return false
		}
	}
	if f.Wins && pieces == 2 {
		least = decisive
	}
	// The slices have their own turn at a position that is no simpler than the start.
	isSimpler := men.count() < f.start.count() || men.pawnCount() < f.start.pawnCount()
	return lead >= least && isSimpler && f.isAffordable(p, men, pieces) && !f.refuted[eval.Hash(p)]
}

// seemsHopeless reports whether the claimant has failed at a place under a leaf's plan or, if none has looked there, under one of the claim's own.
func (f *forcer) seemsHopeless(place ledger.Place) bool {
	if forLeaves.hasLookedAt(place.Slice) {
		return forLeaves.isHopeless(f.t, f.Ledger, place)
	}
	return forPlans.isHopeless(f.t, f.Ledger, place)
}

// looksUp reports whether a leaf is left to a table. A look-up may have to decode several blocks, so slices of two pieces are cheaper, as they serve many leaves.
func (f *forcer) looksUp(p *chess.Position, men census) bool {
	return men.count() < f.start.count() && men.leafPieces(f.Claim) > 2 && f.HasTable(p)
}

// isAffordable reports whether a leaf's slices would take at most a few times as long as the search has so far.
func (f *forcer) isAffordable(p *chess.Position, men census, pieces int) bool {
	const perNode, credit = 2 * time.Microsecond, 100 * time.Millisecond
	cost := solveTime(f.Claim.Size, max(pieces, 1), arrangements(p, f.Side))
	if f.Wins && men.pieceValue[f.Side]-men.pieceValue[f.Side.Other()] < aQueenForARook {
		cost *= promotionFactor
	}
	return cost <= credit+perNode*time.Duration(f.search.Nodes)
}

// fill has the slices try the gaps of a certificate, and tells the search if one stays open. It reports whether anything has been learnt.
func (f *forcer) fill(gaps []chess.Position) (hasLearnt bool, err error) {
	type group struct {
		gaps  []*chess.Position
		goals []ledger.Place
	}
	gaps, isRefuted, err := f.lookUp(gaps)
	if err != nil || isRefuted {
		f.search.Doubt()
		return true, err
	}
	groups := map[appliedPlan]*group{}
	var order []appliedPlan
	for i := range gaps {
		gap := &gaps[i]
		next := leafPlan(censusOf(gap), f.Claim)
		place, ok := next.startAmong(gap.Rules(), f.Places(f.t, gap))
		if gap.Turn() != f.Side || !ok || !f.isLeaf(gap, f.looks.Lead(gap)) {
			// The search has lost its way there.
			f.search.Doubt()
			return f.refute(gap), nil
		}
		applied := f.apply(next, place.Slice)
		if groups[applied] == nil {
			groups[applied] = &group{}
			order = append(order, applied)
		}
		groups[applied].gaps = append(groups[applied].gaps, gap)
		groups[applied].goals = append(groups[applied].goals, place)
	}
	// The cheap ones go first, since one failure may make the rest needless.
	slices.SortStableFunc(order, func(a, b appliedPlan) int { return a.startPieces - b.startPieces })
	for _, applied := range order {
		g := groups[applied]
		if err := newSelector(f.markedLedger, forLeaves, applied, f.pause).pursue(f.t, g.goals); err != nil && !errors.Is(err, errTooLarge) {
			return false, err
		}
		failed, err := f.failures(g.gaps, g.goals)
		if err != nil {
			return false, err
		}
		for _, gap := range failed {
			f.refute(gap)
		}
		if len(failed) > 0 {
			f.search.Doubt()
			break
		}
	}
	return true, nil
}

// lookUp settles the gaps that are left to tables, and returns the others. It also reports whether a table is against some leaf that the search still believed in.
func (f *forcer) lookUp(gaps []chess.Position) (others []chess.Position, isRefuted bool, err error) {
	for _, gap := range gaps {
		if _, isProbed := f.Probed(&gap); gap.Turn() != f.Side || !isProbed && !f.looksUp(&gap, censusOf(&gap)) || f.refuted[eval.Hash(&gap)] {
			others = append(others, gap)
			continue
		}
		if !f.goesOn() {
			return nil, false, f.err
		}
		isProved, err := f.LookUp(&gap)
		if err != nil {
			return nil, false, err
		}
		if !isProved {
			isRefuted = true
			f.refute(&gap)
		}
	}
	return others, isRefuted, nil
}

// failures returns those of some gaps that have no hope, or if there are none, all that are not proved.
func (f *forcer) failures(gaps []*chess.Position, goals []ledger.Place) (failed []*chess.Position, err error) {
	var hopeless []*chess.Position
	for i, gap := range gaps {
		shown, err := f.Shows(f.t, gap, nil)
		switch {
		case err != nil:
			return nil, err
		case shown:
		case forLeaves.isHopeless(f.t, f.Ledger, goals[i]):
			hopeless = append(hopeless, gap)
		default:
			failed = append(failed, gap)
		}
	}
	if len(hopeless) > 0 {
		return hopeless, nil
	}
	return failed, nil
}

// refute notes that a position is no leaf, and reports whether that is news.
func (f *forcer) refute(p *chess.Position) bool {
	key := eval.Hash(p)
	isNews := !f.refuted[key]
	f.refuted[key] = true
	return isNews
}
