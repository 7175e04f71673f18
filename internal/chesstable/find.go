package chesstable

import (
	"context"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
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
	how := reading{ctx: ctx, tables: t.among(work), metric: t.spec.Metric, threads: work.Threads, isFrugal: true}
	for _, c := range t.chains {
		f := c.newFinder(how, q, found)
		if err := machine.Each(ctx, 1, c.blocks(), func(_, index int) error { return f.searchBlock(c.addressOf(index)) }); err != nil {
			return err
		}
	}
	return nil
}

// finder searches one chain: for its wins and losses, and if it is the table's first, for the draws too.
// It works on whole cells, and the cheapest test comes first, so that it reads only what it must.
type finder struct {
	*chain
	Question
	letters spelling
	views   []view // a position is shown in the first that has the side to move and the men where they are wanted
	found   func(chess.Position, table.Hit) error

	// The depths of the first reader are exact. The second says only what is won, and the third what the defender wins.
	exact, coarse, opposed *cellReader
	readers                []*reader
	winners                *kernel.Winners
	queening               *partReader // of the slice at hand, once it is needed
	// These are cells.
	wanted, legal, defenderWins kernel.Set
}

func (c *chain) newFinder(how reading, q Question, found func(chess.Position, table.Hit) error) *finder {
	f := &finder{
		chain: c, Question: q, letters: c.material.spellingUnder(q.Rules), views: c.newViews(q), found: found, exact: newCellReader(c.Shape, how),
		wanted: make([]uint64, c.Words), legal: make([]uint64, c.Words), defenderWins: make([]uint64, c.Words),
	}
	how.isCoarse = true
	f.coarse = newCellReader(c.Shape, how)
	f.opposed = newCellReader(c.Whole(), how)
	f.readers = []*reader{f.exact.reader, f.coarse.reader, f.opposed.reader}
	f.winners = kernel.NewWinners(c.Shape, how.metric, func(shape *kernel.Shape) kernel.Exits {
		f.readers = append(f.readers, newReader(shape, how))
		return f.readers[len(f.readers)-1]
	})
	return f
}

func (f *finder) searchBlock(at address) error {
	if at.half == kernel.Wins && at.block == 0 {
		forget(f.readers...)
		f.queening = nil
	}
	if !f.wantsDecided(at.half) && !f.wantsDraws(at.half) || f.Underpromotion && !f.promoters(at.slice)[chess.White] {
		return nil
	}
	for _, p := range f.placementsAt(at) {
		if !p.IsValid() || !f.wantViewed(p, at.half) {
			continue
		}
		if err := f.searchCell(p, at.half); err != nil {
			return err
		}
	}
	return nil
}

// wantsDraws holds for the halves that have each of the table's draws once.
func (f *finder) wantsDraws(h kernel.Half) bool {
	return f.Wants(outcome.Draw) && f.chain == f.table.chains[0] && (h == kernel.Wins || !f.material.isEven())
}

// wantsDecided reports whether a half's own wins or losses are wanted.
func (f *finder) wantsDecided(h kernel.Half) bool {
	return f.Wants([...]outcome.Result{kernel.Wins: outcome.Win, kernel.Losses: outcome.Loss}[h])
}

// searchCell narrows f.wanted down, and reports what is left.
func (f *finder) searchCell(p *kernel.Placement, h kernel.Half) error {
	f.fillStored(f.legal, p, h)
	f.wanted.And(f.legal)
	for _, narrow := range [...]func(*kernel.Placement, kernel.Half) error{f.keepValues, f.keepZugzwangs, f.keepByMoves, f.dropQueening, f.report} {
		if f.wanted.IsEmpty() {
			return nil
		}
		if err := narrow(p, h); err != nil {
			return err
		}
	}
	return nil
}

// keepValues leaves the cell's depths in f.exact.
func (f *finder) keepValues(p *kernel.Placement, h kernel.Half) error {
	err := f.exact.loadRuled(f.chain, p, h)
	wantsDraws := f.wantsDraws(h)
	if err == nil && wantsDraws {
		err = f.findDefenderWins(p, h)
	}
	depths, metric := &f.exact.depths, f.exact.metric
	tooShort, longest := metric.Deepest(f.LeastPlies-1, h), metric.Deepest(f.MostPlies, h)
	if !f.wantsDecided(h) {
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
func (f *finder) findDefenderWins(p *kernel.Placement, h kernel.Half) error {
	clear(f.defenderWins)
	if err := f.opposed.load(new(swapped(f.Geometry, *p)), h^1); err != nil {
		return err
	}
	mirror := f.Image[kernel.MirrorRanks]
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
func swapped(g *kernel.Geometry, p kernel.Placement) kernel.Placement {
	for i, m := range p.Men() {
		p.List[i].Piece = m.Piece.Role().Of(m.Piece.Color().Other())
	}
	return imaged(p, g.Image[kernel.MirrorRanks])
}

// keepZugzwangs keeps the losses that the attacker would not win with the move. It leaves in f.defenderWins those that the attacker would lose.
func (f *finder) keepZugzwangs(p *kernel.Placement, _ kernel.Half) error {
	if !f.Zugzwang {
		return nil
	}
	if err := f.coarse.load(p, kernel.Wins); err != nil {
		return err
	}
	f.FillLegal(f.legal, p, kernel.Wins)
	for i := range f.wanted {
		f.wanted[i] &= f.legal[i] &^ f.coarse.depths.Nonzero(i)
	}
	if f.wanted.IsEmpty() {
		return nil
	}
	return f.findDefenderWins(p, kernel.Wins)
}

// keepByMoves keeps the wins whose winning moves are as wanted.
func (f *finder) keepByMoves(p *kernel.Placement, _ kernel.Half) error {
	if !f.OnlyMove && !f.Underpromotion {
		return nil
	}
	err := f.winners.CountPawns(p)
	if f.Underpromotion {
		f.wanted.And(f.winners.ByUnderPromotion)
	}
	if err != nil || !f.OnlyMove {
		return err
	}
	dropDuals := func() (isSettled bool) {
		f.wanted.AndNot(f.winners.Twice)
		return f.wanted.IsEmpty()
	}
	err = f.winners.CountRest(p, dropDuals)
	dropDuals()
	return err
}

// dropQueening drops the positions that the attacker wins without an under-promotion in this slice.
func (f *finder) dropQueening(p *kernel.Placement, _ kernel.Half) error {
	if !f.Underpromotion {
		return nil
	}
	men, pieces := split(*p, kernel.Man.IsFixed)
	if f.queening == nil {
		solved, err := f.solveQueening(men)
		if err != nil {
			return err
		}
		f.queening = &partReader{part: solved, cache: f.table.cache}
	}
	b, first, err := f.queening.find(&pieces)
	for word := 0; word < f.Words && err == nil; word++ {
		for rest := f.wanted[word]; rest != 0; rest &= rest - 1 {
			if d := b.Depth(first+word, rest&-rest); d > 0 && (f.exact.metric == kernel.DTM || d <= kernel.Wins.Limit()) {
				f.wanted[word] &^= rest & -rest
			}
		}
	}
	return err
}

func (f *finder) solveQueening(men sliceMen) (*part, error) {
	s := f.coarse.newSolver(f.table, kernel.Config{Shape: f.Shape, Pieces: men.axes(), QueensOnly: true}, onlyTables)
	defer s.release()
	return s.solvePart(kernel.Wins, func() error { return s.kernel.Solve(f.coarse.ctx, men.fixed, s.Depths) })
}

func (f *finder) report(p *kernel.Placement, h kernel.Half) error {
	for word, rest := range f.wanted {
		for ; rest != 0; rest &= rest - 1 {
			kings := [2]kernel.Spot{f.Anchors[word/f.LaneWords], f.LaneSpot(word, rest)}
			d, _ := f.exact.depths.Words[word].Next(rest, f.exact.depths.Bits)
			hit := table.Hit{Value: f.exact.metric.Value(d, h)}
			if f.Zugzwang {
				hit.OtherResult = [...]outcome.Result{outcome.Draw, outcome.Loss}[one(f.defenderWins[word]&rest&-rest != 0)]
			}
			own := f.orderOf(p, kings, kernel.Identity)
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
