package review

import (
	"context"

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
	// A detour seldom strays far, and the work for one ply must end soon.
	const mostPositions = 4000
	barred := search.BarredGame{
		Winner: r.positionAt(ply.Number - 1).Turn(), Barred: r.returnableAt(ply.Number), MostPositions: mostPositions, Probe: r.solver.Probe(r.using(sources, nil)),
	}
	for i := 0; i < len(duals) && err == nil; i++ {
		var found search.Finding
		found, _, err = barred.WinsWithin(ctx, duals[i].Move.After(), search.AnyPlies)
		duals[i].Kind = dualKinds[found]
	}
	return duals, err
}

// returnableAt returns the position after a ply, and those before it that another move in its place could come back to.
func (r *reviewer) returnableAt(number int) []game.Position {
	const longestReturn = 100
	positions, men := []game.Position{r.positionAt(number)}, r.positionAt(number-1).Men()
	for plies := number - 1; plies >= max(0, number-longestReturn); plies-- {
		p := r.positionAt(plies)
		if p.Men() > men {
			break
		}
		positions = append(positions, p)
		if p.Game().HasClock && p.Clock() == 0 {
			break
		}
	}
	return positions
}
