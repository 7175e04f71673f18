package verdict

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/internal/play"
)

// Reply returns the move of an opponent that never errs, after a game so far, with the analysis of the position that it moves in.
// It wins the quickest way and loses the slowest. In a draw it sets traps: it prefers the move after which most of the likely
// replies lose, and one that repeats no earlier position of the game. The same game always gets the same move.
//
// The move is the zero Move if the side to move has none, or if the result is unknown, for which the analysis says why.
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
	move, a, err := play.Answer(ctx, s.solver, game.inner(), request)
	if err != nil {
		return Move{}, Analysis{}, err
	}
	return Move{move}, analysisOf(a, q), nil
}
