package chesstable

import (
	"context"
	"maps"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// No table holds a position with a right to castle. The right fixes a rook and a
// king, so such positions are few: the kernel solves their slices when they are asked for.

// rightOf returns the right to castle of the man on a square.
func rightOf(p *chess.Position, sq chess.Square) slice.Right {
	if !p.MayCastle(sq) {
		return slice.NoRight
	}
	return slice.RightWith(p.King(p.At(sq).Color()).File())
}

// castlingKey names a slice with a right to castle.
type castlingKey struct {
	metric slice.Metric
	sliceMen
}

// splitCastling returns the slice of a placement, and the pieces in the order of that slice's axes.
func splitCastling(p *slice.Placement, metric slice.Metric) (key castlingKey, pieces slice.Placement) {
	key.metric = metric
	key.sliceMen, pieces = split(imaged(*p, slice.GeometryOf(chess.Standard()).Image[slice.Identity]), slice.Man.IsFixed)
	return key, pieces
}

// castlings keeps the slices that were solved most recently. It is safe for concurrent use.
type castlings struct {
	pool *machine.Pool
	turn chan struct{} // holds a token while the fields below are in use

	cache *store.Cache
	slots map[castlingKey]*store.Slot[castlingSlice]
}

// castlingAllowance is the memory that castling may take as a part of the program, both to solve slices and to keep them.
const castlingAllowance = 4 << 20

func newCastlings(pool *machine.Pool) *castlings {
	cache := store.NewCache(max(castlingAllowance, pool.CacheMemory()/4))
	return &castlings{pool, make(chan struct{}, 1), cache, map[castlingKey]*store.Slot[castlingSlice]{}}
}

// depth looks up a valid position that has a right to castle, and none to take en passant, in a half that can be won.
func (c *castlings) depth(ctx context.Context, p *chess.Position, h slice.Half, metric slice.Metric, tables tableFinder) (d slice.Depth, err error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	men, kings := asAttacked(slice.GeometryOf(p.Size()), p, h)
	key, pieces := splitCastling(&men, metric)
	solved := c.kept(key)
	if solved == nil {
		solved, err = c.solve(ctx, key, SpecOf(MaterialOf(p), metric), tables)
	}
	if err != nil {
		return 0, err
	}
	return solved.depth(&pieces, kings, h), nil
}

// kept returns a slice that is solved already, or nil.
func (c *castlings) kept(key castlingKey) *castlingSlice {
	if slot := c.slots[key]; slot != nil {
		return slot.Get(c.cache)
	}
	return nil
}

// solve solves a slice with all that it leads to, and keeps as many of those as it has room for.
func (c *castlings) solve(ctx context.Context, key castlingKey, spec Spec, tables tableFinder) (*castlingSlice, error) {
	memory := max(0, key.memory()-castlingAllowance)
	if memory > c.pool.WorkMemory() {
		refusal := &table.MemoryError{Work: "castling in " + spec.String(), Need: machine.MemoryFor(memory), Limit: c.pool.Memory}
		return nil, &store.LackError{Tables: []store.Spec{spec}, Refusal: refusal}
	}
	release, err := c.pool.Reserve(ctx, memory, 0)
	if err != nil {
		return nil, err
	}
	defer release()
	solver := &castlingSolver{ctx: ctx, metric: key.metric, tables: tables, kept: c.kept, solved: map[castlingKey]*castlingSlice{}}
	solved, err := solver.slice(key)
	if err != nil {
		return nil, err
	}
	// The largest go in first, so they are dropped first: a small one may take many large ones to solve again.
	keys := slices.SortedFunc(maps.Keys(solver.solved), func(a, b castlingKey) int { return solver.solved[b].bytes() - solver.solved[a].bytes() })
	for _, key := range keys {
		if c.slots[key] == nil {
			c.slots[key] = new(store.Slot[castlingSlice])
		}
		c.slots[key].Put(c.cache, solver.solved[key], solver.solved[key].bytes())
	}
	return solved, nil
}

// memory estimates the most that solving the slice takes. Its largest successors have every pawn promoted.
func (key castlingKey) memory() int64 {
	const squares, workingSets, keptPlanes = 64, 8, 16
	cells, promotions := int64(1), int64(1)
	for range key.pieces.Men() {
		cells *= squares
	}
	for _, m := range key.fixed.Men() {
		if m.Right == slice.NoRight {
			cells *= squares
			promotions *= int64(len(chess.Promotions()))
		}
	}
	return 8 * cells * (workingSets*squares + keptPlanes*promotions)
}
