package cli

import (
	"context"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

// reviewQueue gathers games, so that the solver can share the budget among them.
// It holds only so many, and none once the budget is spent.
type reviewQueue struct {
	solver  *solve.Solver
	request review.Request
	printer *reviewPrinter
	left    time.Duration // of the budget

	games       []queuedGame
	bytes       int
	hasHadGames bool
	// withVariations counts such games among all that it has had.
	withVariations int
	isComplete     bool // no more games will be added
}

// queuedGame is a game, or else an error or a remark that keeps its place among them.
type queuedGame struct {
	source source
	record input.Record
	err    error
}

func (g queuedGame) isPlayed() bool { return g.err == nil && g.record.Played != nil }

// bytes is about the memory that the game takes until it is printed.
func (g queuedGame) bytes() int {
	const eachGame, eachPly = 6000, 32
	bytes := eachGame
	if g.record.Game != nil {
		bytes += g.record.Bytes()
	}
	if g.record.Played != nil {
		bytes += eachPly * g.record.Played.Plies()
	}
	return bytes
}

func (q *reviewQueue) add(ctx context.Context, g queuedGame) {
	const mostBytes, eachChecked = 128 << 20, 500
	q.games = append(q.games, g)
	q.bytes += g.bytes()
	if q.printer.Variations && g.isPlayed() {
		q.bytes += eachChecked * len(g.record.Tokens)
	}
	if q.left <= 0 || int64(q.bytes) > min(mostBytes, q.solver.Supplier.Pool.Leeway()) {
		q.drain(ctx)
	}
}

// reject reports a file that cannot be read.
func (q *reviewQueue) reject(ctx context.Context, s source, err error) {
	q.printer.out.fail(s.locate(err))
	q.add(ctx, queuedGame{source: s, err: err})
}

// drain reviews and prints the games in the queue. It leaves half of the time to any that may follow.
func (q *reviewQueue) drain(ctx context.Context) {
	request := q.request
	if !q.isComplete && q.left > 0 {
		request.ProofTime = (q.left + 1) / 2
	}
	started := time.Now()
	reviews := q.review(ctx, request)
	q.left -= time.Since(started)
	for _, g := range q.games {
		if g.isPlayed() {
			q.printer.printReview(ctx, g, reviews[0])
			reviews = reviews[1:]
		} else {
			q.printer.printUnplayed(g)
		}
	}
	clear(q.games)
	q.games = q.games[:0]
	q.bytes = 0
}

// review returns one for each game in the queue that is played.
func (q *reviewQueue) review(ctx context.Context, request review.Request) []review.Review {
	var records []input.Record
	var histories []*game.History
	for _, g := range q.games {
		if g.isPlayed() {
			records = append(records, g.record)
			histories = append(histories, g.record.Played)
		}
	}
	if q.printer.Variations {
		return review.Variations(ctx, q.solver, records, request)
	}
	return review.Games(ctx, q.solver, histories, request)
}
