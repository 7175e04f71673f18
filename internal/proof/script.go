package proof

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// script fixes the claimant's choices beforehand. Then nothing is traced, and each slice is solved just once, which takes a
// sixth of the time. That pays where the slices are large, and most wins and draws with a piece each go by such a script.
type script struct {
	isScripted bool
	// runners has a bit for each file on which the claimant pushes pawns. It keeps the others at home until the slices are small.
	runners uint32
	// parkings is how many ways it has to park when it promotes. The first parks the queen, and each other its piece on a square.
	parkings int
}

// passive is the script of a defender that waits.
var passive = script{isScripted: true}

// runningScripts returns the scripts in which a side runs pawns, in the order to try them: with one pawn and then
// with all, first parking only their queens, then also its piece on a few squares, and in the end on any.
func runningScripts(board *chess.Position, side chess.Color) (scripts []script) {
	const mostRunners = 2
	pawns := eval.Runners(board, side)
	var choices []uint32
	var all uint32
	for _, pawn := range pawns {
		if file := uint32(1) << pawn.File(); all&file == 0 {
			choices = append(choices, file)
			all |= file
		}
	}
	choices = slices.Compact(append(choices[:min(len(choices), mostRunners)], all))
	for _, parkings := range []int{1, 3, 8, 21, unlimited} {
		for _, runners := range choices {
			scripts = append(scripts, script{true, runners, parkings})
		}
		if len(pawns) == 0 {
			break
		}
	}
	return scripts
}

// follow tries to prove a place by a plan with a script.
func (b *markedLedger) follow(t *workers.Thread, p plan, place ledger.Place, board *chess.Position, pause func() bool) error {
	applied := b.apply(p, place.Slice)
	if p.runners != 0 {
		applied.start = place.Slice
	}
	if p.runners != 0 && p.parkings > 1 {
		ok, err := b.mayRun(t, applied, place, pause)
		if !ok {
			return err
		}
	}
	sel := newSelector(b, forPlans, applied, pause)
	sel.rankParkings(place.Slice, b.Turned(board))
	return sel.pursue(t, []ledger.Place{place})
}

// run is a start from which some pawns are to run.
type run struct {
	ledger.Place
	runners uint32
}

// mayRun reports whether a script's runners would win if every promotion did that is not answered at once. If not, no way to park would help.
func (b *markedLedger) mayRun(t *workers.Thread, p appliedPlan, place ledger.Place, pause func() bool) (bool, error) {
	key := run{place, p.runners}
	if ok, isKnown := b.runs[key]; isKnown {
		return ok, nil
	}
	p.parkings = 0
	sel := newSelector(b, forPlans, p, pause)
	if err := sel.open(t, place.Slice, true); err != nil {
		return false, err
	}
	if err := sel.estimate(t, place.Slice); err != nil {
		return false, err
	}
	b.runs[key] = !sel.isHopeless(t, b.Ledger, place)
	return b.runs[key], nil
}

// isTrial reports whether the plan is that of mayRun.
func (s script) isTrial() bool { return s.runners != 0 && s.parkings == 0 }

// scriptForgoes is forgoes for the claimant's exits under a script.
func (sel *selector) scriptForgoes(s *ledger.Slice, e *ledger.Exit) bool {
	// Small slices are cheap enough to allow more in, as long as the pawns are few.
	const fewPawns, fewParkings = 4, 8
	switch e.Kind {
	case ledger.Push, ledger.DoubleStep:
		isFree := len(s.Pieces) < sel.startPieces && !isLarge(s) && len(s.Fixed) <= fewPawns && (sel.Wins || s.Movers(sel.Claimant) == 0)
		return sel.is(s, promoted) || !isFree && sel.runners>>sel.File(e.From)&1 == 0
	case ledger.PawnTakes:
		return sel.is(s, promoted) && sel.is(e.To, arrival)
	case ledger.Promotion:
		if e.Promotes() != sel.Queen || e.Parks() != (s.Movers(sel.Claimant) > 0) {
			return true
		}
		parkings := sel.script.parkings
		if !isLarge(e.To) {
			parkings = min(parkings, fewParkings)
		}
		if e.Parks() && !e.ParksQueen() && !sel.isTrial() && 1+sel.parkingRanks[e.ParksOn()] >= parkings {
			return true
		}
		// A winner seldom has to give its piece up first.
		isBare := sel.Wins && parkings == 1 && !e.Parks() && sel.startPieces > 1 && len(e.To.Fixed) > 1
		return isLarge(e.To) && (isBare || slices.ContainsFunc(e.To.Fixed, sel.isAstray))
	default:
		return false
	}
}

// isAstray reports whether a pawn would make too many large slices after a promotion. A passive claimant gets those without
// any pawn. One that has a single runner gets those with its other pawns at home, since each new place of theirs is as many again.
func (sel *selector) isAstray(m kernel.Man) bool {
	if m.Piece.Role() != chess.Pawn || sel.runners == 0 {
		return m.Piece.Role() == chess.Pawn
	}
	return m.Piece.Color() == sel.Claimant && sel.runners>>sel.File(m.At)&1 == 0 && !slices.Contains(sel.start.Fixed, m)
}

// rankParkings orders the squares for the claimant's piece: first where it stands, and then where it guards a square of promotion
// or can shelter its king there. The men are those of the start, as the slices have them.
func (sel *selector) rankParkings(start *ledger.Slice, men []kernel.Man) {
	own := slices.IndexFunc(men, func(m kernel.Man) bool {
		return m.Piece.Color() == sel.Claimant && slices.Contains(start.Pieces, m.Piece)
	})
	if own < 0 || sel.runners == 0 {
		return
	}
	piece, ranks := men[own], sel.Claim.Size.Ranks
	promise := func(at kernel.Spot) (best int) {
		if at == piece.At {
			return unlimited
		}
		there := kernel.Man{Piece: piece.Piece, At: at}
		best = -unlimited
		for rest := sel.runners; rest != 0 && sel.RegionOf(there) == sel.RegionOf(piece); rest &= rest - 1 {
			file := bits.TrailingZeros32(rest)
			files, fromMiddle := sel.File(at)-file, 2*sel.Rank(at)-ranks+1
			score := -4*min(max(files, -files), 2) - max(fromMiddle, -fromMiddle)
			if slices.ContainsFunc(start.Fixed, func(m kernel.Man) bool {
				return m.Piece == chess.Pawn.Of(sel.Claimant.Other()) && sel.Reaches(there, sel.SpotAt(sel.File(m.At), 0))
			}) {
				score += 4
			}
			if sel.Reaches(there, sel.SpotAt(file, ranks-1)) {
				score += 6
			}
			best = max(best, score)
		}
		return best
	}
	spots := make([]kernel.Spot, sel.Spots)
	for i := range spots {
		spots[i] = kernel.Spot(i)
	}
	slices.SortStableFunc(spots, func(a, b kernel.Spot) int { return promise(b) - promise(a) })
	for rank, at := range spots {
		sel.parkingRanks[at] = rank
	}
}
