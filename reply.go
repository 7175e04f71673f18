package verdict

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/internal/play"
)

// Reply returns the move of an opponent that never errs, after a game so far, with the analysis of the position that it moves in.
// With the position's table, it wins the quickest way and loses the slowest. In a draw it sets traps: it prefers the move after which
// most of the likely replies lose, and one that repeats no earlier position of the game. It chooses nothing at random.
// It treats a position that stands for the third time as a draw, though the analysis knows nothing of the game's past.
//
// The move [Move.IsZero] if the side to move has none, or if none is proved to be right: the result is unknown, or it
// is a win whose way to the end is not. The analysis then has Moves, and says what is missing.
// The query is as for [Solver.Solve], but Brief and NoLine have no effect.
func (s *Solver) Reply(ctx context.Context, game *History, q Query) (Move, Analysis, error) {
	if game.inner() == nil {
		return Move{}, Analysis{}, errors.New("the game has no start")
	}
	q.Brief = false
	q.NoLine = false
	request, err := s.request(q)
	if err != nil {
		return Move{}, Analysis{}, err
	}
	reply, a, err := play.Answer(ctx, s.solver, game.inner(), request)
	if err != nil {
		return Move{}, Analysis{}, err
	}
	return Move{reply.Move}, analysisOf(a, q), nil
}
