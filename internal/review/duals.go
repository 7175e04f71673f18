package review

import (
	"context"
	"iter"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Dual is a move that would have kept the result too.
type Dual struct {
	solve.MoveWorth
	Kind DualKind
}

// DualKind says whether a dual is another way to the result. See verdict.DualKind.
type DualKind string

// The kinds.
const (
	UnsureDual DualKind = ""
	RealDual   DualKind = "real"
	Detour     DualKind = "detour"
)

// Place is that of the kind in a list: the real duals come first, and the detours last.
func (k DualKind) Place() int { return slices.Index([]DualKind{RealDual, UnsureDual, Detour}, k) }

var dualKinds = [...]DualKind{search.Refuted: Detour, search.Unsure: UnsureDual, search.Proved: RealDual}

// dualsOf returns the other moves that keep the win or the draw that a move has kept.
// Another win is a detour unless it still wins when the positions of the game are barred.
func (r *reviewer) dualsOf(ctx context.Context, ply Ply, sources solve.Sources) (duals []Dual, err error) {
	if ply.Before() == outcome.Loss {
		return nil, nil
	}
	for _, m := range ply.Best {
		if m.Move != ply.Played.Move {
			duals = append(duals, Dual{m, RealDual})
		}
	}
	if ply.Before() != outcome.Win || len(duals) == 0 {
		return duals, nil
	}
	barred := returnable(func(yield func(game.Position) bool) {
		for plies := ply.Number - 1; plies >= 0 && yield(r.positionAt(plies)); {
			plies--
		}
	})
	return duals, r.sortDuals(ctx, duals, append(barred, r.positionAt(ply.Number)), sources)
}

// sortDuals gives each of some winning moves of one position its kind.
func (r *reviewer) sortDuals(ctx context.Context, duals []Dual, barred []game.Position, sources solve.Sources) (err error) {
	// A detour seldom strays far, and the work for one ply must end soon.
	const mostPositions = 4000
	without := search.BarredGame{Winner: duals[0].Move.From().Turn(), Barred: barred, MostPositions: mostPositions, Probe: r.solver.Probe(r.using(sources, nil))}
	for i := 0; i < len(duals) && err == nil; i++ {
		var found search.Finding
		found, _, err = without.WinsWithin(ctx, duals[i].Move.After(), search.AnyPlies)
		duals[i].Kind = dualKinds[found]
	}
	return err
}

// returnable takes the positions of a game from some one back, and returns those that play from there could come back to.
func returnable(backward iter.Seq[game.Position]) (positions []game.Position) {
	const longestReturn = 100
	for p := range backward {
		if len(positions) == longestReturn || len(positions) > 0 && p.Men() > positions[0].Men() {
			break
		}
		positions = append(positions, p)
		if p.Game().HasClock && p.Clock() == 0 {
			break
		}
	}
	return positions
}
