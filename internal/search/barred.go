package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// BarredGame is a game in which one side tries to win while some positions are barred to it, as they would be draws.
// An engine bars those that have stood twice. The check of a dual bars those that the game has had.
type BarredGame struct {
	Winner game.Side
	Barred []game.Position
	// Probe says what is known of a position when nothing is barred: its results that are not ruled out, and a value that may have its distance.
	Probe func(context.Context, game.Position) (outcome.Range, outcome.Value, error)
	// ToZeroing is set if the distances count to the next capture or pawn move (DTZ), and not to the end.
	ToZeroing bool
	// Slack is the most by which the distances may be too long. A win that is proved still holds, but the fewest plies of one may be so much less than is said.
	Slack int
	// MostPositions bounds the work: no more than so many have their moves tried.
	MostPositions int

	// nodes is the transposition table, by identity.
	nodes    map[string]*node
	expanded int
	men      int // the most of any barred position
	// nearest is the least distance of a barred position. Best play from any other that is as near meets none of them.
	nearest int

	// The rest is about the pass that is under way.
	pass      int
	hasProved bool
	// overshoot is the least by which the limit must rise for the pass to see more.
	overshoot int
}

// Finding is what a search has shown of a win. The winner prefers a greater one.
type Finding uint8

// The findings.
const (
	Refuted Finding = iota
	Unsure
	Proved
)

// AnyPlies is the limit for a win of any length.
const AnyPlies = math.MaxInt32

// Never is the distance of a position that the winner does not win.
const Never = math.MaxInt

// node is a position that the search has met.
type node struct {
	// atLeast is the distance with nothing barred, which barring cannot shorten. provedWithin is Never until a win is proved.
	atLeast, provedWithin int
	isWon                 bool   // with nothing barred
	edges                 []edge // the best first; nil until the moves are tried

	// A pass that has found no win within some limit does not look again with the same or less.
	pass, limit int
	finding     Finding
}

type edge struct {
	move game.Move
	to   *node
}

// WinsWithin looks for a win of at most some plies from a position. Where it refutes that, it also returns the fewest that a win may take, which may be Never.
func (g *BarredGame) WinsWithin(ctx context.Context, p game.Position, limit int) (found Finding, least int, err error) {
	if g.nodes == nil {
		err = g.bar(ctx)
	}
	root, errRoot := g.nodeOf(ctx, p)
	if err := cmp.Or(err, errRoot); err != nil {
		return Unsure, 0, err
	}
	// A pass takes a position that it is still working on as no win, which may hide the win
	// of a position below it. So passes go on until one proves nothing new.
	for {
		g.pass++
		g.hasProved = false
		g.overshoot = Never
		found, err = g.visit(ctx, root, func() game.Position { return p }, limit)
		if err != nil || found == Proved || !g.hasProved {
			// The sum stops at Never.
			return found, min(g.overshoot, Never-limit) + limit, err
		}
	}
}

func (g *BarredGame) bar(ctx context.Context) error {
	g.nodes = map[string]*node{}
	g.nearest = Never
	for _, p := range g.Barred {
		distance, _, err := g.distanceOf(ctx, p)
		if err != nil {
			return err
		}
		g.nearest = min(g.nearest, max(distance-g.Slack, 0))
		g.men = max(g.men, p.Men())
		g.nodes[p.Identity()] = &node{atLeast: Never, provedWithin: Never}
	}
	return nil
}

// noDistance is for a position that the winner may win, in a number of plies that is not known.
const noDistance = -1

func (g *BarredGame) distanceOf(ctx context.Context, p game.Position) (distance int, isWon bool, err error) {
	possible, value, err := g.Probe(ctx, p)
	if p.Turn() != g.Winner {
		possible = possible.Opposite()
	}
	distance, hasDistance := value.Plies()
	switch {
	case possible.Best != outcome.Win:
		distance = Never
	case !hasDistance:
		distance = noDistance
	}
	return distance, possible.Worst == outcome.Win, err
}

func (g *BarredGame) nodeOf(ctx context.Context, p game.Position) (*node, error) {
	identity := p.Identity()
	if n := g.nodes[identity]; n != nil {
		return n, nil
	}
	distance, isWon, err := g.distanceOf(ctx, p)
	if err != nil {
		return nil, err
	}
	n := &node{atLeast: distance, provedWithin: Never, isWon: isWon}
	// After a capture or a pawn move, the positions before it cannot come back.
	isPastBarred := p.Game().HasClock && p.Clock() == 0 || p.Men() < g.men
	switch {
	case distance == Never:
	case distance == noDistance && isPastBarred:
		n.atLeast = 1
		n.provedWithin = AnyPlies
	case distance == noDistance:
		n.atLeast = 1
	case isPastBarred && g.ToZeroing:
		n.atLeast = 0
		n.provedWithin = 0
	case isPastBarred || distance <= g.nearest:
		n.provedWithin = distance
	}
	g.nodes[identity] = n
	return n, nil
}

// visit is the depth-first search. Most nodes are settled by their bounds, so a position is made only when it is needed.
func (g *BarredGame) visit(ctx context.Context, n *node, position func() game.Position, limit int) (Finding, error) {
	switch {
	case n.atLeast == Never:
		return Refuted, nil
	case n.atLeast > limit:
		g.overshoot = min(g.overshoot, n.atLeast-limit)
		return Refuted, nil
	case n.provedWithin <= limit:
		return Proved, nil
	case n.pass == g.pass && n.limit >= limit && n.finding != Proved:
		return n.finding, nil
	case n.edges == nil && g.expanded == g.MostPositions:
		return Unsure, nil
	}
	n.pass, n.limit, n.finding = g.pass, limit, Refuted
	p := position()
	if err := cmp.Or(g.expand(ctx, n, p), ctx.Err()); err != nil {
		return Unsure, err
	}
	found, err := g.visitMoves(ctx, n, p, limit)
	n.finding = found
	if found == Proved {
		n.provedWithin = limit
		g.hasProved = true
	}
	return found, err
}

// visitMoves returns the winner's best finding, or the loser's. Each stops at the first move that cannot be bettered.
func (g *BarredGame) visitMoves(ctx context.Context, n *node, p game.Position, limit int) (best Finding, err error) {
	isWinner, enough := p.Turn() == g.Winner, Proved
	if !isWinner {
		best, enough = Proved, Refuted
	}
	if limit != AnyPlies {
		limit--
	}
	for i := 0; i < len(n.edges) && best != enough && err == nil; i++ {
		// With no limit only wins are followed, or the search would have no end.
		found, e := Unsure, n.edges[i]
		if limit != AnyPlies || !isWinner || e.to.isWon || e.to.atLeast == Never {
			found, err = g.visit(ctx, e.to, func() game.Position { return p.After(e.move) }, limit)
		}
		if isWinner {
			best = max(best, found)
		} else {
			best = min(best, found)
		}
	}
	return best, err
}

func (g *BarredGame) expand(ctx context.Context, n *node, p game.Position) error {
	if n.edges != nil {
		return nil
	}
	var edges []edge
	for _, m := range p.Moves() {
		to, err := g.nodeOf(ctx, p.After(m))
		if err != nil {
			return err
		}
		edges = append(edges, edge{m, to})
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.to.atLeast, b.to.atLeast) })
	if p.Turn() != g.Winner {
		slices.Reverse(edges)
	}
	n.edges = edges
	g.expanded++
	return nil
}
