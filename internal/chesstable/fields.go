package chesstable

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Fields reads whole slices and single positions from the tables of mates on a shelf, for one proof. It is safe for concurrent use.
type Fields struct {
	reading
	lookUp *LookUp
	// rules is those of the proof, and geometry has their canonical form.
	rules     chess.Rules
	canonical canonicalRules
	geometry  *kernel.Geometry
	// isStored has the first answer about each material, so that a proof sees no table come or go.
	isStored sync.Map
	// The exact readers tell the depths apart.
	coarse, exact sync.Pool
}

// Fields returns the stored slices of one board.
func (l *LookUp) Fields(ctx context.Context, size chess.Size, rules chess.Rules) *Fields {
	d := canonicalRulesOf(rules, append(rules.Defined(), chess.Pawn))
	return &Fields{reading: reading{ctx: ctx, tables: l.table, metric: kernel.DTM, threads: 1}, lookUp: l, rules: rules, canonical: d, geometry: kernel.GeometryOf(size, d.rules)}
}

// Value returns the value of a position whose table is stored.
func (fs *Fields) Value(p *chess.Position) (outcome.Value, error) {
	return fs.lookUp.Value(fs.ctx, p, fs.metric)
}

// placementOf returns a field's men, the pieces first.
func (fs *Fields) placementOf(f *kernel.Field) (p kernel.Placement) {
	for _, piece := range f.Pieces {
		p = p.With(kernel.Man{Piece: fs.canonical.piece(fs.rules, piece)})
	}
	for _, m := range f.Fixed {
		m.Piece = fs.canonical.piece(fs.rules, m.Piece)
		p = p.With(m)
	}
	return p
}

// Holds reports whether a field's table is stored.
func (fs *Fields) Holds(f *kernel.Field) bool {
	men := 2 + len(f.Pieces) + len(f.Fixed)
	if men == 2 || men > kernel.MaxMen {
		return false
	}
	return fs.canRead(materialOf(new(fs.placementOf(f)), fs.geometry).canonical())
}

// canRead reports whether a table is stored, with all from which it derives values.
func (fs *Fields) canRead(material Material) bool {
	known, ok := fs.isStored.Load(material)
	if !ok {
		// A damaged table is left for Read to report.
		t, err := fs.tables(Spec{material, fs.metric})
		isReadable := !errors.As(err, new(*store.LackError))
		if err == nil && !t.isWhole() {
			isReadable = !slices.ContainsFunc(material.successors(), func(m Material) bool { return !fs.canRead(m) })
		}
		known, _ = fs.isStored.LoadOrStore(material, isReadable)
	}
	return known.(bool)
}

// Read sets won to the positions of a stored field in which the attacker mates within some plies, or with 0 at all, and
// to any illegal ones. It calls check now and then, and stops at its error.
func (fs *Fields) Read(f *kernel.Field, mover chess.Color, plies int, won kernel.Set, check func() error) error {
	shape, how, readers := fs.geometry.Whole(), fs.reading, &fs.exact
	if plies == 0 {
		how.isCoarse = true
		readers = &fs.coarse
	}
	r, _ := readers.Get().(*cellReader)
	if r == nil {
		r = newCellReader(shape, how)
	}
	deepest := fs.metric.Deepest(cmp.Or(plies, math.MaxInt), kernel.Half(mover))
	index := shape.FieldIndex(len(f.Pieces))
	clear(won)
	p := fs.placementOf(f)
	for more := true; more; more = advance(p.Men()[:len(f.Pieces)], shape.Spots) {
		if !p.IsValid() {
			continue
		}
		if err := errors.Join(check(), r.load(&p, kernel.Half(mover))); err != nil {
			return err
		}
		cell := won[index.CellOf(&p)*shape.Words:]
		for i := range r.depths.Words {
			cell[i] = r.depths.Nonzero(i) &^ r.depths.Above(i, deepest)
		}
	}
	forget(r.reader)
	readers.Put(r)
	return nil
}

// advance steps some men on to their next placement, and returns false after the last.
func advance(men []kernel.Man, spots int) bool {
	for i := len(men) - 1; i >= 0; i-- {
		men[i].At++
		if int(men[i].At) < spots {
			return true
		}
		men[i].At = 0
	}
	return false
}
