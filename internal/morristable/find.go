package morristable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// Question is a search of a Morris table. Zugzwangs need the moving phase.
type Question struct {
	*table.Search
	// Stands is the points on which White and Black must have stones.
	Stands [2]morris.Stones
	// Swap is as for Census.
	Swap bool
}

// Find gives found one of each set of mirror images that a question wants, always in the same order. It stops at found's first error.
// Where both sides have the same forces, exchanging the colours is a mirror too.
func (t *Table) Find(ctx context.Context, work store.Work, q Question, found func(morris.Position, table.Hit) error) error {
	for _, s := range t.sectors {
		turns := slices.DeleteFunc(s.turns(q.Swap), func(turn morris.Color) bool { return q.SkipsTurn[turn] })
		f := &sectorFinder{s, q, t.workerFor(work), turns, found}
		if err := f.search(ctx); err != nil {
			return err
		}
	}
	return nil
}

// sectorFinder searches one sector.
type sectorFinder struct {
	*sector
	Question
	worker
	turns []morris.Color // as which the mover may be shown
	found func(morris.Position, table.Hit) error
}

func (f *sectorFinder) search(ctx context.Context) error {
	if len(f.turns) == 0 {
		return nil
	}
	var arena machine.Arena
	defer arena.Release()
	of, searchRow := f.Sector, f.searchRow
	// The move scores of the mirrored sector have the layout of this one's file, so a row of both has the same placements.
	if f.Zugzwang {
		of = f.afterQuiet()
		searchRow = f.zugzwangsOf(&rowReader{sector: f.sector})
	}
	w, err := f.findMoveScores(ctx, of, &arena)
	if err != nil {
		return err
	}
	var sets []morris.Stones
	return machine.Each(ctx, 1, w.rows(), func(_, row int) error {
		sets = w.others.rows[row].unpackAll(sets, w.sets())
		return searchRow(w, row, sets)
	})
}

func (f *sectorFinder) searchRow(w *moveScores, row int, others []morris.Stones) error {
	mover := w.others.stones(row)
	moverImages, pr := imagesOf(mover), prober{tables: f.tables}
	for column, score := range w.row(row)[:w.columns] {
		value := valueOf(entryBefore[score])
		if !f.Admits(value) {
			continue
		}
		p, ok := f.show(&moverImages, others[column], false)
		if !ok {
			continue
		}
		if f.OnlyMove {
			isOnly, err := pr.winsOnce(p)
			if err != nil {
				return err
			}
			if !isOnly {
				continue
			}
		}
		if err := f.found(p, table.Hit{Value: value}); err != nil {
			return err
		}
	}
	return nil
}

// winsOnce reports whether just one move of a position wins.
func (pr *prober) winsOnce(p morris.Position) (bool, error) {
	wins := 0
	for _, m := range p.AppendMoves(make([]morris.Move, 0, usualMoves)) {
		after, _, err := pr.stored(p.After(m))
		if scoreAfter[after] > drawScore {
			wins++
		}
		if err != nil || wins > 1 {
			return false, err
		}
	}
	return wins == 1, nil
}

// zugzwangsOf returns the search of a row for the losses that the other side would not win with the move.
func (f *sectorFinder) zugzwangsOf(r *rowReader) func(*moveScores, int, []morris.Stones) error {
	return func(w *moveScores, row int, movers []morris.Stones) error {
		lost, err := r.losses(row)
		waiter := imagesOf(w.others.stones(row))
		for column, e := range lost.all {
			hit := table.Hit{Value: valueOf(e), OtherResult: valueOf(entryBefore[w.row(row)[column]]).Result()}
			if err != nil || hit.OtherResult == outcome.Win || !f.Admits(hit.Value) {
				continue
			}
			p, ok := f.show(&waiter, movers[column], true)
			if ok && (hit.OtherResult == outcome.Draw || !f.isListedOtherwise(movers[column], waiter[0])) {
				err = f.found(p, hit)
			}
		}
		return err
	}
}

// isListedOtherwise reports whether a placement that is lost for whoever moves is listed with the other side to move. It counts once, unless the question tells the two apart.
func (f *sectorFinder) isListedOtherwise(mover, other morris.Stones) bool {
	switch {
	case f.TellsTurnsApart():
		return false
	case f.afterQuiet() != f.Sector:
		return f.sector != f.table.sectors[0]
	default:
		return leastImage(other, mover) < leastImage(mover, other)
	}
}

func leastImage(first, second morris.Stones) uint64 {
	firsts, seconds := imagesOf(first), imagesOf(second)
	least := ^uint64(0)
	for sym := range firsts {
		least = min(least, uint64(firsts[sym])<<morris.PointCount|uint64(seconds[sym]))
	}
	return least
}

// show returns the first image of a position that has the stones where they are wanted. It has none for
// a column that mirrors an earlier one of its row. The row's stones are the mover's, unless isRowWaiting is set.
func (f *sectorFinder) show(row *images, column morris.Stones, isRowWaiting bool) (p morris.Position, ok bool) {
	columns := imagesOf(column)
	if hasLesserTwin(&columns, row) {
		return p, false
	}
	movers, others := row, &columns
	if isRowWaiting {
		movers, others = others, movers
	}
	for _, turn := range f.turns {
		for sym := range movers {
			if f.Stands[turn]&^movers[sym] == 0 && f.Stands[turn.Other()]&^others[sym] == 0 {
				return f.position(movers[sym], others[sym], turn), true
			}
		}
	}
	return p, false
}

// hasLesserTwin reports whether a row whose own stones are symmetric has a position in an earlier column too.
func hasLesserTwin(column, row *images) bool {
	for sym, image := range column {
		if row[sym] == row[0] && image < column[0] {
			return true
		}
	}
	return false
}
