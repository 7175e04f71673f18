package export

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// An ordering reads rows of a grid, and Layout.Index places one position. They must agree, whatever the order of the men.
func TestOrderingsAgreeWithIndexes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, name := range suite.Pick([]string{"KRvK", "KQvKR", "KBBvK", "KPvKP", "KPPvK", "KRvKP"}, []string{"KRBvKN", "KRRvKN", "KNNNvK", "KNNvKP", "KPPvKP"}) {
		m, _ := format.ParseMaterial(name)
		g := newGrid(m, r.IntN(m.Parts()))
		g.letters = make([]byte, g.size())
		_, _ = rand.NewChaCha8([32]byte{}).Read(g.letters)
		plain := *g
		plain.letters = slices.Clone(g.letters)
		for range 12 {
			kinds := [][]format.Man{kings[:1], kings[1:]}
			for _, like := range g.runs {
				kinds = append(kinds, g.pieces[like.first:like.end])
			}
			r.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
			o, twin := g.inOrder(m, slices.Concat(kinds...)), plain.inOrder(m, slices.Concat(kinds...))
			if err := g.bringInside(t.Context(), 2, o.quickest); err != nil {
				t.Fatal(err)
			}
			for range 300 {
				squares, lead := scatter(r, twin)
				index := o.layout.Index(squares)
				letters := make([]byte, 1+min(index, r.Int64N(300)))
				o.read(index+1-int64(len(letters)), letters)
				if want := plain.letters[lead*g.leadStride+twin.offsetOf(squares)]; letters[len(letters)-1] != want {
					t.Fatalf("%s as %v, on %x: got %d, want %d", name, o.layout.Men, squares, letters[len(letters)-1], want)
				}
			}
		}
	}
}

// scatter returns squares for an ordering's men, the leading ones in one of their places, and the number of the pawns' place.
func scatter(r *rand.Rand, o *ordering) (squares format.Squares, lead int) {
	place := r.IntN(len(o.places))
	squares = o.places[place]
	for i := o.leading; i < len(o.layout.Men); {
		squares = squares.With(i, format.Square(r.IntN(64)))
		if squares.Set(0, i)&squares.Set(i, i+1) == 0 {
			i++
		}
	}
	return squares, place % len(o.leads)
}

type bench struct {
	*testing.T
	tables string
	to     Destination
}

func newBench(t *testing.T) bench { return bench{t, t.TempDir(), Destination{Folder: t.TempDir()}} }

func (b bench) export(ctx context.Context, threads int, name string) error {
	supplier := supply.New(supply.Config{Folder: b.tables, Threads: threads})
	m, err := chesstable.ParseMaterial(name, chess.Standard(), chess.Rules{})
	return errors.Join(err, Tables(ctx, supplier, []store.Spec{chesstable.SpecOf(m, kernel.DTZ)}, b.to), supplier.Close())
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) read(name string) []byte {
	b.Helper()
	data, err := os.ReadFile(filepath.Join(b.to.Folder, name))
	b.must(err)
	return data
}

func (b bench) names() (names []string) {
	entries, err := os.ReadDir(b.to.Folder)
	b.must(err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// A file is small only if it leaves to the reader all that it may. The sizes are those of the official files.
func TestFilesAreSmallAndTheSameWhateverTheThreads(t *testing.T) {
	one, two := newBench(t), newBench(t)
	for name, official := range map[string]int{"KPvK": 7824 + 4176, "KBBvK": 58000 + 136272, "KRvKB": 32912 + 9936} {
		one.must(one.export(t.Context(), 1, name))
		two.must(two.export(t.Context(), 2, name))
		if size := len(one.read(name+".rtbw")) + len(one.read(name+".rtbz")); size > official*5/4 {
			t.Errorf("%s takes %d bytes, and the official files %d", name, size, official)
		}
	}
	for _, name := range one.names() {
		if !bytes.Equal(one.read(name), two.read(name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestOnlyForceReplacesAFile(t *testing.T) {
	b := newBench(t)
	b.must(os.WriteFile(filepath.Join(b.to.Folder, "KRvK.rtbw"), []byte("mine"), 0o666))
	b.must(os.WriteFile(filepath.Join(b.to.Folder, ".KRvK.rtbz.part123"), []byte("from a kill"), 0o666))
	if err := b.export(t.Context(), 1, "KRvK"); !errors.As(err, new(*table.KeptError)) || string(b.read("KRvK.rtbw")) != "mine" || !slices.Equal(b.names(), []string{"KRvK.rtbw", "KRvK.rtbz"}) {
		t.Errorf("got %v, and %v", err, b.names())
	}
	b.to.Force = true
	b.must(b.export(t.Context(), 1, "KRvK"))
	if len(b.read("KRvK.rtbw")) < 80 {
		t.Error("the file is still there")
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	b, full := newBench(t), errors.New("the disk is full")
	err := b.to.write(t.Context(), syzygy.File{Path: filepath.Join(b.to.Folder, "KRvK.rtbw")}, func(w io.Writer) error {
		_, err := w.Write([]byte("half"))
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) || len(b.names()) > 0 {
		t.Errorf("got %v, and %v", err, b.names())
	}
}

func TestAnExportThatIsCancelledLeavesOnlyWholeFiles(t *testing.T) {
	b, cancelled := newBench(t), 0
	for asked := int64(1); ; asked += 1 + asked/4 {
		fuse := &suite.Fuse{Context: t.Context()}
		fuse.Left.Store(asked)
		err := b.export(fuse, 1, "KPvK")
		files, _ := syzygy.List(b.to.Folder)
		for _, f := range files {
			b.must(f.Verify(t.Context()))
		}
		if len(files) != len(b.names()) {
			t.Fatalf("got %v", b.names())
		}
		if !errors.Is(err, context.Canceled) {
			if err != nil || len(files) != 10 || cancelled == 0 {
				t.Errorf("got %v and %d files, after %d tries", err, len(files), cancelled)
			}
			return
		}
		cancelled++
	}
}

func TestEveryDistanceHasItsEntry(t *testing.T) {
	for plies := range 600 {
		for _, r := range []format.Result{format.Win, format.Loss} {
			w := worth{r, plies}
			if plies > chess.ClockLimit {
				w.result /= 2
			}
			for _, flags := range []format.Flags{0, format.ExactWins, format.ExactLosses} {
				for _, a := range []*alphabet{twofold, distancesOnly(flags)} {
					letter, isWhole := a.letter(w)
					if isWhole && int(a.distances(flags)[letter].Entry()) != flags.EntryOf(plies, w.result) || !isWhole && (plies <= 150 || a != twofold) {
						t.Fatalf("%v under %v: got letter %d, %t", w, flags, letter, isWhole)
					}
				}
			}
			if letter, _ := twofold.letter(w); twofold.results()[letter].Entry() != w.result.Entry() {
				t.Fatalf("%v: letter %d has another result", w, letter)
			}
		}
	}
}
