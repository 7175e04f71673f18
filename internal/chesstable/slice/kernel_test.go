package slice_test

import (
	"errors"
	"math/bits"
	"testing"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/outcome"
)

// valuer is exits that ask about one position at a time, for its distance to mate.
type valuer struct {
	*slice.Shape
	value func(chess.Position) outcome.Value
}

func (v valuer) Read(into *slice.Options, p *slice.Placement, h slice.Half) error {
	into.Widen(slice.MaxDepthBits - 1)
	eachPosition(v.Shape, p, h, func(board chess.Position, word int, bit uint64) {
		d := depthOf(v.value(board), h)
		for j := range into.Bits {
			into.Words[word].Depth[j] |= bit * uint64(d>>j&1)
		}
	})
	return nil
}

func eachPosition(shape *slice.Shape, p *slice.Placement, h slice.Half, visit func(board chess.Position, word int, bit uint64)) {
	legal := make([]uint64, shape.Words)
	shape.FillLegal(legal, p, h)
	for word, rest := range legal {
		for ; rest != 0; rest &= rest - 1 {
			visit(shape.Position(p, shape.Anchors[word/shape.LaneWords], shape.LaneSpot(word, rest), h), word, rest&-rest)
		}
	}
}

// depthOf returns the depth that a value has in a half.
func depthOf(value outcome.Value, h slice.Half) slice.Depth {
	plies, _ := value.Plies()
	if value.Result() != [...]outcome.Result{slice.Wins: outcome.Win, slice.Losses: outcome.Loss}[h] {
		return 0
	}
	return slice.Depth(plies/2 + 1)
}

func newKernel(exits valuer, pieces ...chess.Piece) *slice.Kernel {
	return slice.New(slice.Config{Shape: exits.Shape, Pieces: pieces, Threads: 1, NewExits: func() slice.Exits { return exits }})
}

// solved solves a slice of one white piece, with the naive solver for its exits, and visits each of its positions.
func solved(t *testing.T, exits valuer, piece chess.Piece, fixed slice.Placement, visit func(chess.Position, slice.Half, slice.Depth)) {
	t.Helper()
	kernel := newKernel(exits, piece)
	defer kernel.Release()
	planes := kernel.NewPlanes()
	if err := errors.Join(planes.Clear(slice.Halves{true, true}), kernel.Solve(t.Context(), fixed, planes)); err != nil {
		t.Fatal(err)
	}
	for at := range slice.Spot(exits.Spots) {
		p := slice.Placement{}.With(slice.Man{Piece: piece, At: at})
		for _, m := range fixed.Men() {
			p = p.With(m)
		}
		for _, h := range []slice.Half{slice.Wins, slice.Losses} {
			eachPosition(exits.Shape, &p, h, func(board chess.Position, word int, bit uint64) {
				var d slice.Depth
				for j, set := range planes.Sets(h) {
					d |= slice.Depth(bits.OnesCount64(set[kernel.CellOf(&p)*exits.Words+word]&bit)) << j
				}
				visit(board, h, d)
			})
		}
	}
}

func TestOneSliceIsSolvedFromItsExitsAlone(t *testing.T) {
	t.Parallel()
	var oracle naive.Chess
	exits := valuer{slice.GeometryOf(chess.Size{Files: 4, Ranks: 4}, chess.Rules{}).Whole(), oracle.Value}
	pawn := slice.Placement{}.With(slice.Man{Piece: chess.Pawn.Of(chess.Black), At: exits.SpotAt(1, 1)})
	decided := 0
	solved(t, exits, chess.Rook.Of(chess.White), pawn, func(board chess.Position, h slice.Half, got slice.Depth) {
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
	shape := slice.GeometryOf(chess.Size{Files: 3, Ranks: 6}, chess.Rules{}).Whole()
	exits := valuer{shape, func(board chess.Position) outcome.Value {
		a, err := solver.Solve(t.Context(), verdict.FromChess(board), verdict.Query{Brief: true})
		if err != nil {
			t.Fatal(err)
		}
		return a.Value
	}}
	kernel := newKernel(exits)
	defer kernel.Release()
	from := shape.SpotAt(1, 1)
	passed := shape.SpotAt(1, 2)
	to := shape.SpotAt(1, 3)
	pawn, forcedLosses := chess.Pawn.Of(chess.White), 0
	for queen := range slice.Spot(shape.Spots) {
		others := slice.Placement{}.
			With(slice.Man{Piece: chess.Queen.Of(chess.White), At: queen}).
			With(slice.Man{Piece: chess.Pawn.Of(chess.Black), At: shape.SpotAt(0, 3)})
		before := others.With(slice.Man{Piece: pawn, At: from})
		if !before.IsSound() || queen == passed || queen == to {
			continue
		}
		step, err := kernel.DoubleStep(others, slice.Man{Piece: pawn, At: to}, passed)
		if err != nil {
			t.Fatal(err)
		}
		eachPosition(shape, &before, slice.Wins, func(board chess.Position, word int, bit uint64) {
			o := &step.Words[word]
			if o.Legal()&bit == 0 {
				return
			}
			board.Play(chess.Move{From: chess.SquareAt(1, 1), To: chess.SquareAt(1, 3)})
			var got slice.Depth
			if o.Won&bit != 0 {
				got, _ = o.Next(bit, step.Bits)
			}
			want := depthOf(exits.value(board), slice.Losses)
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
