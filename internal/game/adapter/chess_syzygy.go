package adapter

import (
	"context"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/outcome"
)

// syzygySource answers from Syzygy's files. It lists their folders when it is first asked.
type syzygySource struct {
	stock  game.Stock
	tables *chesstable.LookUp

	listing   sync.Once
	tablebase *syzygy.Tablebase
}

func (s *syzygySource) files() *syzygy.Tablebase {
	s.listing.Do(func() {
		warn := func(fault *table.SyzygyError) { s.stock.Warn(table.Warning{Unusable: fault}) }
		files, faults := syzygy.Find(s.stock.Syzygy, string(s.stock.Shelf.Folder))
		for _, fault := range faults {
			warn(fault)
		}
		s.tablebase = syzygy.New(files, s.stock.Shelf.Cache, warn)
	})
	return s.tablebase
}

func (s *syzygySource) MostMen() int { return s.files().MostMen }

func (s *syzygySource) Close() error {
	if s.tablebase == nil {
		return nil
	}
	return s.tablebase.Close()
}

func (s *syzygySource) Know(ctx context.Context, p game.Position, fifty bool) (game.Answer, error) {
	board := &p.(*chessPosition).board
	a := s.answer(board, fifty, func(r syzygy.Result, d syzygy.Distance) syzygy.Distance { return s.files().Unround(ctx, board, r, d) })
	if !fifty || a.Origin != game.Syzygy || a.Value().Result() == outcome.Draw {
		return a, nil
	}
	// A stored table gives the length of a mate that comes before the clock can run out, and so also settles a distance that is rounded or lacking.
	mate, err := game.FromTable(s.tables.Value(ctx, board, kernel.DTM))
	if plies, isKnown := mate.Value().Plies(); isKnown && board.Clock()+plies <= chess.ClockLimit {
		a.Worst, a.Best = mate.Value(), mate.Value()
	}
	return a, err
}

// results returns those that the files leave possible.
func (s *syzygySource) results(board *chess.Position, fifty bool) outcome.Range {
	if fifty && board.Clock() > 0 {
		return s.answer(board, true, nil).Range()
	}
	r, ok := s.files().Result(board)
	if !ok {
		return outcome.Anything()
	}
	if fifty && r.IsCursed() {
		r = format.Draw
	}
	return outcome.Range{Worst: resultOf(r), Best: resultOf(r)}
}

// resultOf leaves out the 50-move rule.
func resultOf(r syzygy.Result) outcome.Result {
	return [...]outcome.Result{outcome.Loss, outcome.Loss, outcome.Draw, outcome.Win, outcome.Win}[r.Entry()]
}

// countOf returns a distance to zeroing as a value, which is unknown if the files lack it.
func countOf(r syzygy.Result, d syzygy.Distance) outcome.Value {
	switch {
	case d.Least == 0:
		return outcome.Value{}
	case r > format.Draw:
		return outcome.WinIn(d.Least)
	default:
		return outcome.LossIn(d.Least)
	}
}

// answer hands a distance to atEdge, unless that is nil, if its rounding decides the 50-move rule. That may tell the true one.
func (s *syzygySource) answer(board *chess.Position, fifty bool, atEdge func(syzygy.Result, syzygy.Distance) syzygy.Distance) game.Answer {
	if !fifty {
		if r := s.results(board, false).Result(); r != outcome.Unknown {
			return game.Answer{Bounds: game.Exactly(outcome.Of(r)), Origin: game.Syzygy}
		}
		return game.Answer{}
	}
	r, d, ok := s.files().Probe(board)
	if !ok {
		return game.Answer{}
	}
	left := chess.ClockLimit - board.Clock()
	if atEdge != nil && board.Clock() > 0 && d.Least == left && d.Most > left {
		d = atEdge(r, d)
	}
	a, count := game.Answer{Origin: game.Syzygy}, countOf(r, d)
	switch {
	case r == format.Draw || r.IsCursed() || d.Least > left:
		a.Bounds = game.Exactly(outcome.Of(outcome.Draw))
		a.Zeroing = a.Value()
		a.CursedZeroing = count
	case board.Clock() == 0 || game.IsKnown(count) && d.Most <= left:
		a.Bounds = game.Exactly(outcome.Of(resultOf(r)))
		a.Zeroing = count
	default:
		a.Bounds = a.Within(game.OrDraw(resultOf(r)))
		return a
	}
	a.Rounded = d.Least < d.Most
	return a
}

func (s *syzygySource) Count(p game.Position, a *game.Answer) {
	if r, d, ok := s.files().Probe(&p.(*chessPosition).board); ok {
		a.Zeroing = countOf(r, d)
		a.Rounded = d.Least < d.Most
	}
}
