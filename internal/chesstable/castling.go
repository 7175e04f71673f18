package chesstable

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// No table holds a position with a right to castle. The right fixes a rook and a
// king, so such positions are few: the kernel solves their slices when they are asked for.

// rightOf returns the right to castle of the man on a square.
func rightOf(p *chess.Position, sq chess.Square) kernel.Right {
	if !p.MayCastle(sq) {
		return kernel.NoRight
	}
	return kernel.RightWith(p.King(p.At(sq).Color()).File())
}

// castlingKey names a slice with a right to castle.
type castlingKey struct {
	metric kernel.Metric
	rules  chess.Rules
	sliceMen
}

// splitCastling returns the slice of a placement, and the pieces in the order of that slice's axes.
func splitCastling(p *kernel.Placement, metric kernel.Metric, rules chess.Rules) (key castlingKey, pieces kernel.Placement) {
	key.metric = metric
	key.rules = rules
	key.sliceMen, pieces = split(imaged(*p, kernel.Standard().Image[kernel.Identity]), kernel.Man.IsFixed)
	return key, pieces
}

// castlings keeps the slices that were solved most recently. It is safe for concurrent use.
type castlings struct {
	pool *machine.Pool
	turn *semaphore.Weighted // held while the fields below are in use

	cache *store.Cache
	slots map[castlingKey]*store.Slot[castlingSlice]
}

// castlingAllowance is the memory that castling may take as a part of the program, both to solve slices and to keep them.
const castlingAllowance = 4 << 20

func newCastlings(pool *machine.Pool) *castlings {
	cache := store.NewCache(max(castlingAllowance, pool.CacheMemory()/4))
	return &castlings{pool, semaphore.NewWeighted(1), cache, map[castlingKey]*store.Slot[castlingSlice]{}}
}

// depth looks up a valid position that has a right to castle, and none to take en passant, in a half that can be won.
// The slices of six men take minutes, so it leaves them to the task of a *store.LackError.
func (c *castlings) depth(ctx context.Context, p *chess.Position, h kernel.Half, metric kernel.Metric, tables tableFinder) (d kernel.Depth, err error) {
	if err := c.turn.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer c.turn.Release(1)
	men, kings := asAttacked(kernel.Standard(), p, h)
	key, pieces := splitCastling(&men, metric, p.Rules())
	if solved := c.kept(key); solved != nil {
		return solved.depth(&pieces, kings, h), nil
	}
	spec := SpecOf(materialIn(p), metric)
	lack := &store.LackError{Tables: []store.Spec{spec}}
	work := "castling in " + spec.String()
	switch memory := key.memory(spec.Material); {
	case memory > c.pool.WorkMemory():
		lack.Refusal = &table.MemoryError{Work: work, Need: machine.MemoryFor(memory), Limit: c.pool.Memory}
		return 0, lack
	case spec.Men() == kernel.MaxMen:
		lack.Task = &store.Task{Name: work, Time: key.sixMenTime(), Do: func(ctx context.Context) error { return c.prepare(ctx, &men, spec, tables) }}
		return 0, lack
	}
	solved, err := c.solve(ctx, spec, tables, key)
	if err != nil {
		return 0, err
	}
	return solved.depth(&pieces, kings, h), nil
}

// prepare solves and keeps the slices of some men for each side as the attacker, since a draw needs both.
func (c *castlings) prepare(ctx context.Context, men *kernel.Placement, spec Spec, tables tableFinder) error {
	if err := c.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.turn.Release(1)
	opposed := swapped(kernel.Standard(), *men)
	key, _ := splitCastling(men, spec.Metric, spec.rules)
	keys := []castlingKey{key}
	if hasAttacker(&opposed) {
		other, _ := splitCastling(&opposed, spec.Metric, spec.rules)
		keys = append(keys, other)
	}
	_, err := c.solve(ctx, spec, tables, keys...)
	return err
}

// kept returns a slice that is solved already, or nil.
func (c *castlings) kept(key castlingKey) *castlingSlice {
	if slot := c.slots[key]; slot != nil {
		return slot.Get()
	}
	return nil
}

// solve solves some slices with all that they lead to, keeps as many of those as it has room for, and returns the last that was named.
func (c *castlings) solve(ctx context.Context, spec Spec, tables tableFinder, keys ...castlingKey) (solved *castlingSlice, err error) {
	release, err := c.pool.Reserve(ctx, keys[0].memory(spec.Material), 0)
	if err != nil {
		return nil, err
	}
	defer release()
	own, err := tables(spec)
	if err != nil {
		return nil, err
	}
	solver := &castlingSolver{reading{ctx: ctx, tables: tables, metric: spec.Metric, threads: 1}, own, c.kept, map[castlingKey]*castlingSlice{}}
	for _, key := range keys {
		solved, err = solver.slice(key)
		if err != nil {
			return nil, err
		}
	}
	// The largest go in first, so they are dropped first: a small one may take many large ones to solve again.
	keys = slices.SortedFunc(maps.Keys(solver.solved), func(a, b castlingKey) int { return solver.solved[b].bytes() - solver.solved[a].bytes() })
	for _, key := range keys {
		if c.slots[key] == nil {
			c.slots[key] = new(store.Slot[castlingSlice])
		}
		c.slots[key].Put(c.cache, solver.solved[key], solver.solved[key].bytes())
	}
	return solved, nil
}

// largestSlices returns how many slices with the most pieces this one leads to: every pawn is promoted, and one right is left.
func (key castlingKey) largestSlices() int64 {
	rights, promotions := 0, 1
	for _, m := range key.fixed.Men() {
		if m.Right == kernel.NoRight {
			promotions *= len(key.rules.Promotions())
		} else {
			rights++
		}
	}
	return int64(rights * promotions)
}

// memory estimates what solving the slice takes beyond the allowance.
func (key castlingKey) memory(m Material) int64 {
	const squares, workingSets, keptPlanes = 64, 8, 16
	cells := int64(math.Pow(squares, float64(m.Men()-3)))
	bytes := 8 * cells * (workingSets*squares + keptPlanes*key.largestSlices())
	if m.Men() == kernel.MaxMen {
		bytes += 8*cells*squares*workingSets + int64(m.exitsMemory(1))
	}
	return max(0, bytes-castlingAllowance)
}

// sixMenTime estimates prepare. Nearly all goes on reading the table once for each square that the defender's rook can move to.
func (key castlingKey) sixMenTime() time.Duration {
	return time.Duration(key.largestSlices()) * 5 * time.Minute
}
