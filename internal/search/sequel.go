package search

import (
	"context"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// sequel values the moves of a position that was searched.
type sequel struct {
	searcher Searcher
	from     game.Position
	value    outcome.Value // of from
	key      *game.Move    // if not nil, it is known to win
	// inLine is set for a position further down the main line, of which only the best move is wanted.
	inLine bool

	// proved is filled at the first question. It has the value after each move that findBestMoves proves.
	proved map[game.Move]outcome.Value
	moves  int
}

// Know implements game.Sequel. A move that is not among the best gets a little search of its own.
func (s *sequel) Know(ctx context.Context, m game.Move, after game.Position, fifty bool) (game.Answer, error) {
	if s.proved == nil {
		if err := s.findBestMoves(ctx); err != nil {
			return game.Answer{}, err
		}
	}
	if value, ok := s.proved[m]; ok {
		return game.Answer{Bounds: game.Exactly(value), Sequel: &sequel{searcher: s.searcher, from: after, value: value, inLine: true}}, nil
	}
	if s.inLine {
		return game.Answer{}, nil
	}
	effort := newEffort(ctx, min(moveEffort, movesEffort/s.moves))
	bounds, err := deepen(effort, s.searcher, after, horizon(after, fifty))
	return game.Answer{Bounds: bounds}, err
}

// findBestMoves values, in a decided position, each move after which the game ends in time: the winner's quickest, or all of the loser's.
func (s *sequel) findBestMoves(ctx context.Context) error {
	moves := s.from.Moves()
	s.moves = len(moves)
	s.proved = map[game.Move]outcome.Value{}
	plies, decided := s.value.Plies()
	if !decided {
		return nil
	}
	shared := newEffort(ctx, bestMovesEffort)
	for _, m := range moves {
		effort := shared
		// The others must not use up the effort before the best move has its turn.
		if s.key != nil && m == *s.key {
			effort = newEffort(ctx, bestMovesEffort)
		}
		if value := soonest(effort, s.searcher, s.from.After(m), plies-1); value.Result() != outcome.Unknown {
			s.proved[m] = value
		}
	}
	return ctx.Err()
}
