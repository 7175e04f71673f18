package proof

import (
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/outcome"
)

// Cost guesses how long it would take to prove that a position has one of some results. With all three it is the time for its own result, whichever that is.
func (p *Prover) Cost(board *chess.Position, results outcome.Range) time.Duration {
	cost := func(side chess.Color, wins bool) time.Duration {
		return p.costOf(board, ledger.Claim{Size: board.Size(), Side: side, Wins: wins})
	}
	us, them := board.Turn(), board.Turn().Other()
	switch {
	case results == outcome.Anything():
		return max(cost(us, true), cost(them, true))
	case results.Best == outcome.Win:
		return cost(us, results.Worst == outcome.Win)
	default:
		return cost(them, results.Best == outcome.Loss)
	}
}

// estimate returns about the whole time that the question would take, once its time has run out. It is 0 if more is
// unlikely to help: if no likely claim has slices left to try, or if those have had far more time than they should need.
func (c *scheduler) estimate() (estimate time.Duration) {
	// Of club endings that are still open after a second or two, those that half a minute proves mostly take about ten times as long.
	const likely, overdue, growth = 0.1, 30, 10
	if c.limit != game.OutOfTime {
		return 0
	}
	if c.guess.nodes == 0 {
		return c.Cost(&c.q.Position, outcome.Anything())
	}
	for _, e := range c.candidates {
		// One that has had no time has had no plans either.
		isLeft := len(e.plans) > 0 || e.spent == 0 && e.lacksTime
		if e.forces || e.isSecond || !c.isOpen(e) || !isLeft || e.share*likelihood(c.guess.lead[e.Side], e.Wins) < likely || e.spent > overdue*e.cost {
			continue
		}
		estimate = max(estimate, 2*e.cost, growth*c.q.Time)
	}
	return estimate
}

// costOf guesses the time that the slices of a true claim take. It can be far too low where the first plans fail.
func (p *Prover) costOf(board *chess.Position, claim ledger.Claim) time.Duration {
	men := censusOf(board)
	pieces := men.leafPieces(claim)
	count := 1.0
	for sq, piece := range board.Men() {
		switch piece {
		case chess.Pawn.Of(claim.Side):
			count *= 2
		case chess.Pawn.Of(claim.Side.Other()):
			count *= float64(1 + eval.StepsToGo(board, piece.Color(), sq))
		case chess.Bishop.Of(chess.White), chess.Bishop.Of(chess.Black):
			count *= 0.6
		}
	}
	switch {
	case pieces < 2:
		// Those are traced, and most of their time goes on the slices after a promotion.
		count *= []float64{8, 20}[pieces]
	case claim.Wins && men.pawns[claim.Side] > 0:
		count *= 3 * promotionFactor
	case men.pawns[claim.Side] > 0:
		count *= 6
	default:
		count *= 2
	}
	return solveTime(claim.Size, max(pieces, 1), count) / time.Duration(min(p.pool.Threads, mostThreads))
}

// More than mostThreads gain nothing, as they wait for the memory.
const mostThreads = 8

// promotionFactor is about how many times more a win takes if the claimant has yet to promote.
const promotionFactor = 10

// solveTime estimates the time that one thread takes to solve a count of slices with so many pieces.
func solveTime(size chess.Size, pieces int, count float64) time.Duration {
	const perWord = 40 * time.Nanosecond
	return time.Duration(min(float64(perWord)*count*wordsOf(size, pieces), float64(1000*time.Hour)))
}
