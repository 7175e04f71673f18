package kernel

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/table/spool"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// randomExits gives each exit depths that are seeded by its men, in whatever order.
type randomExits struct{}

func (randomExits) Read(into *CellDepths, p *Placement, h Half) error {
	var seed uint64
	for _, m := range p.Men() {
		seed += rand.NewPCG(uint64(m.Piece), uint64(m.At)).Uint64()
	}
	random := rand.NewPCG(seed, uint64(h))
	into.Widen(3)
	for i := range into.Words {
		for j := range into.Bits {
			into.Words[i].Depth[j] = random.Uint64()
		}
	}
	return nil
}

// eachLargeCase runs a test for some pieces, with a function that makes their kernel: the plainest there is, or that of a large slice.
func eachLargeCase(t *testing.T, test func(t *testing.T, newKernel func(isLarge bool) *Kernel)) {
	t.Helper()
	for _, c := range []struct {
		pieces string
		size   chess.Size
	}{
		{"RNnn", chess.Size{Files: 5, Ranks: 5}},
		{"QQrb", chess.Size{Files: 4, Ranks: 5}},
		{"Zcab", chess.Size{Files: 4, Ranks: 4}},
		{"RBBr", chess.Size{Files: 4, Ranks: 4}},
		{"Qrr", chess.Size{Files: 7, Ranks: 3}},
		{"Qr", chess.Standard()},
		{"RR", chess.Size{Files: 9, Ranks: 9}},
	} {
		var pieces []chess.Piece
		for _, letter := range c.pieces {
			piece, _ := chess.ParsePiece(letter)
			pieces = append(pieces, piece)
		}
		for _, metric := range []Metric{DTM, DTZ} {
			t.Run(fmt.Sprint(c.pieces, " ", metric), func(t *testing.T) {
				if c.pieces == "RNnn" || c.pieces == "QQrb" {
					suite.SkipUnlessLong(t)
				}
				t.Parallel()
				test(t, func(isLarge bool) *Kernel {
					config := Config{Shape: GeometryOf(c.size, chess.Rules{}).Corner(), Pieces: pieces, Metric: metric, Threads: 1, NewExits: func() Exits { return randomExits{} }}
					if isLarge {
						config.IsLarge = true
						config.Threads = 3
						config.Spool = spool.Temporary(t.TempDir())
					}
					k := New(config)
					t.Cleanup(k.Release)
					if !isLarge {
						k.changes = k.newMarks(0)
					}
					return k
				})
			})
		}
	}
}

func solvedPlainly(t *testing.T, k *Kernel) *Planes {
	t.Helper()
	planes := k.NewPlanes()
	must(t, errors.Join(planes.Clear(Halves{true, true}), k.Solve(t.Context(), Placement{}, planes)))
	if planes.bits < 3 {
		t.Fatalf("the depths have only %d bits", planes.bits)
	}
	return planes
}

func compareHalf(t *testing.T, got *Journal, want *Planes, h Half) {
	t.Helper()
	for tile := new(Tile); tile.End < got.cells; {
		must(t, got.Load(tile, h, tile.End))
		if len(tile.Planes) > len(want.Sets(h)) {
			t.Fatalf("half %d has depths of %d bits in the cells from %d", h, len(tile.Planes), tile.First)
		}
		for j, set := range want.Sets(h) {
			words := set[tile.First*got.words : tile.End*got.words]
			plane := make([]uint64, len(words))
			if j < len(tile.Planes) {
				plane = tile.Planes[j]
			}
			if !slices.Equal(plane, words) {
				t.Fatalf("half %d differs in bit %d of the cells from %d", h, j, tile.First)
			}
		}
	}
}

func TestTheMethodsForLargeSlicesMatchThePlainOnes(t *testing.T) {
	t.Parallel()
	eachLargeCase(t, func(t *testing.T, newKernel func(bool) *Kernel) {
		t.Helper()
		want, k := solvedPlainly(t, newKernel(false)), newKernel(true)
		got := k.NewJournal(spool.Temporary(t.TempDir()))
		defer got.Close()
		must(t, errors.Join(got.Clear(Halves{true, true}), k.Solve(t.Context(), Placement{}, got)))
		compareHalf(t, got, want, Wins)
		compareHalf(t, got, want, Losses)
	})
}

func TestAJournalThatIsCutAnywhereResumes(t *testing.T) {
	t.Parallel()
	eachLargeCase(t, func(t *testing.T, newKernel func(bool) *Kernel) {
		t.Helper()
		want, path := solvedPlainly(t, newKernel(false)), filepath.Join(t.TempDir(), "journal")
		var skipped []int
		for _, percent := range []int64{100, 99, 60, 15, 0} {
			k := newKernel(true)
			got, err := k.OpenJournal(path)
			must(t, err)
			skipped = append(skipped, got.passes)
			must(t, k.Resume(t.Context(), got, got))
			compareHalf(t, got, want, Losses)
			got.Close()
			info, err := os.Stat(path)
			must(t, err)
			must(t, os.Truncate(path, info.Size()*percent/100))
		}
		if skipped[0] != 0 || skipped[1] < 3 || skipped[4] >= skipped[1] {
			t.Errorf("the runs started at passes %v", skipped)
		}
	})
}

func TestPackedPointsComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	points := []Point{{0, 1}, {farStep - 1, 1 << 63}, {2*farStep - 1, ^uint64(0)}, {1<<32 - 1, 1 << 16}}
	for range 5000 {
		word := max(0, points[len(points)-1].Word%(1<<31)+random.IntN(1<<random.IntN(16))-3)
		points = append(points, Point{word, random.Uint64()&random.Uint64()&random.Uint64()&random.Uint64()&random.Uint64() | 1<<random.IntN(64)})
	}
	if got := unpack(nil, pack(nil, points)); !slices.Equal(got, points) {
		t.Errorf("got %d points back of %d, or others", len(got), len(points))
	}
}
