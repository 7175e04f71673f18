package chesstable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Question is a search of a chess table.
type Question struct {
	*table.Search
	// Rules give the letters of the stands, and of the positions that are found.
	Rules  chess.Rules
	Stands []Stand
	// Swap is set for the table with the colours exchanged.
	Swap bool
}

// Find gives found one of each set of mirror images that a question wants, always in the same order. It stops at found's first error.
// Where both sides have the same men, exchanging the colours is a mirror too.
func (t *Table) Find(ctx context.Context, work store.Work, q Question, found func(chess.Position, table.Hit) error) error {
	for i, c := range t.chains {
		f := c.newFinder(reading{ctx: ctx, tables: t.among(work), metric: t.spec.Metric, threads: work.Threads}, q, chess.Color(i^one(q.Swap)))
		f.found = found
		for index := range c.blocks() {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := f.searchBlock(c.addressOf(index)); err != nil {
				return err
			}
		}
	}
	return nil
}

// finder searches one chain: for its wins and losses, and if it is the table's first, for the draws too.
// It works on whole cells, and the cheapest test comes first, so that it reads only what it must.
type finder struct {
	*chain
	Question
	*viewer
	found func(chess.Position, table.Hit) error

	// The depths of the first reader are exact. The second says only what is won, and the third what the defender wins.
	exact, coarse, opposed *cellReader
	readers                []*reader
	winners                *slice.Winners
	// These are cells.
	wanted, legal, defenderWins []uint64
}

func (c *chain) newFinder(how reading, q Question, attacker chess.Color) *finder {
	f := &finder{
		chain: c, Question: q, viewer: c.newViewer(q, attacker), exact: newCellReader(c.Shape, how),
		wanted: make([]uint64, c.Words), legal: make([]uint64, c.Words), defenderWins: make([]uint64, c.Words),
	}
	how.isCoarse = true
	f.coarse = newCellReader(c.Shape, how)
	f.opposed = newCellReader(c.Whole(), how)
	f.readers = []*reader{f.exact.reader, f.coarse.reader, f.opposed.reader}
	f.winners = slice.NewWinners(c.Shape, how.metric, func(shape *slice.Shape) slice.Exits {
		f.readers = append(f.readers, newReader(shape, how))
		return f.readers[len(f.readers)-1]
	})
	return f
}

func (f *finder) searchBlock(at address) error {
	if at.half == slice.Wins && at.block == 0 {
		forget(f.readers...)
	}
	if !f.Wants([...]outcome.Result{outcome.Win, outcome.Loss}[at.half]) && !f.wantsDraws(at.half) {
		return nil
	}
	for _, p := range f.placementsAt(at) {
		if !p.IsSound() || f.Underpromotion && !f.promoters(at.slice)[chess.White] || !f.fillViewed(f.wanted, p, at.half) {
			continue
		}
		if err := f.searchCell(p, at.half); err != nil {
			return err
		}
	}
	return nil
}

// wantsDraws holds for the halves that have each of the table's draws once.
func (f *finder) wantsDraws(h slice.Half) bool {
	return f.Wants(outcome.Draw) && f.chain == f.table.chains[0] && (h == slice.Wins || !f.material.isEven())
}

func isEmpty(cell []uint64) bool { return slice.Set(cell).IsEmpty() }

// searchCell narrows f.wanted down, and reports what is left.
func (f *finder) searchCell(p *slice.Placement, h slice.Half) error {
	f.fillStored(f.legal, p, h)
	bitvec.And(f.wanted, f.legal)
	for _, narrow := range [...]func(*slice.Placement, slice.Half) error{f.keepValues, f.keepZugzwangs, f.keepByMoves, f.report} {
		if isEmpty(f.wanted) {
			return nil
		}
		if err := narrow(p, h); err != nil {
			return err
		}
	}
	return nil
}

// keepValues leaves the cell's depths in f.exact.
func (f *finder) keepValues(p *slice.Placement, h slice.Half) error {
	err := f.exact.loadRuled(f.chain, p, h)
	wantsDraws := f.wantsDraws(h)
	if err == nil && wantsDraws {
		err = f.findDefenderWins(p, h)
	}
	depths, metric := &f.exact.depths, f.exact.metric
	tooShort, longest := metric.Deepest(f.LeastPlies-1, h), metric.Deepest(f.MostPlies, h)
	if !f.Wants([...]outcome.Result{outcome.Win, outcome.Loss}[h]) {
		longest = 0
	}
	for i := range f.wanted {
		kept := depths.Above(i, tooShort) &^ depths.Above(i, longest)
		if wantsDraws {
			kept |= ^(depths.Nonzero(i) | f.defenderWins[i])
		}
		f.wanted[i] &= kept
	}
	return err
}

// findDefenderWins reads the other chain, in which the two kings have changed places.
func (f *finder) findDefenderWins(p *slice.Placement, h slice.Half) error {
	clear(f.defenderWins)
	if err := f.opposed.load(new(swapped(f.Geometry, *p)), h^1); err != nil {
		return err
	}
	mirror := f.Image[slice.MirrorRanks]
	for i := range f.opposed.depths.Words {
		word, bit := f.Place(mirror[i/f.LaneWords])
		for rest := f.opposed.depths.Nonzero(i) & f.Board[i%f.LaneWords]; rest != 0; rest &= rest - 1 {
			if a := f.AnchorAt[mirror[f.LaneSpot(i, rest)]]; a >= 0 {
				f.Lane(f.defenderWins, a)[word] |= bit
			}
		}
	}
	return nil
}

// swapped returns a placement as the other side's chain has it.
func swapped(g *slice.Geometry, p slice.Placement) slice.Placement {
	for i, m := range p.Men() {
		p.List[i].Piece = m.Piece.Role().Of(m.Piece.Color().Other())
	}
	return imaged(p, g.Image[slice.MirrorRanks])
}

// keepZugzwangs keeps the losses that the attacker would not win with the move. It leaves in f.defenderWins those that the attacker would lose.
func (f *finder) keepZugzwangs(p *slice.Placement, _ slice.Half) error {
	if !f.Zugzwang {
		return nil
	}
	if err := f.coarse.load(p, slice.Wins); err != nil {
		return err
	}
	f.FillLegal(f.legal, p, slice.Wins)
	for i := range f.wanted {
		f.wanted[i] &= f.legal[i] &^ f.coarse.depths.Nonzero(i)
	}
	if isEmpty(f.wanted) {
		return nil
	}
	return f.findDefenderWins(p, slice.Wins)
}

// keepByMoves keeps the wins whose winning moves are as wanted.
func (f *finder) keepByMoves(p *slice.Placement, _ slice.Half) error {
	if !f.OnlyMove && !f.Underpromotion {
		return nil
	}
	err := f.winners.CountPawns(p)
	if f.Underpromotion {
		bitvec.And(f.wanted, f.winners.Lesser)
		bitvec.AndNot(f.wanted, f.winners.Plain)
	}
	if err != nil || !f.OnlyMove {
		return err
	}
	dropDuals := func() (isSettled bool) {
		bitvec.AndNot(f.wanted, f.winners.Twice)
		return isEmpty(f.wanted)
	}
	err = f.winners.CountRest(p, dropDuals)
	dropDuals()
	return err
}

func (f *finder) report(p *slice.Placement, h slice.Half) error {
	for word, rest := range f.wanted {
		for ; rest != 0; rest &= rest - 1 {
			kings := [2]slice.Spot{f.Anchors[word/f.LaneWords], f.LaneSpot(word, rest)}
			d, _ := f.exact.depths.Words[word].Next(rest, f.exact.depths.Bits)
			hit := table.Hit{Value: f.exact.metric.Value(d, h)}
			if f.Zugzwang {
				hit.OtherResult = [...]outcome.Result{outcome.Draw, outcome.Loss}[one(f.defenderWins[word]&rest&-rest != 0)]
			}
			own := f.orderOf(p, kings, slice.Identity)
			if !f.Admits(hit.Value) || f.comesBefore(p, kings, own) || hit.OtherResult == outcome.Loss && f.isListedOtherwise(p, kings, own) {
				continue
			}
			if err := f.found(f.show(p, kings, h, word, rest&-rest), hit); err != nil {
				return err
			}
		}
	}
	return nil
}

// isListedOtherwise is for a placement that is lost for whoever moves. That is listed once, unless the search tells its two positions apart.
func (f *finder) isListedOtherwise(p *slice.Placement, kings [2]slice.Spot, own order) bool {
	switch {
	case f.TellsTurnsApart():
		return false
	case !f.material.isEven():
		return f.chain != f.table.chains[0]
	default:
		mirror := f.Image[slice.MirrorRanks]
		return f.comesBefore(new(swapped(f.Geometry, *p)), [2]slice.Spot{mirror[kings[chess.Black]], mirror[kings[chess.White]]}, own)
	}
}

// order is a position's slice, anchor, cell and defender's king. The first two are negative where the chain has no such place.
type order [4]int

func (l *layout) orderOf(p *slice.Placement, kings [2]slice.Spot, sym slice.Symmetry) order {
	image := l.Image[sym]
	anchor := int(l.AnchorAt[image[kings[chess.White]]])
	if anchor < 0 {
		return order{-1, -1}
	}
	sorted := imaged(*p, image)
	return order{l.sliceNumber(&sorted), anchor, l.axes.number(sorted.List[:len(l.axes.pieces)]), int(image[kings[chess.Black]])}
}

// comesBefore reports whether the chain has a mirror image of a position before some place.
func (l *layout) comesBefore(p *slice.Placement, kings [2]slice.Spot, place order) bool {
	for sym := range l.mirrors() {
		if other := l.orderOf(p, kings, sym); other[0] >= 0 && slices.Compare(other[:], place[:]) < 0 {
			return true
		}
	}
	return false
}

// mirrors returns how many symmetries, from the first, keep a position's value.
func (l *layout) mirrors() slice.Symmetry {
	if l.IsCorner {
		return slice.Symmetry(len(l.Image))
	}
	return slice.MirrorFiles + 1
}
