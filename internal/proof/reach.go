package proof

import (
	"math"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// mayForce reports whether a position is simple enough to search for forcing play, even if its own slices are out of reach.
func mayForce(board *chess.Position) bool {
	const mostMen = 10
	return board.Count() <= mostMen
}

// plansFor returns the plans for a claim that may fit the time and the memory, and what keeps it from any others.
func (p *Prover) plansFor(board *chess.Position, claim ledger.Claim, allowed time.Duration) (plans []plan, limit game.Limit) {
	men := censusOf(board)
	pieces, total := men.pieces, men.pieceCount()
	count := arrangements(board, claim.Side)
	// A review asks this of every game, and most are far out of reach even with all of the claimant's pieces parked but one.
	if p.obstacle(claim.Size, count, min(total, 1+pieces[claim.Side.Other()]), allowed) == game.OutOfReach {
		return nil, game.OutOfReach
	}
	var parking []plan
	if pieces[claim.Side] > 1 {
		parking = parkingPlans(1+pieces[claim.Side.Other()], claim.Wins)
	}
	all := slices.Concat(parking, widerPlans(total, claim.Wins))
	if claim.Wins && total > 0 && all[0].pieces <= 2 {
		all = withScripts(all, runningScripts(board, claim.Side))
	}
	if !claim.Wins && all[0].script == passive && men.pawns[claim.Side] > 0 {
		all = slices.Insert(all, 1, counterplay(all[0], runningScripts(board, claim.Side))...)
	}
	limit = game.OutOfReach
	for _, next := range all {
		obstacle := p.obstacle(claim.Size, count, next.pieces, allowed)
		limit = limit.Or(obstacle)
		if obstacle == game.NoLimit {
			plans = append(plans, next)
		}
	}
	return plans, limit
}

// Refusal returns what keeps a position from being tried at all, whatever the time, or NoLimit.
func (p *Prover) Refusal(board *chess.Position) game.Limit {
	worst := game.OutOfReach
	// The slices know only ordinary castling.
	if board.IsChess960() {
		return worst
	}
	if mayForce(board) {
		return game.NoLimit
	}
	for side := range chess.Color(2) {
		plans, limit := p.plansFor(board, ledger.Claim{Size: board.Size(), Side: side, Wins: true}, longestProof)
		if len(plans) > 0 {
			return game.NoLimit
		}
		worst = worst.Or(limit)
	}
	return worst
}

// longestProof is the time within which a proof must be able to end, at the very best, to be tried or suggested.
const longestProof = 3 * time.Minute

// obstacle says why a count of slices with so many pieces need not be tried, or returns NoLimit.
func (p *Prover) obstacle(size chess.Size, count float64, pieces int, allowed time.Duration) game.Limit {
	// A proof takes at least about one solve of each slice.
	if pieces > kernel.MaxPieces {
		return game.OutOfReach
	}
	least := solveTime(size, pieces, count) / time.Duration(min(p.pool.Threads, mostThreads))
	words := 2*ledger.SolveSets*wordsOf(size, pieces) + float64(p.pool.Threads*kernel.SweeperRows)*wordsOf(size, min(pieces, 1))
	switch {
	case least > longestProof:
		return game.OutOfReach
	case 8*words > float64(p.pool.WorkMemory()):
		return game.OutOfMemory
	case least > allowed:
		return game.OutOfTime
	default:
		return game.NoLimit
	}
}

// arrangements estimates the arrangements of the pawns that a side's proof has to meet: the opponent may push each
// of its own as far as it will go, and may take some of the claimant's.
func arrangements(board *chess.Position, claimant chess.Color) float64 {
	count := 1.0
	for sq, piece := range board.Men() {
		switch piece {
		case chess.Pawn.Of(claimant):
			count *= 1.3
		case chess.Pawn.Of(claimant.Other()):
			forward := 1 - 2*int(piece.Color())
			squares := 1
			for rank := sq.Rank() + forward; rank > 0 && rank < board.Size().Ranks-1 && board.At(chess.SquareAt(sq.File(), rank)).Role() != chess.Pawn; rank += forward {
				squares++
			}
			count *= float64(squares)
		}
	}
	return count
}

// wordsOf returns the size of one set of a slice.
func wordsOf(size chess.Size, pieces int) float64 {
	return float64(kernel.LaneWordsOn(size)) * math.Pow(float64(size.Files*size.Ranks), float64(pieces+1))
}
