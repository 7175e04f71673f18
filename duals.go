package verdict

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Dual is a move that would have kept the result too.
type Dual struct {
	MoveWorth
	Kind DualKind
}

// DualKind says whether a dual is another way to the result. It is empty where that is not proved. The 50-move rule plays no part in it.
type DualKind string

// The kinds.
const (
	// RealDual is a move that draws, or that wins by a way of its own.
	RealDual DualKind = "real"
	// Detour is a move after which the winner gets nowhere but by coming back to a position
	// that the game has had, or to the one that the move played has led to.
	Detour DualKind = "detour"
)

// dualsOf returns the other moves that keep the win or the draw that a move has kept.
func (r *reviewer) dualsOf(ctx context.Context, an analyst, ply Ply) (duals []Dual, err error) {
	if ply.Before == outcome.Loss {
		return nil, nil
	}
	for _, m := range ply.Best {
		if m.Move.move != ply.Played.Move.move {
			duals = append(duals, Dual{m, RealDual})
		}
	}
	if ply.Before != outcome.Win || len(duals) == 0 {
		return duals, nil
	}
	f, err := r.newWayFinder(ctx, an, ply.Number)
	for i := 0; i < len(duals) && err == nil; i++ {
		duals[i].Kind, err = f.kindOf(ctx, duals[i].Move)
	}
	return duals, err
}

// way is what is proved of the winner's chance to win from a position without coming back.
type way uint8

const (
	noWay way = iota
	perhapsAWay
	someWay
)

// option is a move with its value for the mover. Unlike a choice it keeps no position, as there are many.
type option struct {
	move  game.Move
	value outcome.Value
}

// wayFinder plays the game in which a return to some positions is no win. It visits only won positions.
type wayFinder struct {
	analyst analyst
	winner  game.Side
	men     int
	barred  map[string]bool
	// nearest is the shortest mate from a barred position. Best play from any other that is as near meets none.
	nearest int

	options map[string][]option
	// ways only rises. A pass takes it as it stands for a position that it has met, so passes go on until one raises nothing.
	ways     map[string]way
	met      map[string]bool
	hasRisen bool
}

// newWayFinder bars the position after a ply, and those before it that could come back.
func (r *reviewer) newWayFinder(ctx context.Context, an analyst, number int) (*wayFinder, error) {
	const longestReturn = 100
	an.fifty = false
	if an.proving != nil {
		an.proving = &proving{Prover: an.proving.Prover}
	}
	from := r.positionAt(number - 1)
	f := &wayFinder{analyst: an, winner: from.Turn(), men: from.Men(), barred: map[string]bool{}, options: map[string][]option{}, ways: map[string]way{}}
	for plies := number; plies >= max(0, number-longestReturn); plies-- {
		p := r.positionAt(plies)
		own, err := an.lookUp(ctx, p)
		if err != nil {
			return nil, err
		}
		if length, ok := own.Value().Plies(); ok && (plies == number || length < f.nearest) {
			f.nearest = length
		}
		f.barred[p.Identity()] = true
		if plies < number && (isZeroed(p) || p.Men() > f.men) {
			break
		}
	}
	return f, nil
}

// isZeroed reports whether the move to a position cannot be undone, as the 50-move rule tells.
func isZeroed(p game.Position) bool { return p.Game().HasClock && p.Clock() == 0 }

func (f *wayFinder) kindOf(ctx context.Context, m Move) (DualKind, error) {
	from := game.Of(m.from)
	c, err := f.analyst.recallMove(ctx, from, m.move)
	for err == nil {
		f.met = map[string]bool{}
		f.hasRisen = false
		var found way
		found, err = f.wayAfter(ctx, from, option{m.move, c.Value})
		if found == someWay || !f.hasRisen {
			return [...]DualKind{noWay: Detour, someWay: RealDual}[found], err
		}
	}
	return "", err
}

// wayAfter is for a move that keeps the winner's win.
func (f *wayFinder) wayAfter(ctx context.Context, from game.Position, o option) (way, error) {
	// A detour seldom strays far, and the work for one ply must end soon.
	const mostPositions = 4000
	p := from.After(o.move)
	id := p.Identity()
	length, hasLength := o.value.Plies()
	switch {
	case f.barred[id]:
		return noWay, nil
	case isZeroed(p), p.Men() < f.men, hasLength && length-1 <= f.nearest:
		return someWay, nil
	case f.met[id], f.ways[id] == someWay:
		return f.ways[id], nil
	case f.options[id] == nil && len(f.options) == mostPositions:
		return perhapsAWay, nil
	}
	f.met[id] = true
	options, err := f.optionsIn(ctx, p, id)
	if err != nil {
		return noWay, err
	}
	best := f.bestForLoser
	if p.Turn() == f.winner {
		best = f.bestForWinner
	}
	found, err := best(ctx, p, options)
	if found > f.ways[id] {
		f.ways[id] = found
		f.hasRisen = true
	}
	return f.ways[id], err
}

func (f *wayFinder) bestForWinner(ctx context.Context, p game.Position, options []option) (best way, err error) {
	for i := 0; i < len(options) && best < someWay && err == nil; i++ {
		found := perhapsAWay
		if options[i].value.Result() == outcome.Win {
			found, err = f.wayAfter(ctx, p, options[i])
		}
		best = max(best, found)
	}
	return best, err
}

func (f *wayFinder) bestForLoser(ctx context.Context, p game.Position, options []option) (best way, err error) {
	best = someWay
	for i := 0; i < len(options) && best > noWay && err == nil; i++ {
		var found way
		found, err = f.wayAfter(ctx, p, options[i])
		best = min(best, found)
	}
	return best, err
}

// optionsIn returns a position's moves, best first. Of the winner's it has only those that may win.
func (f *wayFinder) optionsIn(ctx context.Context, p game.Position, id string) ([]option, error) {
	if options := f.options[id]; options != nil {
		return options, nil
	}
	options := []option{}
	for _, m := range p.Moves() {
		c, err := f.analyst.recallMove(ctx, p, m)
		if err != nil {
			return nil, err
		}
		if p.Turn() != f.winner || c.possible().Best == outcome.Win {
			options = append(options, option{m, c.Value})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return b.value.Compare(a.value) })
	f.options[id] = options
	return options, ctx.Err()
}
