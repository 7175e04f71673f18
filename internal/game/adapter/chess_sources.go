package adapter

import (
	"context"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/outcome"
)

func openChess(stock game.Stock) game.Sources {
	const tableBits = 15
	tables := chesstable.NewLookUp(stock.Shelf, stock.Pool)
	files := &syzygySource{stock: stock, tables: tables}
	return game.Sources{
		LookUps:  []game.Source{game.Over{}, chessLookUp{tables}, files},
		Searches: []game.Source{search.Source{NewSearcher: func() search.Searcher { return chessSearcher{search.NewChess(tableBits)} }}},
		Prover:   sliceProver{proof.New(stock.Pool), tables, files},
		Files:    files,
	}
}

type chessLookUp struct{ tables *chesstable.LookUp }

func (l chessLookUp) Know(ctx context.Context, p game.Position, fifty bool) (game.Answer, error) {
	board := &p.(*chessPosition).board
	if fifty {
		return l.knowUnderFifty(ctx, board)
	}
	return game.FromTable(l.tables.Value(ctx, board, kernel.DTM))
}

// knowUnderFifty takes the result from the distance to zeroing. It adds the distance
// to mate where the mate comes before the clock can run out, so that the rule cannot touch it.
func (l chessLookUp) knowUnderFifty(ctx context.Context, board *chess.Position) (game.Answer, error) {
	left := chess.ClockLimit - board.Clock()
	a, err := game.FromTable(l.tables.Value(ctx, board, kernel.DTZ))
	if plies, _ := a.Value().Plies(); plies > left {
		a.CursedZeroing = a.Value()
		a.Bounds = game.Exactly(outcome.Of(outcome.Draw))
	}
	zeroing := a.Value()
	if _, decided := zeroing.Plies(); decided {
		a, err = game.FromTable(l.tables.Value(ctx, board, kernel.DTM))
		if plies, known := a.Value().Plies(); !known || plies > left {
			a.Bounds = game.Exactly(outcome.Of(zeroing.Result()))
		}
	}
	a.Zeroing = zeroing
	a.Origin = game.Stored
	return a, err
}

// sliceProver proves results from slices, and reads those that a table holds.
type sliceProver struct {
	*proof.Prover
	tables *chesstable.LookUp
	files  *syzygySource
}

func (pr sliceProver) Refusal(p game.Position) game.Limit {
	return pr.Prover.Refusal(&p.(*chessPosition).board)
}

func (pr sliceProver) Cost(p game.Position, results outcome.Range) time.Duration {
	return pr.Prover.Cost(&p.(*chessPosition).board, results)
}

func (pr sliceProver) Prove(ctx context.Context, p game.Position, task game.Task) (game.Proof, error) {
	board := p.(*chessPosition).board
	question := proof.Question{Position: board, Task: task, Tables: pr.tables.Fields(ctx, board.Size(), board.Rules())}
	if pr.files.MostMen() > 0 && board.Size() == chess.Standard() {
		question.Probe = pr.files.results
	}
	a, err := pr.Prover.Prove(ctx, question)
	return game.Proof{Range: a.Range, Limit: a.Limit, Estimate: a.Estimate, Line: each(a.Line, packChess)}, err
}

type chessSearcher struct{ search *search.Chess }

func (pr chessSearcher) Key(plies int) game.Move { return packChess(pr.search.Key(plies)) }

func (pr chessSearcher) Within(effort *search.Effort, p game.Position, plies int) bool {
	return pr.search.Within(effort, p.(*chessPosition).board, plies)
}

// mateSearches holds searches of 24 MB each, whose proofs stay true for the next question.
var mateSearches = sync.Pool{New: func() any { return search.NewChess(20) }}

func proveMate(ctx context.Context, p game.Position, within int) (int, []game.Move, error) {
	finder := mateSearches.Get().(*search.Chess)
	defer mateSearches.Put(finder)
	return search.ShortestMate(ctx, chessSearcher{finder}, p, within)
}

func metricOf(fifty bool) kernel.Metric {
	if fifty {
		return kernel.DTZ
	}
	return kernel.DTM
}
