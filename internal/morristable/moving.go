package morristable

import (
	"context"
	"fmt"
	"math"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// movingSector is a sector of the moving phase while it is solved.
//
// A position's state is one byte. A state below counting is an entry: final once that ply
// is reached, and until then a win by capture that a quicker step may still beat. A state above
// it is counting plus the number of moves that are not yet known to lose.
type movingSector struct {
	*sector
	mirror       *movingSector // the sector that its steps lead to, perhaps itself
	states       []entry
	counting     entry
	rowsPerChunk int        // a chunk is the rows that one thread takes, which fit its cache
	due          []entrySet // by row: the entries that seeding left in it
	deepest      entry      // of those that seeding found
	// delayed lists, by chunk and entry, the positions whose captures all lose with that entry.
	delayed []map[entry][]place
	// arrivals holds, by the ply's parity, the sending thread and the chunk, the positions just decided in the mirror.
	arrivals [2][][]mailbox
}

// entrySet has a bit for each entry.
type entrySet [4]uint64

func (s *entrySet) add(e entry)      { s[e/64] |= 1 << (e % 64) }
func (s *entrySet) has(e entry) bool { return s[e/64]>>(e%64)&1 != 0 }

// chunkBytes is about how many states a chunk has.
const chunkBytes = 192 << 10

func newMovingSector(s *sector, threads int, arena *machine.Arena) *movingSector {
	f := &movingSector{sector: s, states: machine.Make[entry](arena, s.rows()*s.columns), due: make([]entrySet, s.rows())}
	f.counting = entry(math.MaxUint8 - s.maxMoves() - 1)
	// A power of two, so that finding a row's chunk is a shift.
	for f.rowsPerChunk = 1; f.rowsPerChunk < 256 && 2*f.rowsPerChunk*s.columns <= chunkBytes*3/2; {
		f.rowsPerChunk *= 2
	}
	f.delayed = make([]map[entry][]place, f.chunks())
	for parity := range f.arrivals {
		for range threads {
			f.arrivals[parity] = append(f.arrivals[parity], make([]mailbox, f.chunks()))
		}
	}
	return f
}

func (f *movingSector) chunks() int { return ceilDiv(f.rows(), f.rowsPerChunk) }

func (f *movingSector) row(row int) []entry { return f.states[row*f.columns:][:f.columns] }

// mover is one thread's space for the moving sectors.
type mover struct {
	thread     int
	firstRow   int          // of the current chunk
	steppers   [256]stepper // by row of the chunk
	entered    [256]bool
	post       *post
	arrivals   []arrival
	departures []departure
	decided    []place
	sets       []morris.Stones
	classes    []class
	warm       entry // the sum of some loads that only fill the cache, so that the compiler keeps them
	count      int   // of the positions decided in this ply
}

// solveMoving decides the positions of one or two sectors a ply at a time, from the captures and the blocked positions.
func (b *builder) solveMoving(ctx context.Context, sectors []*sector) error {
	var arena machine.Arena
	defer arena.Release()
	var movingSectors []*movingSector
	mail := new(post)
	defer mail.arena.Release()
	movers := repeat(mover{post: mail}, b.threads)
	for thread, m := range movers {
		m.thread = thread
	}
	const seeding, solving = 0.3, 0.6
	for i, s := range sectors {
		movingSectors = append(movingSectors, newMovingSector(s, b.threads, &arena))
		err := b.seed(ctx, movingSectors[i], func(done float64) { b.progress(seeding * (float64(i) + done) / float64(len(sectors))) })
		if err != nil {
			return err
		}
	}
	first, last := movingSectors[0], movingSectors[len(movingSectors)-1]
	first.mirror = last
	last.mirror = first
	deepest := max(first.deepest, last.deepest)
	for e, decided := entry(1), 0; e <= deepest || decided > 0; e++ {
		if e >= min(first.counting, last.counting) {
			return fmt.Errorf("a game of over %d plies does not fit an entry", e)
		}
		var err error
		decided, err = b.decide(ctx, movingSectors, movers, e)
		if err != nil {
			return err
		}
		b.progress(seeding + solving*(1-math.Exp(-float64(e)/30)))
	}
	for _, f := range movingSectors {
		// The file has only the losses. What is still open is drawn.
		var final [256]entry
		copy(final[:f.counting], onlyLoss[:])
		if err := b.write(ctx, f.sector, func(_ int, to *block, row int) { to.addRow(f.row(row), &final) }); err != nil {
			return err
		}
	}
	return nil
}

// decide finds the positions that have an entry, and returns their number.
func (b *builder) decide(ctx context.Context, movingSectors []*movingSector, movers []*mover, e entry) (decided int, err error) {
	for _, f := range movingSectors {
		change := f.changeFor(e)
		err = machine.Each(ctx, b.threads, f.chunks(), func(thread, chunk int) error {
			movers[thread].advance(f, chunk, e, &change)
			return nil
		})
	}
	for _, m := range movers {
		decided += m.count
		m.count = 0
	}
	return decided, err
}
