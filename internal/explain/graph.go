package explain

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// graph is the positions that an explanation has met, with what the solver has said of them.
// After the first error nothing more is learnt, so that callers need check only err, at the end.
type graph struct {
	questions
	fifty, maySearch bool
	// searchesAll is set once a line has run into a mate that no table has, since the other moves may allow a quicker one.
	searchesAll bool
	proofTime   time.Duration // that is left
	spots       map[string]*spot
	spent       int // the moves and positions that have been valued
	err         error
	// unruled returns an empty graph of the same sources, without the 50-move rule.
	unruled func() *graph
}

// questions is all that is asked of the solver. Each reads the tables and the kept proofs, and some use more sources.
type questions struct {
	narrow   func(p game.Position, known outcome.Range, more solve.Sources, allowed time.Duration) (game.Answer, error)
	rank     func(p game.Position, known outcome.Range, more solve.Sources) (outcome.Range, []solve.MoveWorth, error)
	progress func(won game.Position) (game.BoundMove, error)
	winsPast func(barred *search.BarredGame, p game.Position) (search.Finding, error)
}

func newGraph(ctx context.Context, solver *solve.Solver, r solve.Request, proofTime time.Duration) *graph {
	if !r.Fifty.Applies() {
		r.Fifty = solve.NoFifty
	}
	if r.Sources.HasAny(solve.NewProofs) {
		r.Sources |= solve.KeptProofs
	}
	using := func(more solve.Sources, allowed time.Duration) solve.Request {
		return solve.Request{Fifty: r.Fifty, Sources: r.Sources & (solve.KeptProofs | more), Budget: solve.Allow(allowed)}
	}
	g := &graph{fifty: r.Fifty.Applies(), maySearch: r.Sources.HasAny(solve.Search), spots: map[string]*spot{}}
	if r.Sources.HasAny(solve.NewProofs) {
		g.proofTime = proofTime
	}
	g.unruled = func() *graph { return newGraph(ctx, solver, solve.Request{Sources: r.Sources}, 0) }
	g.narrow = func(p game.Position, known outcome.Range, more solve.Sources, allowed time.Duration) (game.Answer, error) {
		a, _, err := solver.Narrow(ctx, p, known, using(more, allowed))
		return a, cmp.Or(err, ctx.Err())
	}
	g.rank = func(p game.Position, known outcome.Range, more solve.Sources) (outcome.Range, []solve.MoveWorth, error) {
		return solver.Rank(ctx, known, solve.MoveWorth{Move: game.Bind(p, game.Pass)}, using(more, 0))
	}
	g.progress = func(won game.Position) (game.BoundMove, error) { return solver.Progress(ctx, won, using(0, 0)) }
	g.winsPast = func(barred *search.BarredGame, p game.Position) (search.Finding, error) {
		barred.Probe = solver.Probe(using(0, 0))
		found, _, err := barred.WinsWithin(ctx, p, search.AnyPlies)
		return found, err
	}
	return g
}

// spot is a position of the graph.
type spot struct {
	game.Position
	identity string
	// possible is the results that are not ruled out, for the side to move.
	possible outcome.Range
	ending   game.Ending
	// edges is the moves, the best first. It is nil until they are ranked.
	edges []*edge
	// The short search and a new proof are each tried only once.
	isSearched, hadProof bool
}

// resultFor returns a side's results that are not ruled out.
func (s *spot) resultFor(side game.Side) outcome.Range {
	if s.Turn() != side {
		return s.possible.Opposite()
	}
	return s.possible
}

// edge is a move of the graph.
type edge struct {
	solve.MoveWorth
	from, to *spot // to is nil until it is needed
	// chance is a guess at how often a player would make the move.
	chance float64
}

// possible returns the move's results that are not ruled out.
func (e *edge) possible() outcome.Range {
	if e.to == nil {
		return e.Possible
	}
	return e.to.possible.Opposite()
}

func hasLength(e *edge) bool {
	_, ok := e.Value.Plies()
	return ok
}

func (e *edge) isKnown() bool { return e.possible().Result() != outcome.Unknown }

// keeps reports whether the move is proved to keep what its position is proved to be worth, and fails whether it is proved not to.
func (e *edge) keeps() bool { return e.possible().Worst >= e.from.possible.Worst }
func (e *edge) fails() bool { return e.possible().Best < e.from.possible.Worst }

// spotOf returns a valid position's spot, and adds what the caller knows of its result.
func (g *graph) spotOf(p game.Position, known outcome.Range) *spot {
	identity := p.Identity()
	key := identity
	if g.fifty {
		key += " " + strconv.Itoa(p.Clock())
	}
	s := g.spots[key]
	if s == nil {
		s = &spot{Position: p, identity: identity, possible: outcome.Anything(), ending: g.endingOf(p)}
		if s.ending == game.Lost {
			s.possible.Best = outcome.Loss
		} else if s.ending != game.Playing {
			s.possible = outcome.Range{Worst: outcome.Draw, Best: outcome.Draw}
		}
		g.spots[key] = s
	}
	s.possible = s.possible.Intersect(known)
	return s
}

func (g *graph) endingOf(p game.Position) game.Ending {
	switch ending := p.Ending(); {
	case ending != game.Playing:
		return ending
	case p.HasTooFewMen():
		return game.TooFewMen
	case g.fifty && p.Clock() >= game.ClockLimit:
		return game.FiftyMoves
	default:
		return game.Playing
	}
}

// after returns the position that a move leads to.
func (g *graph) after(e *edge) *spot {
	if e.to == nil {
		e.to = g.spotOf(e.from.After(e.Move.Code), e.Possible.Opposite())
	}
	return e.to
}

// moves returns a position's moves, as far as the tables and the kept proofs value them.
func (g *graph) moves(s *spot) []*edge {
	if s.edges != nil || s.ending != game.Playing {
		return s.edges
	}
	total := 0.0
	for _, m := range g.ranked(s, 0) {
		e := &edge{MoveWorth: m, from: s, chance: math.Exp(eval.Likelihood(s.Position, m.Move.Code))}
		s.edges = append(s.edges, e)
		total += e.chance
	}
	for _, e := range s.edges {
		e.chance /= total
	}
	return s.edges
}

func (g *graph) ranked(s *spot, more solve.Sources) (moves []solve.MoveWorth) {
	if g.err == nil {
		s.possible, moves, g.err = g.rank(s.Position, s.possible, more)
	}
	g.spent += len(moves)
	return moves
}

// search values a position's moves again with the short search, which takes tens of milliseconds, unless they are all known in full.
func (g *graph) search(s *spot) {
	isOpen := func(e *edge) bool { return !hasLength(e) && e.Value.Result() != outcome.Draw }
	if !slices.ContainsFunc(g.moves(s), isOpen) || !g.maySearch || s.isSearched {
		return
	}
	s.isSearched = true
	for place, m := range g.ranked(s, solve.Search) {
		i := slices.IndexFunc(s.edges, func(e *edge) bool { return e.Move.Code == m.Move.Code })
		e := s.edges[i]
		e.MoveWorth = m
		to := g.after(e)
		to.possible = to.possible.Intersect(m.Possible.Opposite())
		s.edges[i], s.edges[place] = s.edges[place], e
	}
}

// lookUp narrows a position's result by the tables and the kept proofs, and returns it.
func (g *graph) lookUp(s *spot) outcome.Range { return g.ask(s, 0, 0) }

// settle is lookUp with a new proof, which gets a share of the time that is left.
func (g *graph) settle(s *spot) outcome.Range {
	const share, leastTime = 2, 2 * time.Millisecond
	if g.lookUp(s).Result() != outcome.Unknown || s.hadProof || g.proofTime < leastTime {
		return s.possible
	}
	s.hadProof = true
	started := time.Now()
	g.ask(s, solve.NewProofs, g.proofTime/share)
	g.proofTime -= time.Since(started)
	return s.possible
}

func (g *graph) ask(s *spot, more solve.Sources, allowed time.Duration) outcome.Range {
	if s.possible.Result() != outcome.Unknown || g.err != nil {
		return s.possible
	}
	var a game.Answer
	a, g.err = g.narrow(s.Position, s.possible, more, allowed)
	g.spent++
	s.possible = s.possible.Intersect(a.Range())
	return s.possible
}

// passed returns the same men with the other side to move, or nil if that is no position.
func (g *graph) passed(s *spot) *spot {
	p, ok := game.Passed(s.Position)
	if !ok || s.ending != game.Playing {
		return nil
	}
	return g.spotOf(p, outcome.Anything())
}

// unprovedAt counts a position's moves whose results are not known.
func (g *graph) unprovedAt(s *spot) int {
	return len(where(g.moves(s), func(e *edge) bool { return !e.isKnown() }))
}

// where returns the items that pass a test.
func where[Item any](items []Item, passes func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !passes(item) })
}

// highest returns the items with the highest scores, in order and at most so many. Equal ones keep their order.
func highest[Item comparable](items []Item, most int, score func(Item) float64) []Item {
	scores := make(map[Item]float64, len(items))
	for _, item := range items {
		scores[item] = score(item)
	}
	sorted := slices.Clone(items)
	slices.SortStableFunc(sorted, func(a, b Item) int { return cmp.Compare(scores[b], scores[a]) })
	return sorted[:min(most, len(sorted))]
}

func likeliest(edges []*edge, most int) []*edge {
	return highest(edges, most, func(e *edge) float64 { return e.chance })
}
