package solve

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/syzygy/export"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

// export writes Syzygy files from the bench's tables, and returns their folder.
func (b *bench) export(names ...string) string {
	var targets []store.Spec
	for _, name := range names {
		named, err := adapter.Tables(table.Request{Name: name, Fifty: true}, chess.Rules{})
		b.must(err)
		targets = append(targets, named[0].Parts[0].Spec)
	}
	folder := b.TempDir()
	b.must(export.Tables(b.Context(), b.Supplier, targets, export.Destination{Folder: folder}))
	return folder
}

func withSyzygy(t *testing.T, folder string) *bench {
	return newLimitedBench(t, 0, supply.Config{Syzygy: []string{folder}})
}

// scattered returns a valid position of the kings and some other men, as far as its clock.
func (b *bench) scattered(r *rand.Rand, men string) string {
	for {
		p, _ := chess.Empty(chess.Standard())
		for _, letter := range "Kk" + men {
			color := chess.Color(strings.Count("kqrbnp", string(letter)))
			p.Put(chess.SquareAt(r.IntN(8), r.IntN(8)), chess.Role(strings.Index(" PNBRQK", strings.ToUpper(string(letter)))).Of(color))
		}
		p.SetTurn(chess.Color(r.IntN(2)))
		if p.Count() == 2+len(men) && p.Validate() == nil {
			return strings.TrimSuffix(p.String(), "0 1")
		}
	}
}

// checkLine fails unless a decided game's line ends in mate with no position twice, and under the rule within the clock.
func (b *bench) checkLine(a Analysis) {
	b.Helper()
	if result := a.Value.Result(); result != outcome.Win && result != outcome.Loss {
		return
	}
	p, seen := a.Position, map[string]bool{}
	for _, m := range a.Line {
		if seen[p.Identity()] || a.IsUnderFifty && p.Clock() >= game.ClockLimit {
			b.Fatalf("%s: the line circles or runs out of time at %s", a.Position, p)
		}
		seen[p.Identity()] = true
		p = m.After()
	}
	if p.Ending() != game.Lost || (p.Turn() == a.Position.Turn()) != (a.Value.Result() == outcome.Loss) {
		b.Fatalf("%s: the line ends at %s", a.Position, p)
	}
}

// checkWorth fails unless all that is said from Syzygy is true of the tables' answer.
func (b *bench) checkWorth(at string, got, want MoveWorth) {
	b.Helper()
	count, hasCount := got.Zeroing.Plies()
	wanted, isWanted := want.Zeroing.Plies()
	_, hasLength := got.Value.Plies()
	if got.Possible.Intersect(want.Possible) != want.Possible || hasLength && got.Value != want.Value || hasCount && isWanted && count != wanted && (!got.Rounded || count+1 != wanted) {
		b.Fatalf("%s: got %+v, want %+v", at, got, want)
	}
}

// The clock is put where a rounded distance matters. Both sides of an even table have their distances, which is a case of its own.
func TestSyzygyIsExactAtTheClocksEdge(t *testing.T) {
	tables := newBench(t, time.Minute)
	b, r := withSyzygy(t, tables.export("KRvKP", "KQvKQ")), rand.New(rand.NewPCG(1, 1))
	for _, men := range []string{"R", "P", "Rp", "Qq", "Qr", "Rn"} {
		for tried := 0; tried < suite.Pick(6, 60); {
			start := b.scattered(r, men)
			plies, _ := tables.solve(start+"0 1", ValueOnly, UnderFifty).Zeroing.Plies()
			if plies < 2 {
				continue
			}
			tried++
			b.checkLine(b.solveBy(start+"0 1", Request{Detail: FullLine}))
			for clock := 99 - plies; clock <= 101-plies; clock++ {
				text := start + strconv.Itoa(clock) + " 80"
				got, want := b.solveBy(text, Request{Detail: FullLine, Fifty: UnderFifty}), tables.solve(text, EveryMove, UnderFifty)
				b.checkWorth(text, MoveWorth{Worth: got.Worth, Possible: got.Possible}, MoveWorth{Worth: want.Worth, Possible: want.Possible})
				for _, m := range got.Moves {
					b.checkWorth(text+" "+m.Move.String(), m, want.Moves[slices.IndexFunc(want.Moves, func(w MoveWorth) bool { return w.Move.Code == m.Move.Code })])
				}
				b.checkLine(got)
				if got.WithoutFifty.Result() != want.WithoutFifty.Result() {
					t.Errorf("%s: without the rule it is a %s", text, got.WithoutFifty)
				}
				if !game.IsKnown(got.Value) || got.Source != game.Syzygy && clock < 99 {
					t.Errorf("%s: got %s from %s", text, got.Value, got.Source)
				}
			}
		}
	}
}

const queenAgainstRook = "8/8/2k5/1r6/8/8/8/2KQ4 b - - "

func TestSyzygyBesideOtherSources(t *testing.T) {
	folder := newBench(t, 0).export("KQvKR")
	b := withSyzygy(t, folder)
	if a := b.solve(queenAgainstRook+"0 1", FullLine, AlsoFifty); a.Value != outcome.Of(outcome.Loss) || a.Source != game.Syzygy || a.Missing != nil || a.WithFifty.Possible.Result() != outcome.Loss {
		t.Errorf("alone: got %+v", a)
	}
	if a := b.solve("k7/8/2K5/8/8/8/8/1R6 w", FullLine, NoFifty); a.Value != outcome.WinIn(3) || len(a.Line) != 3 {
		t.Errorf("the short search: got %s, and %v", a.Value, a.Line)
	}
	// The files have no castling rights, but the moves give them up.
	if a := b.solve("4k3/8/8/8/8/8/8/R3K3 w Q", FullLine, AlsoFifty); a.Value != outcome.Of(outcome.Win) || a.WithFifty.Possible.Result() != outcome.Win || a.Source != game.Syzygy {
		t.Errorf("with a right to castle: got %s from %s", a.Value, a.Source)
	} else {
		b.checkLine(a)
	}
	b.budget = time.Minute
	if a := b.solve(queenAgainstRook+"0 1", ValueOnly, NoFifty); a.Value != outcome.LossIn(70) || a.Source != game.Stored {
		t.Errorf("with a quick build: got %s from %s", a.Value, a.Source)
	}
	b.budget = 0
	if a := b.solve(queenAgainstRook+"30 60", ValueOnly, UnderFifty); a.Value != outcome.LossIn(70) || a.Source != game.Syzygy {
		t.Errorf("under the rule with a table of mates: got %s from %s", a.Value, a.Source)
	}
}

func TestSyzygyWithoutDistances(t *testing.T) {
	folder := newBench(t, 0).export("KQvKR")
	remove := func(pattern string) {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		for _, path := range paths {
			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
		}
	}
	remove("K?vK.rtbz")
	// The bench's own way to solve would insist on a line.
	solve := func(b *bench, text string, fifty Fifty) Analysis {
		a, err := b.Solve(t.Context(), b.position(text), b.request(FullLine, fifty))
		b.must(err)
		return a
	}
	if a := solve(withSyzygy(t, folder), "8/8/8/3k4/8/8/r7/2K3Q1 w", NoFifty); a.Missing == nil || len(a.Line) > 0 || a.Zeroing != outcome.WinIn(3) {
		t.Errorf("without the smaller ones: got %v, and %v", a.Missing, a.Line)
	}
	remove("*.rtbz")
	b := withSyzygy(t, folder)
	if a := solve(b, queenAgainstRook+"0 1", UnderFifty); a.Moves[0].Value != a.Value || a.Value != outcome.Of(outcome.Loss) || len(a.Line) > 0 || a.Missing == nil {
		t.Errorf("got %s, %v and %v", a.Value, a.Line, a.Missing)
	}
	if a := b.solve(queenAgainstRook+"1 1", ValueOnly, UnderFifty); a.Possible != game.OrDraw(outcome.Loss) {
		t.Errorf("with the clock running: got %v", a.Possible)
	}
	b.budget = time.Minute
	b.checkLine(solve(b, queenAgainstRook+"0 1", NoFifty))
}

// Three pieces are more than a slice of a proof has, so only the files can end this one.
func TestAProofEndsInSyzygy(t *testing.T) {
	folder := newBench(t, 0).export("KQvKR")
	const fork = "7r/4k3/8/n7/8/8/2Q5/6K1 w"
	for _, fifty := range []Fifty{NoFifty, UnderFifty} {
		b := withSyzygy(t, folder)
		a := b.solveBy(fork, Request{Detail: FullLine, Fifty: fifty, Sources: NewProofs, Only: outcome.Range{Worst: outcome.Win, Best: outcome.Win}, Budget: Allow(3 * time.Second)})
		if a.Value.Result() != outcome.Win || a.Source != game.Proved {
			t.Fatalf("got %s from %s", a.Value, a.Source)
		}
		b.checkLine(a)
	}
}
