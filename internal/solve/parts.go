package solve

import (
	"context"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// This file has the parts of an analysis that can be had alone, for a caller that asks about
// many positions in turn, and may already know something of each from its neighbours.

// LookUp values a valid position from its tables, after any build that the request allows. Where they leave it open, the answer's Lack has the refusal.
func (s *Solver) LookUp(ctx context.Context, p game.Position, r Request) (game.Answer, error) {
	return s.pose(p, r).lookUpOrBuild(ctx, p)
}

// Narrow asks about a valid position alone, and not about its moves, given the results that are not ruled out. It builds nothing.
func (s *Solver) Narrow(ctx context.Context, p game.Position, known outcome.Range, r Request) (game.Answer, game.Limit, error) {
	q := s.pose(p, r)
	own, err := q.searchWithin(ctx, p, known)
	if err != nil || own.IsExact() {
		return own, "", err
	}
	end := q.startProving(ctx, p)
	defer end()
	_, err = q.proving.provePosition(ctx, p, &own, false)
	return own, q.proving.limitOn(own), err
}

// MayProve reports whether a request asks for proofs, and the position is within their reach.
func (s *Solver) MayProve(p game.Position, r Request) bool {
	prover := s.sources[p.Game()].Prover
	return r.Sources.HasAny(NewProofs) && prover != nil && prover.Refusal(p) == game.NoLimit
}

// Rank values the moves of a valid position, the best first and equal ones by name. The caller gives the results that are
// not ruled out for the position, and for one of its moves. It returns the position's too, as the moves have narrowed them.
func (s *Solver) Rank(ctx context.Context, known outcome.Range, played MoveWorth, r Request) (outcome.Range, []MoveWorth, error) {
	p := played.Move.From()
	q := s.pose(p, r)
	own, err := q.searchWithin(ctx, p, known)
	if err != nil {
		return known, nil, err
	}
	var choices []*choice
	_, err = q.provide(ctx, func() (lacks []*store.LackError, err error) {
		choices, err = q.rank(ctx, p, own)
		return withLacksOf(nil, choices), err
	})
	if err != nil {
		return known, nil, err
	}
	for _, c := range choices {
		if c.move == played.Move.Code {
			c.narrow(played.Possible)
		}
		c.narrow(noBetterThan(own))
	}
	end := q.startProving(ctx, p)
	defer end()
	err = q.proving.proveMoves(ctx, own, choices)
	sortChoices(choices)
	// A move of a history keeps no position, and nor do its siblings, so a review that keeps them stays small.
	worths := make([]MoveWorth, len(choices))
	for i, c := range choices {
		worths[i] = MoveWorth{played.Move.Sibling(c.move), c.Worth, c.possible()}
	}
	return withBestOf(own, choices).Range(), worths, err
}

// searchWithin asks the look-ups and then the searches, and adds what the caller has proved.
func (q *question) searchWithin(ctx context.Context, p game.Position, known outcome.Range) (game.Answer, error) {
	own, err := q.lookUp(ctx, p)
	if err == nil {
		err = own.Ask(ctx, p, q.Fifty.Applies(), q.sources.Searches...)
	}
	own.Add(game.Answer{Bounds: own.Within(known), Origin: game.Proved})
	return own, err
}
