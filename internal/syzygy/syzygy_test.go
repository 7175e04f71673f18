package syzygy_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/syzygy/export"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

var (
	givenFiles  = flag.String("syzygy", "", "compare the files in this folder with the tables of -tables, in place of some that the test exports")
	givenTables = flag.String("tables", "", "a folder with the tables of distance to zeroing of those files")
	givenSample = flag.Int("sample", 20_000, "positions of each of those files")
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// exported returns the files of some tables, and the folder of the tables.
func exported(tb testing.TB, names ...string) (files []syzygy.File, tables string) {
	tb.Helper()
	var targets []store.Spec
	for _, name := range names {
		m, err := chesstable.ParseMaterial(name, chess.Standard(), chess.Rules{})
		must(tb, err)
		targets = append(targets, chesstable.SpecOf(m, kernel.DTZ))
	}
	tables = tb.TempDir()
	supplier := supply.New(supply.Config{Folder: tables})
	must(tb, errors.Join(export.Tables(context.Background(), supplier, targets, export.Destination{Folder: tables}), supplier.Close()))
	files, _ = syzygy.List(tables)
	return files, tables
}

func open(t *testing.T, files []syzygy.File, cacheBytes int64) (tb *syzygy.Tablebase, warnings *[]string) {
	t.Helper()
	warnings = new([]string)
	tb = syzygy.New(files, store.NewCache(cacheBytes), func(fault *table.SyzygyError) { *warnings = append(*warnings, fault.Error()) })
	t.Cleanup(func() { must(t, tb.Close()) })
	return tb, warnings
}

// agrees holds a result and a distance to the value that a table of Verdict's has.
func agrees(r syzygy.Result, d syzygy.Distance, want outcome.Value) bool {
	plies, _ := want.Plies()
	sign := map[outcome.Result]syzygy.Result{outcome.Win: 1, outcome.Loss: -1}[want.Result()]
	if plies <= chess.ClockLimit {
		sign *= 2
	}
	return r == sign && d.Least <= plies && plies <= d.Most && d.Most <= d.Least+1
}

func TestFilesAgreeWithTheTables(t *testing.T) {
	files, _ := syzygy.List(*givenFiles)
	folder, sample := *givenTables, *givenSample
	if *givenFiles == "" {
		// The last has cursed wins, and distances that must not be rounded.
		files, folder = exported(t, suite.Pick([]string{"KPvKP", "KBBvK"}, []string{"KPvKP", "KPPvK", "KBBvKN"})...)
		sample = suite.Pick(1000, 4000)
	}
	tb, warnings := open(t, files, 1<<20)
	tables := chesstable.NewLookUp(store.NewShelf(store.Folder(folder), store.NewCache(1<<30)), machine.NewPool(0, 0))
	r := rand.New(rand.NewPCG(1, 1))
	var cursed, passed int
	var positions []chess.Position
	var values []outcome.Value
	for _, f := range files {
		must(t, f.Verify(t.Context()))
		for i := 0; i < sample && f.Kind == format.WDL; i++ {
			p := syzygy.Scatter(r, f.Material)
			want, err := tables.Value(t.Context(), &p, kernel.DTZ)
			must(t, err)
			result, distance, ok := tb.Probe(&p)
			if !ok || !agrees(result, distance, want) {
				t.Fatalf("%s: got %d in %v, want %s; %v", p, result, distance, want, *warnings)
			}
			positions = append(positions, p)
			values = append(values, want)
			if result.IsCursed() {
				cursed++
			}
			if p.EnPassant() != chess.NoSquare {
				passed++
			}
		}
	}
	t.Logf("%d positions: %d cursed, and %d with en passant", len(positions), cursed, passed)
	if *givenFiles == "" && (passed == 0 || cursed == 0 && suite.IsLong) {
		t.Error("the sample is too plain")
	}
	t.Run("as Stockfish reads them", func(t *testing.T) { checkStockfish(t, filepath.Dir(files[0].Path), positions, values) })
}

func TestARoundedDistanceIsWorkedOutOrLeft(t *testing.T) {
	files, folder := exported(t, "KRvKR")
	tb, _ := open(t, files, 1<<20)
	tables := chesstable.NewLookUp(store.NewShelf(store.Folder(folder), store.NewCache(1<<30)), machine.NewPool(0, 0))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r, short := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	isCut := false
	for i := range 4000 {
		p := syzygy.Scatter(r, files[i%len(files)].Material)
		result, d, _ := tb.Probe(&p)
		if d.Least == d.Most {
			continue
		}
		isCut = isCut || tb.Unround(ended, &p, result, d) == d
		want, err := tables.Value(t.Context(), &p, kernel.DTZ)
		must(t, err)
		plies, _ := want.Plies()
		if got := tb.Unround(t.Context(), &p, result, d); got != (syzygy.Distance{Least: plies, Most: plies}) {
			t.Fatalf("%s: got %v, want %d", p, got, plies)
		}
		short[plies > d.Least]++
	}
	if len(short) < 2 || !isCut {
		t.Errorf("got only %v, and %t", short, isCut)
	}
}

func position(t *testing.T, fen string) *chess.Position {
	t.Helper()
	p, _, err := chess.ParseFEN(fen)
	must(t, err)
	return &p
}

func TestWhatTheFilesCannotHoldIsUnknown(t *testing.T) {
	files, _ := exported(t, "KRvKR")
	tb, _ := open(t, files, 1<<20)
	for fen, want := range map[string]bool{
		"4k3/8/8/8/8/8/8/R3K3 w - -": true, "4k3/8/8/8/8/8/8/R3K3 w Q -": false, "4k2/7/7/7/7/7/R3K2 w": false, "4k3/8/8/8/8/8/8/C3K3 w": false, "4k3/8/8/8/8/8/8/Q3K3 w": false,
	} {
		if _, ok := tb.Result(position(t, fen)); ok != want {
			t.Errorf("%s: got %t", fen, ok)
		}
	}
	// The result of a capture needs the smaller file.
	tb, warnings := open(t, slices.DeleteFunc(files, func(f syzygy.File) bool { return f.Material.String() == "KRvK" }), 1<<20)
	if result, ok := tb.Result(position(t, "r3k3/8/8/8/8/8/8/R3K3 b")); ok || len(*warnings) != 1 || !strings.Contains((*warnings)[0], "needs KRvK.rtbw") {
		t.Errorf("got %d, with %q", result, *warnings)
	}
}

func TestADamagedFileIsPassedOverAndLeftAlone(t *testing.T) {
	files, folder := exported(t, "KRvK", "KQvK")
	sound, err := os.ReadFile(filepath.Join(folder, "KRvK.rtbw"))
	must(t, err)
	other, err := os.ReadFile(filepath.Join(folder, "KQvK.rtbw"))
	must(t, err)
	flipped := slices.Clone(sound)
	flipped[len(flipped)-40] ^= 1
	p := position(t, "4k3/8/8/8/8/8/8/R3K3 b")
	for cause, data := range map[string][]byte{
		"cut short": sound[:len(sound)-64], "it is cut short": nil, "does not hold KRvK": other, "checksum": flipped, "where its header describes": append(slices.Clone(sound), 0),
		"does not start as a .rtbw file": []byte("<html>404 Not Found</html>"),
	} {
		damaged := syzygy.File{Path: filepath.Join(t.TempDir(), "KRvK.rtbw"), Material: files[2].Material}
		must(t, os.WriteFile(damaged.Path, data, 0o666))
		alone, warnings := open(t, []syzygy.File{damaged}, 1<<20)
		for range 2 {
			if _, ok := alone.Result(p); ok || len(*warnings) != 1 || !strings.Contains((*warnings)[0], cause) {
				t.Errorf("%s: got %t, with %q", cause, ok, *warnings)
			}
		}
		withCopy, _ := open(t, append([]syzygy.File{damaged}, files...), 1<<20)
		if result, ok := withCopy.Result(p); !ok || result != format.Loss {
			t.Errorf("%s: the sound copy gives %d, %t", cause, result, ok)
		}
		if after, _ := os.ReadFile(damaged.Path); !bytes.Equal(after, data) || damaged.Verify(t.Context()) == nil {
			t.Errorf("%s: the file has changed, or passes", cause)
		}
	}
}

func TestAFileThatIsCutWhileOpen(t *testing.T) {
	files, folder := exported(t, "KRvK")
	tb, warnings := open(t, files, 0)
	p := position(t, "4k3/8/8/8/8/8/8/R3K3 b")
	_, before, _ := tb.Probe(p)
	must(t, os.Truncate(filepath.Join(folder, "KRvK.rtbz"), 100))
	if result, after, ok := tb.Probe(p); !ok || result != format.Loss || before.Least == 0 || after.Least != 0 || len(*warnings) != 1 {
		t.Errorf("got %d in %v, after %v, with %q", result, after, before, *warnings)
	}
}

// FuzzAlteredFiles changes some bytes of a file, past the checksum, and looks positions up in it. None may panic or hang.
func FuzzAlteredFiles(f *testing.F) {
	files, _ := exported(f, "KPvK", "KRvKR")
	contents := make([][]byte, len(files))
	r := rand.New(rand.NewPCG(1, 1))
	for i, file := range files {
		var err error
		contents[i], err = os.ReadFile(file.Path)
		must(f, err)
		for range suite.Pick(60, 600) {
			f.Add(uint8(i), uint16(r.IntN(1+r.IntN(len(contents[i])))>>r.IntN(8)), []byte{byte(r.Uint32()), byte(r.Uint32())}[r.IntN(2):])
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint16, patch []byte) {
		file, data := files[int(which)%len(files)], slices.Clone(contents[int(which)%len(files)])
		copy(data[int(at)%len(data):], patch)
		tb := syzygy.OpenAltered(files, file, data)
		if tb == nil {
			return
		}
		r := rand.New(rand.NewPCG(uint64(at), 1))
		for range 30 {
			p := syzygy.Scatter(r, file.Material)
			if result, d, ok := tb.Probe(&p); ok && (result < format.Loss || result > format.Win || d.Least < 0 || d.Most < d.Least) {
				t.Errorf("%s: got %d in %v", p, result, d)
			}
		}
		must(t, tb.Close())
	})
}
