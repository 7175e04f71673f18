package chesstable

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// On this board the rook's wins against a bishop may take over 100 plies.
const longBoard = "3x16"

// asFormat1 stores a table that was solved in memory as format 1 has it: whole, and with no count past the rule.
func (s *shelf) asFormat1(solved *Table) *Table {
	lock, err := s.folder.Lock(s.Context(), solved.spec.ID(), func() {})
	s.must(err)
	out, err := lock.Create(solved.Blocks())
	s.must(err)
	for _, c := range solved.chains {
		r := newCellReader(c.Shape, reading{metric: solved.spec.Metric})
		for i := range c.blocks() {
			at := c.addressOf(i)
			b := format.Block{Words: c.cellsIn(at) * c.Words, Bits: kernel.MaxDepthBits - 1}
			b.Planes = make([]uint64, b.Words*b.Bits)
			stored := make([]uint64, b.Words)
			s.must(c.eachCell(r, at, func(p *kernel.Placement, legal []uint64) error {
				_, first := c.locate(p, kernel.Identity, at.half)
				copy(stored[first:], legal)
				for word, o := range r.depths.Words {
					for j := range r.depths.Bits {
						b.Plane(j)[first+word] = o.Depth[j]
					}
				}
				return nil
			}))
			b.Trim()
			s.must(out.Write(c.firstBlock+i, store.Quick, new(format.Coder).Encode(&b, stored, c.Words)))
		}
	}
	s.must(errors.Join(out.Commit(), out.Close(), lock.Unlock()))
	file := s.bytesOf(solved.spec)
	binary.LittleEndian.PutUint32(file[8:], 1)
	binary.LittleEndian.PutUint32(file[12:], crc32.Checksum(file[:12], crc32.MakeTable(crc32.Castagnoli)))
	s.must(os.WriteFile(s.folder.Path(solved.spec.ID()), file, 0o666))
	old := newTable(solved.spec, s.cache)
	old.file, err = s.folder.Open(solved.spec.ID(), old.Blocks())
	s.must(err)
	s.Cleanup(func() { s.must(old.file.Close()) })
	return old
}

func (s *shelf) bytesOf(spec Spec) []byte {
	file, err := os.ReadFile(s.folder.Path(spec.ID()))
	s.must(err)
	return file
}

// countCursed holds random positions to their moves, and counts those that are cursed, and those that a zeroing move makes so.
func (s *shelf) countCursed(t *Table, letters string) (cursed, byZeroing int) {
	random, pr := rand.New(rand.NewPCG(1, 1)), s.proberOf(t)
	for range 10_000 {
		p := naive.Deal(random, t.spec.Size, letters)
		value, err := pr.value(t, &p)
		s.must(err)
		if plies, _ := value.Plies(); plies > chess.ClockLimit {
			s.must(pr.verify(t, &p))
			cursed++
			byZeroing += one(plies == chess.ClockLimit+1)
		}
	}
	return cursed, byZeroing
}

func TestCursedWinsAreCountedAlikeOverTablesOfEitherFormat(t *testing.T) {
	suite.SkipUnlessLong(t)
	t.Parallel()
	inMemory, fresh, mixed := newShelf(t, 2), newFileShelf(t), newFileShelf(t)
	smaller, larger := SpecOf(fresh.material("KRvKB", longBoard), kernel.DTZ), SpecOf(fresh.material("KRvKBN", longBoard), kernel.DTZ)
	for _, need := range store.Closure(larger.Needs()...) {
		mixed.tables[need.(Spec)] = mixed.asFormat1(inMemory.table(need.(Spec)))
		mixed.table(need.(Spec).companion())
	}
	for _, s := range []*shelf{fresh, mixed} {
		s.table(larger)
		if cursed, byZeroing := s.countCursed(s.tables[larger], "Rbn"); byZeroing == 0 || cursed == byZeroing {
			t.Errorf("%d wins are cursed, %d of them by a capture", cursed, byZeroing)
		}
	}
	if !bytes.Equal(fresh.bytesOf(larger), mixed.bytesOf(larger)) {
		t.Error("the table differs with the format of those that it needs")
	}
	if cursed, _ := fresh.countCursed(fresh.tables[smaller], "Rb"); cursed == 0 {
		t.Error("no win of the rook against the bishop is cursed")
	}
	fresh.must(fresh.tables[smaller].Compare(t.Context(), fresh.work(), mixed.tables[smaller]))
}

func TestCompareFindsAWrongValue(t *testing.T) {
	t.Parallel()
	for _, h := range []kernel.Half{kernel.Wins, kernel.Losses} {
		fresh, old := newFileShelf(t), newShelf(t, 1)
		spec := SpecOf(fresh.material("KRvKP", "4x4"), kernel.DTM)
		fresh.must(fresh.table(spec).Compare(t.Context(), fresh.work(), old.table(spec)))
		b, err := old.table(spec).chains[0].block(address{slice: 1, half: h})
		old.must(err)
		clear(b.Plane(0))
		if err := fresh.table(spec).Compare(t.Context(), fresh.work(), old.table(spec)); !errors.As(err, new(*table.MismatchError)) {
			t.Errorf("half %d: got %v", h, err)
		}
	}
}

// A proof asks only who wins, which is derived without the depths.
func TestCoarseReadingFindsTheWinsWithinTheRule(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]struct {
		board  string
		metric kernel.Metric
	}{"KRvKB": {longBoard, kernel.DTZ}, "KRvKP": {"4x5", kernel.DTM}, "KPvKP": {"3x6", kernel.DTZ}} {
		s := newFileShelf(t)
		solved := s.table(SpecOf(s.material(name, spec.board), spec.metric))
		wins := 0
		for _, c := range s.tables[solved.spec].chains {
			coarse := newCellReader(c.Shape, reading{ctx: t.Context(), tables: c.table.among(s.work()), metric: spec.metric, threads: 1, isCoarse: true})
			work := s.work()
			work.Threads = 1
			s.must(c.eachBlock(t.Context(), work, func(_ int, r *cellReader, at address) error {
				return c.eachCell(r, at, func(p *kernel.Placement, stored []uint64) error {
					s.must(coarse.load(p, at.half))
					for i, legal := range stored {
						if got, want := legal&coarse.depths.Nonzero(i), legal&r.depths.Nonzero(i); got != want {
							t.Fatalf("%s, half %d, word %d of %v: got %x, want %x", name, at.half, i, p.Men(), got, want)
						}
						wins += one(legal&r.depths.Nonzero(i) != 0)
					}
					return nil
				})
			}))
		}
		if wins == 0 {
			t.Errorf("%s has no win", name)
		}
	}
}

// These halves are stored in part, so that one promotion can answer another.
func TestPartialBlocksGiveTheValuesOfWholeOnes(t *testing.T) {
	t.Parallel()
	stored, inMemory, partial := newFileShelf(t), newShelf(t, 2), 0
	top := SpecOf(stored.material("KRPvKP", suite.Pick("3x4", "4x4")), kernel.DTM)
	stored.table(top)
	for spec, solved := range stored.tables {
		stored.must(solved.Compare(t.Context(), stored.work(), inMemory.table(spec)))
		_, err := solved.Verify(t.Context(), stored.work(), 200, func(float64) {})
		stored.must(err)
		for i := range solved.chains[0].blocks() {
			b, err := solved.chains[0].block(solved.chains[0].addressOf(i))
			stored.must(err)
			partial += one(b.IsPartial)
		}
	}
	if partial == 0 {
		t.Error("no block is partial")
	}
}
