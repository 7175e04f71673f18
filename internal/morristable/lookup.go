package morristable

import (
	"errors"

	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// LookUp returns the value of a valid position for the side to move, which must
// have three stones or more. If a table is missing, the error is a *store.LackError.
func LookUp(shelf *store.Shelf, p morris.Position) (outcome.Value, error) {
	pr := prober{tables: func(spec store.Spec) (store.Contents, error) {
		contents, err := shelf.Get(spec)
		if errors.Is(err, store.ErrMissing) {
			return nil, &store.LackError{Tables: []store.Spec{spec}}
		}
		return contents, err
	}}
	e, err := pr.entry(p)
	return valueOf(e), err
}

// prober finds the entries of single positions. It serves one thread.
type prober struct {
	tables finder
	recent [2]*sector // a position's moves lead to at most two
}

// usualMoves is room for the moves of most positions.
const usualMoves = 64

// stored returns what a file has for a position, and whether that is all there is to know.
func (pr *prober) stored(p morris.Position) (e entry, isFinal bool, err error) {
	if p.Side(p.Turn()).Total() < morris.MinStones {
		return entryFor[noMove], true, nil
	}
	s, err := pr.sector(SectorOf(p))
	if err != nil {
		return 0, false, err
	}
	mover := imagesOf(p.Side(p.Turn()).Board)
	e, err = s.entryAt(s.locate(&mover, p.Side(p.Turn().Other()).Board))
	return e, e != 0 || s.table.hasWins(), err
}

func (pr *prober) sector(want Sector) (_ *sector, err error) {
	recent := &pr.recent[want.Mover.Board%2]
	if *recent == nil || (*recent).Sector != want {
		*recent, err = pr.tables.find(want)
	}
	return *recent, err
}

func (pr *prober) entry(p morris.Position) (entry, error) {
	e, isFinal, err := pr.stored(p)
	if isFinal || err != nil {
		return e, err
	}
	return pr.win(p)
}

// win returns the entry of a position's quickest move to a loss, or 0 if it has none.
func (pr *prober) win(p morris.Position) (entry, error) {
	own, other := p.Side(p.Turn()).Board, imagesOf(p.Side(p.Turn().Other()).Board)
	sectors := [2]Sector{SectorOf(p).afterQuiet(), SectorOf(p).afterCapture()}
	moves := p.AppendMoves(make([]morris.Move, 0, usualMoves))
	// All places are found before any is read, so that the cache misses of each kind overlap.
	type place struct {
		*sector
		row, column int
	}
	places := make([]place, 0, usualMoves)
	for _, m := range moves {
		kind, victim := 0, m.Take.Stones()
		if victim != 0 {
			kind = 1
		}
		if sectors[kind].Mover.total() < morris.MinStones {
			return entryFor[winNow], nil
		}
		s, err := pr.sector(sectors[kind])
		if err != nil {
			return 0, err
		}
		class := s.others.of(own ^ m.From.Stones() ^ m.To.Stones())
		left := other[class.symmetry()]
		if victim != 0 {
			left ^= turned(victim, class.symmetry())
		}
		places = append(places, place{s, class.row(), s.columnOf(class.row(), left)})
	}
	best := drawScore
	for _, at := range places {
		after, err := at.entryAt(at.row, at.column)
		if err != nil {
			return 0, err
		}
		best = max(best, scoreAfter[after])
	}
	return entryFor[best], nil
}

// byMoves works out a position's entry from those of the positions that its moves lead to.
func (pr *prober) byMoves(p morris.Position) (entry, error) {
	moves, best := p.Moves(), noMove
	// What the files hold settles a win, which spares the search of the rest.
	for _, m := range moves {
		after, _, err := pr.stored(p.After(m))
		if err != nil {
			return 0, err
		}
		best = max(best, scoreAfter[after])
	}
	if best != drawScore {
		return entryFor[best], nil
	}
	best = noMove
	for _, m := range moves {
		after, err := pr.entry(p.After(m))
		if after == 0 || err != nil {
			return 0, err
		}
		best = max(best, scoreAfter[after])
	}
	return entryFor[best], nil
}
