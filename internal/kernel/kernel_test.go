package kernel_test

import (
	"errors"
	"math/bits"
	"testing"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/outcome"
)

// valuer is exits that ask about one position at a time, for its distance to mate.
type valuer struct {
	*kernel.Shape
	value func(chess.Position) outcome.Value
}

func (v valuer) Read(into *kernel.CellDepths, p *kernel.Placement, h kernel.Half) error {
	into.Widen(kernel.MaxDepthBits - 1)
	eachPosition(v.Shape, p, h, func(board chess.Position, word int, bit uint64) {
		d := depthOf(v.value(board), h)
		for j := range into.Bits {
			into.Words[word].Depth[j] |= bit * uint64(d>>j&1)
		}
	})
	return nil
}

func eachPosition(shape *kernel.Shape, p *kernel.Placement, h kernel.Half, visit func(board chess.Position, word int, bit uint64)) {
	legal := make([]uint64, shape.Words)
	shape.FillLegal(legal, p, h)
	for word, rest := range legal {
		for ; rest != 0; rest &= rest - 1 {
			visit(shape.Position(p, shape.Anchors[word/shape.LaneWords], shape.LaneSpot(word, rest), h), word, rest&-rest)
		}
	}
}

// depthOf returns the depth that a value has in a half.
func depthOf(value outcome.Value, h kernel.Half) kernel.Depth {
	plies, _ := value.Plies()
	if value.Result() != [...]outcome.Result{kernel.Wins: outcome.Win, kernel.Losses: outcome.Loss}[h] {
		return 0
	}
	return kernel.Depth(plies/2 + 1)
}

func newKernel(exits valuer, pieces ...chess.Piece) *kernel.Kernel {
	return kernel.New(kernel.Config{Shape: exits.Shape, Pieces: pieces, Threads: 1, NewExits: func() kernel.Exits { return exits }})
}

// solved solves a slice of one white piece, with the naive solver for its exits, and visits each of its positions.
func solved(t *testing.T, exits valuer, piece chess.Piece, fixed kernel.Placement, visit func(chess.Position, kernel.Half, kernel.Depth)) {
	t.Helper()
	k := newKernel(exits, piece)
	defer k.Release()
	planes := k.NewPlanes()
	if err := errors.Join(planes.Clear(kernel.Halves{true, true}), k.Solve(t.Context(), fixed, planes)); err != nil {
		t.Fatal(err)
	}
	for at := range kernel.Spot(exits.Spots) {
		p := kernel.Placement{}.With(kernel.Man{Piece: piece, At: at})
		for _, m := range fixed.Men() {
			p = p.With(m)
		}
		for _, h := range []kernel.Half{kernel.Wins, kernel.Losses} {
			eachPosition(exits.Shape, &p, h, func(board chess.Position, word int, bit uint64) {
				var d kernel.Depth
				for j, set := range planes.Sets(h) {
					d |= kernel.Depth(bits.OnesCount64(set[k.CellOf(&p)*exits.Words+word]&bit)) << j
				}
				visit(board, h, d)
			})
		}
	}
}

func TestOneSliceIsSolvedFromItsExitsAlone(t *testing.T) {
	t.Parallel()
	var oracle naive.Chess
	exits := valuer{kernel.GeometryOf(chess.Size{Files: 4, Ranks: 4}, chess.Rules{}).Whole(), oracle.Value}
	pawn := kernel.Placement{}.With(kernel.Man{Piece: chess.Pawn.Of(chess.Black), At: exits.SpotAt(1, 1)})
	decided := 0
	solved(t, exits, chess.Rook.Of(chess.White), pawn, func(board chess.Position, h kernel.Half, got kernel.Depth) {
		if want := depthOf(oracle.Value(board), h); got != want {
			t.Fatalf("%s: got depth %d, want %d", board, got, want)
		}
		decided += min(int(got), 1)
	})
	if decided == 0 {
		t.Error("no position is won")
	}
}

// A wrong value for a double step seldom shows in a table, since another move is as good. So this asks for each one.
func TestDoubleStepsHeedEnPassant(t *testing.T) {
	t.Parallel()
	solver, err := verdict.Open(verdict.WithTables(t.TempDir()), verdict.WithBudget(time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = solver.Close() }()
	shape := kernel.GeometryOf(chess.Size{Files: 3, Ranks: 6}, chess.Rules{}).Whole()
	exits := valuer{shape, func(board chess.Position) outcome.Value {
		a, err := solver.Solve(t.Context(), verdict.FromChess(board), verdict.Query{Brief: true})
		if err != nil {
			t.Fatal(err)
		}
		return a.Value
	}}
	k := newKernel(exits)
	defer k.Release()
	from := shape.SpotAt(1, 1)
	passed := shape.SpotAt(1, 2)
	to := shape.SpotAt(1, 3)
	pawn, forcedLosses := chess.Pawn.Of(chess.White), 0
	for queen := range kernel.Spot(shape.Spots) {
		others := kernel.Placement{}.
			With(kernel.Man{Piece: chess.Queen.Of(chess.White), At: queen}).
			With(kernel.Man{Piece: chess.Pawn.Of(chess.Black), At: shape.SpotAt(0, 3)})
		before := others.With(kernel.Man{Piece: pawn, At: from})
		if !before.IsValid() || queen == passed || queen == to {
			continue
		}
		step, err := k.DoubleStep(others, kernel.Man{Piece: pawn, At: to}, passed)
		if err != nil {
			t.Fatal(err)
		}
		eachPosition(shape, &before, kernel.Wins, func(board chess.Position, word int, bit uint64) {
			o := &step.Words[word]
			if o.Legal()&bit == 0 {
				return
			}
			board.Play(chess.Move{From: chess.SquareAt(1, 1), To: chess.SquareAt(1, 3)})
			var got kernel.Depth
			if o.Won&bit != 0 {
				got, _ = o.Next(bit, step.Bits)
			}
			want := depthOf(exits.value(board), kernel.Losses)
			if got != want {
				t.Fatalf("the step to %s: got depth %d, want %d", board, got, want)
			}
			if moves := board.Moves(); want > 0 && len(moves) == 1 && moves[0].To == board.EnPassant() && !board.InCheck() {
				forcedLosses++
			}
		})
	}
	if forcedLosses == 0 {
		t.Error("no position would be stalemate but for a capture that loses")
	}
}
