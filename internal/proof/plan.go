package proof

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// plan limits the slices that an attempt may use, by limiting what the claimant may do.
type plan struct {
	pieces int // the most that move about
	// parksAtStart is set if the claimant parks all but its strongest piece from the start.
	parksAtStart bool
	// script, if it is not zero, fixes the claimant's choices beforehand.
	script
	deficit int // the most pawns that it may lose without getting as many back
	// margin is the least lead in pieces that it must have once a pawn has promoted.
	margin int
	// pushesLate is set if it may go on pushing pawns after a promotion, and play on where the opponent keeps a new piece.
	pushesLate bool
	// keepsAll is set if it parks no piece when it promotes, where the slice has room for one more.
	keepsAll      bool
	underpromotes bool
	// doubt multiplies the claim's share of the time if the plan fails.
	doubt float64
}

// unlimited is more than any count of men.
const unlimited = 1000

// aQueenForARook is the least lead in pieces that wins by itself.
const aQueenForARook = 4

// widerPlans returns the plans for a claim in the order to try them, each allowing more than the last, given the pieces that move about at the start.
func widerPlans(pieces int, wins bool) (plans []plan) {
	p := plan{pieces: max(pieces, 1), deficit: 1, doubt: 0.6}
	if wins {
		p.margin = aQueenForARook
	} else if pieces >= 2 {
		plans = append(plans, plan{pieces: pieces, script: passive, deficit: unlimited, doubt: 0.45})
	}
	plans = append(plans, p)
	p.deficit = unlimited
	p.pushesLate = true
	plans = append(plans, p)
	// Both sides may queen.
	p.margin = 0
	p.keepsAll = pieces < 2
	p.pieces = max(pieces, 2)
	if pieces < 2 {
		// The claimant often needs no second promotion, and then its pawns make far fewer of these large slices.
		first := p
		first.pushesLate = false
		plans = append(plans, first)
	}
	plans = append(plans, p)
	p.margin = -unlimited
	p.underpromotes = true
	plans = append(plans, p)
	p.pieces = max(pieces, kernel.MaxPieces)
	p.keepsAll = true
	return slices.Compact(append(plans, p))
}

// withScripts returns the plans for a win, the first of which is the narrowest, with those that have a script before and among them.
func withScripts(plans []plan, scripts []script) (all []plan) {
	// A script for all squares takes about as long as tracing does.
	const manyParkings = 10
	var late []plan
	for _, s := range scripts {
		p := plans[0]
		p.script = s
		p.pieces = max(p.pieces, 2)
		p.doubt = 0.97
		if s.parkings < manyParkings || s.runners == scripts[0].runners {
			all = append(all, p)
		} else {
			late = append(late, p)
		}
	}
	return slices.Concat(all, late, plans)
}

// parkingPlans returns the narrowest few of widerPlans, for a claimant that parks all but one of its pieces.
func parkingPlans(pieces int, wins bool) []plan {
	plans := slices.DeleteFunc(widerPlans(pieces, wins), func(p plan) bool { return p.pushesLate || p.keepsAll })
	for i := range plans {
		plans[i].parksAtStart = true
	}
	return plans
}

// leafPlan returns the one plan that a leaf of forcing play gets.
func leafPlan(men census, claim ledger.Claim) plan {
	pieces := men.leafPieces(claim)
	p := widerPlans(pieces, claim.Wins)[0]
	p.parksAtStart = pieces < men.pieceCount()
	return p
}

// startAmong returns the place from which a plan starts.
func (p plan) startAmong(rules chess.Rules, places []ledger.Place) (best ledger.Place, ok bool) {
	for _, place := range places {
		_, parks := place.Parked()
		// Of the places that park, prefer the one whose parked pieces are the weakest: it leaves the strongest free to move.
		if parks == p.parksAtStart && (!ok || parkedValue(rules, place.Slice) < parkedValue(rules, best.Slice)) {
			best = place
			ok = true
		}
	}
	return best, ok
}

func parkedValue(rules chess.Rules, s *ledger.Slice) int {
	fixed := materialOf(rules, &kernel.Field{Fixed: s.Fixed})
	return fixed.pieceValue[chess.White] + fixed.pieceValue[chess.Black]
}

// counterplay returns the plans for a defender that runs its pawns as a winner would, though it parks only their queens.
func counterplay(waiting plan, scripts []script) (plans []plan) {
	for _, s := range scripts {
		if s.parkings == 1 {
			p := waiting
			p.script = s
			p.doubt = 0.8
			plans = append(plans, p)
		}
	}
	return plans
}
