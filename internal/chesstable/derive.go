package chesstable

import (
	"cmp"
	"slices"
	"sync"
	"weak"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// A file holds one half of each slice. Where the other is wanted in bulk, the kernel derives it, a part at a time.
// A part is a slice in which any still piece of the side not to move, such as one that has just promoted,
// is fixed like a pawn: a promotion needs only those few positions of the table that it leads to.

// sliceMen is the men that a slice's positions share.
type sliceMen struct {
	pieces kernel.Placement // on spot 0
	fixed  kernel.Placement
}

// split returns the slice of a sorted placement, and the pieces in the order of that slice's axes.
func split(sorted kernel.Placement, isFixed func(kernel.Man) bool) (men sliceMen, pieces kernel.Placement) {
	for _, m := range sorted.Men() {
		if isFixed(m) {
			men.fixed = men.fixed.With(m)
		} else {
			men.pieces = men.pieces.With(kernel.Man{Piece: m.Piece})
			pieces = pieces.With(m)
		}
	}
	return men, pieces
}

func (men *sliceMen) axes() (pieces []chess.Piece) {
	for _, m := range men.pieces.Men() {
		pieces = append(pieces, m.Piece)
	}
	return pieces
}

// partKey names a part of a chain.
type partKey struct {
	sliceMen
	shape    *kernel.Shape
	half     kernel.Half
	isCoarse bool
}

// derivation holds a part once it is derived. One thread derives it, and the others wait.
type derivation struct {
	mutex sync.Mutex
	kept  store.Slot[part]
	inUse weak.Pointer[part] // finds a part that the cache has no room for, while a reader holds it
}

// viewDerived is view for a half that is left out, given the symmetry under which the other is stored.
func (r *reader) viewDerived(c *chain, p *kernel.Placement, h kernel.Half, sym kernel.Symmetry) (view cellView, err error) {
	staysPut := func(m kernel.Man) bool { return m.IsFixed() || m.IsStill && m.Piece.Color() != h.Mover() }
	shape := c.Shape
	switch {
	case !slices.ContainsFunc(p.Men(), staysPut):
	case h == kernel.Losses && r.narrow != nil:
		shape = r.narrow
		sym = kernel.Identity
	case c.IsCorner:
		shape = c.Whole()
		sym = kernel.Identity
	}
	men, pieces := split(imaged(*p, c.Image[sym]), staysPut)
	key := partKey{men, shape, h, r.isCoarse}
	reader := r.parts[key]
	if reader == nil {
		found, err := r.fetch(c, key)
		if err != nil {
			return view, err
		}
		reader = &partReader{part: found, cache: c.table.cache}
		r.parts[key] = reader
	}
	b, first, err := reader.find(&pieces)
	return cellView{b, shape, first, sym}, err
}

// fetch returns a part from the cache, or else derives it.
func (r *reader) fetch(c *chain, key partKey) (*part, error) {
	known, _ := c.derived.LoadOrStore(key, new(derivation))
	place := known.(*derivation)
	place.mutex.Lock()
	defer place.mutex.Unlock()
	if found := cmp.Or(place.kept.Get(), place.inUse.Value()); found != nil {
		return found, nil
	}
	found, err := r.derive(c.table, key)
	if err != nil {
		return nil, err
	}
	if found.journal == nil {
		place.kept.Put(c.table.cache, found, found.whole.Bytes())
	}
	place.inUse = weak.Make(found)
	return found, nil
}

// deriverKey names the solver of the parts that have the same pieces.
type deriverKey struct {
	shape  *kernel.Shape
	pieces kernel.Placement
}

func (r *reader) derive(t *Table, key partKey) (*part, error) {
	kind := deriverKey{key.shape, key.pieces}
	s := r.derivers[kind]
	delete(r.derivers, kind)
	if s == nil {
		s = r.newSolver(t, kernel.Config{Shape: kind.shape, Pieces: key.axes()}, onlyTables)
	}
	// Small parts come by the thousand, and a new kernel would cost more than its work. Its sets are on the heap.
	isKept := !s.spills && machine.FitsHeap(8*s.kernel.Cells*kind.shape.Words)
	if !isKept {
		defer s.release()
	}
	derived, err := s.solvePart(key.half, func() error { return s.kernel.Derive(r.ctx, key.fixed, key.half, s.Depths) })
	if isKept && err == nil {
		forget(s.readers...)
		r.derivers[kind] = s
	}
	return derived, err
}
