package verdict

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// analyst values positions, moves and lines of any game from its sources, under one set of rules.
// It builds nothing: it lists what the sources lack.
type analyst struct {
	sources game.Sources
	fifty   bool
}

func (an analyst) lookUp(ctx context.Context, p game.Position) (a game.Answer, err error) {
	err = a.Ask(ctx, p, an.fifty, an.sources.LookUps...)
	return a, err
}

// withLack adds a lack, which may be nil, to those of other tables.
func withLack(lacks []*store.LackError, lack *store.LackError) []*store.LackError {
	if lack == nil || slices.ContainsFunc(lacks, func(other *store.LackError) bool { return other.Tables[0] == lack.Tables[0] }) {
		return lacks
	}
	return append(lacks, lack)
}

// analyze goes on from what the look-ups know of a position. It also returns the tables that would have added to the analysis.
func (an analyst) analyze(ctx context.Context, p Position, own game.Answer, brief bool) (a Analysis, lacks []*store.LackError, err error) {
	board := game.Of(p)
	own, err = an.complete(ctx, board, own)
	if err != nil {
		return a, nil, err
	}
	a = Analysis{Position: p, Worth: worthOf(own)}
	if brief {
		return a, nil, nil
	}
	choices, err := an.rank(ctx, board, own)
	if err != nil {
		return a, nil, err
	}
	// Where the look-ups do not know the position, they are not expected to know what follows.
	isLookedUp := own.IsExact() && own.Sequel == nil
	if isLookedUp {
		if err := an.breakTies(ctx, choices); err != nil {
			return a, nil, err
		}
	}
	a.Moves = worthsFrom(p, choices)
	line, lineLacks, err := an.follow(ctx, p, own, choices)
	a.Line = line
	if isLookedUp {
		lacks = lineLacks
	}
	return a, lacks, err
}

// complete turns to a position's moves, and then to the searches, if the look-ups have left it open.
func (an analyst) complete(ctx context.Context, p game.Position, own game.Answer) (game.Answer, error) {
	if own.IsExact() {
		return own, nil
	}
	byMoves, err := an.byMoves(ctx, p)
	if err != nil {
		return own, err
	}
	own.Bounds = own.Meet(byMoves)
	err = own.Ask(ctx, p, an.fifty, an.sources.Searches...)
	// A mate in one is also the quickest zeroing.
	if an.fifty && own.Value() == outcome.WinIn(1) {
		own.Zeroing = own.Value()
	}
	return own, err
}

// byMoves values a position if the look-ups know all its moves.
func (an analyst) byMoves(ctx context.Context, p game.Position) (game.Bounds, error) {
	var best Worth
	for i, m := range p.Moves() {
		c, err := an.try(ctx, p, m, nil)
		if err != nil || !c.answer.IsExact() {
			return game.Bounds{}, err
		}
		if i == 0 {
			best = c.Worth
		}
		// The quickest mate and the quickest zeroing may be different moves.
		best.Value = better(best.Value, c.Value)
		best.Zeroing = better(best.Zeroing, c.Zeroing)
	}
	// Under the rule, a move whose mate is not proved to fit might still be the quickest.
	if plies, _ := best.Value.Plies(); an.fifty && p.Clock()+plies > game.ClockLimit {
		best.Value = outcome.Of(best.Value.Result())
	}
	return game.Bounds{Worst: best.Value, Best: best.Value, Zeroing: best.Zeroing}, nil
}

func better(a, b outcome.Value) outcome.Value {
	if b.Compare(a) > 0 {
		return b
	}
	return a
}

// follow returns the main line of a position, given its ranked moves, and the tables that were lacking on the way.
// It stops short only where the sources do not know the best move.
func (an analyst) follow(ctx context.Context, p Position, own game.Answer, choices []*choice) (line []Move, lacks []*store.LackError, err error) {
	for {
		lacks = withLacksOf(lacks, choices)
		if !own.IsExact() || own.Value().Result() == outcome.Draw || len(choices) == 0 || choices[0].Value != own.Value() {
			return line, lacks, nil
		}
		best := choices[0]
		line = append(line, Move{p, best.move})
		p = public(best.after)
		own = best.answer
		choices, err = an.rank(ctx, best.after, own)
		if err != nil {
			return nil, nil, err
		}
	}
}
