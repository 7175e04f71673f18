package solve

import (
	"context"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Progress returns a move with which the kept proofs get on with a win that they have shown, or the zero move. It starts no proof.
func (s *Solver) Progress(ctx context.Context, won game.Position, r Request) (game.BoundMove, error) {
	q := s.pose(won, r)
	end := q.startProving(ctx, won)
	defer end()
	if !q.proving.mayRead() {
		return game.BoundMove{}, nil
	}
	proof, err := q.proving.prove(ctx, won, new(game.Answer), game.Task{LinePlies: 1})
	if len(proof.Line) == 0 {
		return game.BoundMove{}, err
	}
	return game.Bind(won, proof.Line[0]), err
}

// follow returns the main line of a position, given its ranked moves, and the tables that were lacking on the way.
// It stops short only where the sources do not know the best move.
func (q *question) follow(ctx context.Context, p game.Position, own game.Answer, choices []*choice) (line []game.BoundMove, lacks []*store.LackError, err error) {
	// Sound distances lead to no position twice, but a large Syzygy file is used without its checksum.
	seen := map[string]bool{}
	for {
		lacks = withLacksOf(lacks, choices)
		if own.LacksLength() {
			if !hasDistance(own) || seen[p.Identity()] {
				return line, withLack(lacks, own.Spare), nil
			}
			seen[p.Identity()] = true
		}
		if !own.IsExact() || own.Value().Result() == outcome.Draw || len(choices) == 0 {
			return line, lacks, nil
		}
		if !isBest(choices[0], own) {
			// The best may be one of those to which Syzygy gives no length.
			for _, c := range choices {
				lacks = withLack(lacks, c.answer.Spare)
			}
			return line, lacks, nil
		}
		best := choices[0]
		line = append(line, game.Bind(p, best.move))
		p = best.after
		own = best.answer
		choices, err = q.rankForLine(ctx, p, own)
		if err != nil {
			return nil, nil, err
		}
	}
}

// isBest reports whether a move is as good as its position. Where Syzygy gives that no length, the move may have one.
func isBest(c *choice, own game.Answer) bool {
	return c.Value == own.Value() || own.LacksLength() && c.Value.Result() == own.Value().Result()
}

// lineOf returns a line to the end of a decided game, given the position's ranked moves and any line that a proof has.
func (q *question) lineOf(ctx context.Context, p game.Position, own game.Answer, choices []*choice, proved []game.Move) ([]game.BoundMove, error) {
	if !own.IsExact() || own.Value().Result() == outcome.Draw {
		return nil, nil
	}
	if hasDistance(own) {
		line, _, err := q.follow(ctx, p, own, choices)
		return line, err
	}
	best := choices[0]
	if best.Value.Result() != own.Value().Result() {
		return nil, nil
	}
	if _, hasLength := best.Value.Plies(); hasLength || len(proved) == 0 {
		rest, err := q.lineFrom(ctx, best.after, nil)
		return append([]game.BoundMove{game.Bind(p, best.move)}, rest...), err
	}
	return q.lineFrom(ctx, p, proved)
}

// hasDistance reports whether an answer counts to the end of the game or to zeroing, so that best play can be followed from it.
func hasDistance(a game.Answer) bool {
	_, hasLength := a.Value().Plies()
	return hasLength || game.IsKnown(a.Zeroing)
}

// lineFrom plays a proof's line until the look-ups know the position, and then follows those. If it has none or runs out, it asks for one.
func (q *question) lineFrom(ctx context.Context, p game.Position, proved []game.Move) (line []game.BoundMove, err error) {
	for {
		own, err := q.lookUp(ctx, p)
		if err == nil && !own.IsExact() && len(proved) == 0 {
			own, proved, err = q.findLine(ctx, p, own)
		}
		if err != nil {
			return nil, err
		}
		q.count(p, &own)
		if hasDistance(own) {
			choices, err := q.rank(ctx, p, own)
			if err != nil {
				return nil, err
			}
			rest, _, err := q.follow(ctx, p, own, choices)
			return append(line, rest...), err
		}
		if len(proved) == 0 {
			return line, nil
		}
		line = append(line, game.Bind(p, proved[0]))
		p = p.After(proved[0])
		proved = proved[1:]
	}
}

// findLine asks the searches about a decided position, and failing those, the slices that are kept for a line.
func (q *question) findLine(ctx context.Context, p game.Position, own game.Answer) (game.Answer, []game.Move, error) {
	if err := own.Ask(ctx, p, q.Fifty.Applies(), q.sources.Searches...); err != nil || own.IsExact() || !q.proving.mayRead() {
		return own, nil, err
	}
	proof, err := q.proving.prove(ctx, p, &own, game.Task{LinePlies: game.WholeLine})
	return own, proof.Line, err
}
