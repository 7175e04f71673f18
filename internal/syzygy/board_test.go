package syzygy

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Scatter returns a valid position of some men, with either side as White. It has just had a move, and so may allow a capture en passant.
func Scatter(r *rand.Rand, m format.Material) chess.Position {
	for {
		p, _ := chess.Empty(chess.Standard())
		swap := chess.Color(r.IntN(2))
		for _, man := range m.Men() {
			p.Put(chess.SquareAt(r.IntN(8), r.IntN(8)), man.Role().Of(man.Color()^swap))
		}
		p.SetTurn(chess.Color(r.IntN(2)))
		if p.Count() < len(m.Men()) || p.Validate() != nil {
			continue
		}
		for _, move := range p.Moves() {
			next := p
			next.Play(move)
			if next.EnPassant() != chess.NoSquare {
				return next
			}
		}
		return p
	}
}

func TestTheBoardHasTheMovesOfChess(t *testing.T) {
	r, passed := rand.New(rand.NewPCG(1, 1)), 0
	for _, name := range []string{"KQRvKBN", "KPPvKPP", "KRPPvKQP", "KNPvKB"} {
		m, _ := format.ParseMaterial(name)
		for range 3000 {
			p := Scatter(r, m)
			var b, next board
			if !b.set(&p, format.MaxMen) {
				t.Fatalf("%s is refused", p)
			}
			var got, want []board
			for _, move := range b.appendQuiet(b.appendPushes(b.appendCaptures(nil))) {
				if b.after(move, &next) {
					next.passed = 0
					got = append(got, next)
				}
			}
			canMove := false
			for _, move := range p.Moves() {
				after, twin := p, board{}
				after.Play(move)
				twin.set(&after, format.MaxMen)
				twin.passed = 0
				want = append(want, twin)
				canMove = canMove || move.To != p.EnPassant() || p.At(move.From).Role() != chess.Pawn
			}
			if len(got) != len(want) || slices.ContainsFunc(want, func(b board) bool { return !slices.Contains(got, b) }) || b.canMove() != canMove {
				t.Fatalf("%s: got %d moves, want %d", p, len(got), len(want))
			}
			if b.passed != 0 {
				passed++
			}
		}
	}
	if passed < 20 {
		t.Errorf("only %d positions allow a capture en passant", passed)
	}
}

// BenchmarkLookUps asks about 2,000 random positions of each table in the folder $VERDICT_SYZYGY. $VERDICT_FENS names a file for those, to give to another program.
func BenchmarkLookUps(b *testing.B) {
	files, _ := List(os.Getenv("VERDICT_SYZYGY"))
	if len(files) == 0 {
		b.Skip("it needs some files in $VERDICT_SYZYGY")
	}
	tb, r := New(files, store.NewCache(1<<30), func(fault *table.SyzygyError) { b.Error(fault) }), rand.New(rand.NewPCG(1, 2))
	var boards []board
	var fens []byte
	for range 2000 {
		for _, f := range files {
			if f.Kind == format.WDL {
				p := Scatter(r, f.Material)
				boards = append(boards, board{})
				boards[len(boards)-1].set(&p, format.MaxMen)
				fens = append(fens, p.String()+"\n"...)
			}
		}
	}
	if path := os.Getenv("VERDICT_FENS"); path != "" {
		if err := os.WriteFile(path, fens, 0o666); err != nil {
			b.Fatal(err)
		}
	}
	for _, kind := range []format.Kind{format.WDL, format.DTZ} {
		ask := func(at *board) {
			result, isByCapture, ok := tb.result(at, format.Loss, format.Win)
			if kind == format.DTZ && ok && result != format.Draw {
				_, ok = tb.distance(at, result, isByCapture)
			}
			if !ok {
				b.Fatal("a file is missing")
			}
		}
		for i := range boards {
			ask(&boards[i])
		}
		b.Run(kind.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				ask(&boards[i%len(boards)])
			}
		})
	}
}

// OpenAltered returns a tablebase with one file's bytes in place of those on the disk, and not held to their checksum. It is nil if the header is refused.
func OpenAltered(files []File, altered File, data []byte) *Tablebase {
	t := New(files, store.NewCache(1<<20), func(*table.SyzygyError) {})
	f, err := newFile(bytes.NewReader(data), int64(len(data)), altered.Kind, altered.Material, t.cache)
	if err != nil {
		return nil
	}
	t.slots[altered.Material][altered.Kind].current.Store(f)
	return t
}
