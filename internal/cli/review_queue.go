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
	isComplete  bool // no more games will be added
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
	const eachGame, eachPly = 2000, 32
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
	const mostBytes = 64 << 20
	q.games = append(q.games, g)
	q.bytes += g.bytes()
	if q.left <= 0 || q.bytes > mostBytes {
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
	var histories []*game.History
	for _, g := range q.games {
		if g.isPlayed() {
			histories = append(histories, g.record.Played)
		}
	}
	request := q.request
	if !q.isComplete && q.left > 0 {
		request.ProofTime = (q.left + 1) / 2
	}
	started := time.Now()
	reviews := review.Games(ctx, q.solver, histories, request)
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
