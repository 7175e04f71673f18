// Package explain says why a position has its result: with a small tree of the moves that matter, and facts about them.
//
// It has two halves. What to show is guessed (choose.go, line.go and variations.go). What is said is proved, by asking the solver about
// the position or one that differs a little from it (the other files). docs/explain.md defines each fact.
//
// A line has two parts. The hero must be exact: it is the winner, or the side that holds a draw. The tester tries to make it go wrong.
package explain

import (
	"cmp"
	"context"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Explanation is a brief analysis with its reasons. The fields are described in verdict.Explanation.
type Explanation struct {
	solve.Analysis
	Summary  string
	Facts    []game.Fact
	Tree     game.Tree
	Unproved int
}

// size limits an explanation.
type size struct {
	// mostMoves and variations are the most that the tree may have, and the others the most plies of a win, a draw and a variation.
	mostMoves, variations, winPlies, drawPlies, sidePlies int
	// leastWeight is what a variation must be worth, where the main line's first move is worth 1.
	leastWeight float64
	// lookUps is about the most moves that are valued for choosing what to show. Unlike a time, it gives the same tree on every machine.
	lookUps int
}

var (
	oneScreen = size{mostMoves: 120, variations: 12, winPlies: 40, drawPlies: 16, sidePlies: 10, leastWeight: 0.04, lookUps: 10_000}
	thorough  = size{mostMoves: 600, variations: 60, winPlies: 120, drawPlies: 30, sidePlies: 20, leastWeight: 0.005, lookUps: 200_000}
	oneLine   = size{mostMoves: 25, winPlies: 25, drawPlies: 16, sidePlies: 16, lookUps: 2_000}
	// sample is for every draw that is solved, so it looks no further than the next move.
	sample = size{mostMoves: 12, drawPlies: 12}
)

// leastTime is what an explanation without a table may take where the position's own proof was quicker than that.
const leastTime = 2 * time.Second * machine.Slowness

// Position solves a position and explains it, in one screen or with more. The request's Detail does not matter.
func Position(ctx context.Context, solver *solve.Solver, p game.Position, r solve.Request, wantsMore bool) (Explanation, error) {
	r.Detail = solve.ValueOnly
	var proofTime time.Duration
	tell := r.OnProof
	r.OnProof = func(progress solve.ProofProgress) {
		if progress.Ended {
			proofTime = progress.Spent
		}
		if tell != nil {
			tell(progress)
		}
	}
	a, err := solver.Solve(ctx, p, r)
	if err == nil && a.IsAimless() {
		// To ask for a line builds the table that can lead one, or names it.
		r.Detail = solve.QuickLine
		a, err = solver.Solve(ctx, p, r)
		a.IsBrief, a.Moves, a.Line = true, nil, nil
	}
	if err != nil {
		return Explanation{}, err
	}
	limits, allowed := oneScreen, max(leastTime, proofTime)
	if wantsMore {
		limits, allowed = thorough, 10*allowed
	}
	// New proofs get some of the time. The rest is for reading them, and for finishing the line that is under way.
	x := newExplainer(ctx, solver, r, min(allowed*3/5, r.TimeForProofs(ctx)), limits)
	// A game that has no tables is solved as quickly as if it had.
	if !a.Source.IsTable() && len(game.TablesOf(p, false)) > 0 || solver.IsCrowded(p) {
		x.deadline = time.Now().Add(allowed * 3 / 4)
	}
	root := x.explain(x.spotOf(p, a.Possible))
	return Explanation{a, summaryOf(root, a), root.Facts, root.Replies, x.unprovedAt(root.at)}, x.err
}

// AddDrawingLine gives the analysis of a draw the main line of a short explanation, if the request asks for a line. It starts no proof.
func AddDrawingLine(ctx context.Context, solver *solve.Solver, a *solve.Analysis, r solve.Request) error {
	if r.Detail < solve.QuickLine || a.Value.Result() != outcome.Draw {
		return nil
	}
	x := newExplainer(ctx, solver, r, 0, sample)
	at := x.spotOf(a.Position, a.Possible)
	root := newRoot(at, x.heroOf(at))
	x.extend(root, x.pliesFor(root))
	a.DrawingLine = root.Replies.Moves()
	return x.err
}

// Solve is Solver.Solve with AddDrawingLine.
func Solve(ctx context.Context, solver *solve.Solver, p game.Position, r solve.Request) (solve.Analysis, error) {
	a, err := solver.Solve(ctx, p, r)
	if err == nil {
		err = AddDrawingLine(ctx, solver, &a, r)
	}
	return a, err
}

// Point is a short explanation: why a move is a mistake, or how a side gets its result.
type Point struct {
	// Reason is a sentence about the position, which for a mistake is the one after it. Line is the play that it speaks of.
	Reason string
	Line   game.Tree
}

// Mistake refutes a move that is proved to be worse than its position. The request's Budget is for new proofs.
// The move's number in its game is given, since not every kind of position has one.
func Mistake(ctx context.Context, solver *solve.Solver, before outcome.Range, played solve.MoveWorth, moveNumber int, r solve.Request) (Point, error) {
	x := newExplainer(ctx, solver, r, r.TimeForProofs(ctx), oneLine)
	root := newRoot(x.spotOf(played.Move.From(), before), played.Move.From().Turn())
	root.moveNumber = moveNumber
	mistake := x.add(root, &edge{MoveWorth: played, from: root.at})
	x.grow(mistake, x.sidePlies)
	reason := sentenceOf(refutationOf(mistake))
	return Point{reason, lightened(played.Move, root.Replies)[0].Replies}, x.err
}

// Way shows how a side gets the win or the draw that it is proved to have, whoever is to move. The rest is as for Mistake.
func Way(ctx context.Context, solver *solve.Solver, p game.Position, moveNumber int, possible outcome.Range, hero game.Side, r solve.Request) (Point, error) {
	x := newExplainer(ctx, solver, r, r.TimeForProofs(ctx), oneLine)
	root := newRoot(x.spotOf(p, possible), hero)
	root.moveNumber = moveNumber
	x.grow(root, x.sidePlies)
	reason := sentenceOf(cmp.Or(root.clauses[game.FactWrongColour], sequelOf(root.line())))
	return Point{reason, lightened(game.Bind(p, game.Pass), root.Replies)}, x.err
}

// Solution returns the main line of a position whose side to move has a result to keep. It starts no proof.
// The moves that are known to keep it must be given, since the proofs that showed it may be gone.
func Solution(ctx context.Context, solver *solve.Solver, before outcome.Range, right []solve.MoveWorth, r solve.Request) (game.Tree, error) {
	x := newExplainer(ctx, solver, r, 0, oneLine)
	p := right[0].Move.From()
	root := newRoot(x.spotOf(p, before), p.Turn())
	for _, m := range right {
		x.spotOf(m.Move.After(), m.Possible.Opposite())
	}
	// A mate that the search has found must be the solution, though the proofs know of slower wins.
	_, x.searchesAll = right[0].Value.Plies()
	x.grow(root, x.pliesFor(root))
	return lightened(right[0].Move, root.Replies), x.err
}

// lightened binds the moves of a line as a move of its first position is bound. They then keep no positions, so a review stays small.
func lightened(sibling game.BoundMove, line game.Tree) game.Tree {
	moves := line.Moves()
	if len(moves) == 0 {
		return nil
	}
	first := sibling.Sibling(moves[0].Code)
	moves = append([]game.BoundMove{first}, first.Continued(moves[1:])...)
	for i, n := range line.MainLine() {
		n.Move = moves[i]
		for j, other := range n.Others {
			n.Others[j] = n.Move.Sibling(other.Code)
		}
	}
	return line
}

// explainer is the work on one explanation.
type explainer struct {
	*graph
	size
	outlooks map[outlookKey]float64
	// shown has the step at which play goes on from each position of the tree.
	shown  map[*spot]*step
	offers []offer
	grown  int // the moves in the tree
	// deadline is zero where the answers come from tables.
	deadline time.Time
}

func newExplainer(ctx context.Context, solver *solve.Solver, r solve.Request, proofTime time.Duration, limits size) *explainer {
	return &explainer{graph: newGraph(ctx, solver, r, proofTime), size: limits, outlooks: map[outlookKey]float64{}, shown: map[*spot]*step{}}
}

// explain grows the tree of a position, and proves its facts.
func (x *explainer) explain(at *spot) *step {
	root := newRoot(at, x.heroOf(at))
	if at.possible == outcome.Anything() {
		return root
	}
	// The main line and the squares come first, since the time for proofs may not last.
	x.grow(root, x.pliesFor(root))
	x.addSquares(root)
	x.addTraps(root)
	x.addVariations()
	return root
}

// pliesFor returns the most that the main line may have.
func (x *explainer) pliesFor(root *step) int {
	if root.heroResult().Worst == outcome.Win {
		return x.winPlies
	}
	return x.drawPlies
}

// isLate reports whether the time is up, after which only what matters most is still added.
func (x *explainer) isLate() bool { return !x.deadline.IsZero() && time.Now().After(x.deadline) }
