package solve

import (
	"context"
	"errors"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// This file has the parts of an analysis that can be had alone. They suit a caller that asks about many
// positions in turn and knows something of each from its neighbours, or one that decides about builds itself.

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

// Probe returns Narrow as a [search.BarredGame] wants it. The 50-move rule plays no part.
func (s *Solver) Probe(r Request) func(context.Context, game.Position) (outcome.Range, outcome.Value, error) {
	r.Fifty = NoFifty
	return func(ctx context.Context, p game.Position) (outcome.Range, outcome.Value, error) {
		own, _, err := s.Narrow(ctx, p, outcome.Anything(), r)
		return own.Range(), own.Value(), err
	}
}

// MayProve reports whether a request asks for proofs, and the position is within their reach.
func (s *Solver) MayProve(p game.Position, r Request) bool {
	prover := s.sources[p.Game()].Prover
	return r.Sources.HasAny(NewProofs) && prover != nil && prover.Refusal(p) == game.NoLimit
}

// ProofCost guesses how long it would take to prove that a position for which MayProve holds has one of some results.
func (s *Solver) ProofCost(p game.Position, results outcome.Range) time.Duration {
	return s.sources[p.Game()].Prover.Cost(p, results)
}

// Rank values the moves of a valid position, the best first and equal ones by name. The caller gives the results that are
// not ruled out for the position, and for one of its moves. It returns the position's too, as the moves have narrowed them.
func (s *Solver) Rank(ctx context.Context, known outcome.Range, played MoveWorth, r Request) (outcome.Range, []MoveWorth, error) {
	p := played.Move.From()
	q := s.pose(p, r)
	own, err := q.searchWithin(ctx, p, known)
	if err == nil {
		err = q.searchForLength(ctx, p, &own)
	}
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
	return withBestOf(own, choices).Range(), worthsOf(played.Move, choices), err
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

// Missing returns the first table that a valid position needs and that is not stored, or nil. It builds nothing.
// Where Syzygy's files have the position with any distance that it has, only a table that is quick to build is missed.
func (s *Solver) Missing(ctx context.Context, p game.Position, fifty bool) (*Missing, error) {
	tables := game.TablesOf(p, fifty)
	refused, err := s.Supplier.Provide(ctx, nil, func() ([]*store.LackError, error) {
		for i, spec := range tables {
			_, err := s.Supplier.Shelf.Get(spec)
			if errors.Is(err, store.ErrMissing) {
				return []*store.LackError{{Tables: tables[i:]}}, nil
			}
			if err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	missing := MissingOf(refused)
	if err != nil || missing == nil || missing.Buildable && missing.Time <= quickBuild || s.sources[p.Game()].Files == nil {
		return missing, err
	}
	q := s.pose(p, Request{Fifty: FiftyIf(fifty)})
	own, err := q.lookUpOrBuild(ctx, p)
	q.count(p, &own)
	if own.Origin == game.Syzygy && own.IsExact() && (!own.LacksLength() || hasDistance(own)) {
		return nil, err
	}
	return missing, err
}

// Prepare builds the tables that a valid position needs, however long that takes. The listener may be nil.
func (s *Solver) Prepare(ctx context.Context, p game.Position, fifty bool, onBuild func(supply.Progress)) error {
	return s.Supplier.Reporting(onBuild).Complete(ctx, game.TablesOf(p, fifty)...)
}
