package export

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/syzygy/pairs"
	"github.com/verdict-solver/verdict/internal/table/spool"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// exporter drafts the files of one table. They are the same whatever the threads. It must be released.
type exporter struct {
	material   format.Material
	table      *chesstable.Table
	work       store.Work
	compressor pairs.Compressor
	// arenas hold the letters of the grids.
	arenas  [2]machine.Arena
	advance func(share float64)
}

// The shares of the work on one side of a part.
const fillShare, compressShare = 0.5, 0.35

// newExporter takes a folder in which the sections wait until their headers are known. It tells progress, from any thread, of the share of the work that is done.
func newExporter(m format.Material, table *chesstable.Table, work store.Work, scratch string, progress func(done float64)) *exporter {
	e := &exporter{material: m, table: table, work: work, compressor: pairs.Compressor{Threads: work.Threads, Spool: spool.Temporary(scratch)}}
	var mutex sync.Mutex
	var done float64
	sides := float64(len(moversOf(m)))
	whole := float64(m.Parts()) * (sides*fillShare + (sides+1)*compressShare)
	// Most tables of six men need one more fill.
	if len(m.Men()) == kernel.MaxMen {
		whole += float64(m.Parts()) * fillShare
	}
	e.advance = func(share float64) {
		mutex.Lock()
		defer mutex.Unlock()
		done += share
		progress(min(0.99, done/whole))
	}
	return e
}

func (e *exporter) release() {
	e.compressor.Spool.Close()
	e.arenas[0].Release()
	e.arenas[1].Release()
}

// moversOf returns the sides to move that a table's files tell apart. White's distances are mostly the smaller, and so come last.
func moversOf(m format.Material) []chess.Color {
	if m.IsEven() {
		return []chess.Color{chess.White}
	}
	return []chess.Color{chess.Black, chess.White}
}

// gridsOf returns how many grids an export holds at once. With only one, it may have to fill that again for the side whose distances it stores.
func gridsOf(m format.Material) int {
	if len(m.Men()) == kernel.MaxMen {
		return 1
	}
	return len(moversOf(m))
}

// draftFiles returns, for each kind of file, a function that writes it.
func (e *exporter) draftFiles(ctx context.Context) (writers [2]func(io.Writer) error, err error) {
	var drafts [2][]format.Draft
	for part := range e.material.Parts() {
		results, distances, err := e.draftPart(ctx, part)
		if err != nil {
			return writers, err
		}
		drafts[format.WDL] = append(drafts[format.WDL], results...)
		drafts[format.DTZ] = append(drafts[format.DTZ], distances)
	}
	for kind := range writers {
		writers[kind] = func(w io.Writer) error { return format.Write(w, format.Kind(kind), e.material, drafts[kind]) }
	}
	return writers, nil
}

// draftPart returns a part's results for each side to move, and the distances of the side whose seem to take less room.
func (e *exporter) draftPart(ctx context.Context, part int) (results []format.Draft, distances format.Draft, err error) {
	movers := moversOf(e.material)
	results = make([]format.Draft, len(movers))
	var found [2]findings
	var trials [2]trial // of the distances
	for _, mover := range movers {
		g := newGrid(e.material, part)
		found[mover], err = e.fill(ctx, g, mover, twofold)
		if err != nil {
			return nil, distances, err
		}
		results[mover], err = e.draft(ctx, e.choose(ctx, g, twofold.results(), &found[mover]), format.WDL)
		if err != nil {
			return nil, distances, err
		}
		trials[mover] = e.choose(ctx, g, twofold.distances(0), &found[mover])
	}
	stored := chess.White
	if len(movers) == 2 && trials[chess.Black].roughness < trials[chess.White].roughness {
		stored = chess.Black
	}
	all := found[chess.White]
	all.add(&found[chess.Black])
	if e.material.IsEven() {
		all.atLimit = [2]bool{all.atLimit[0] || all.atLimit[1], all.atLimit[0] || all.atLimit[1]}
	}
	for mover := range results {
		results[mover].Flags |= exactness(all.atLimit, chess.Color(mover))
	}
	flags, letters := exactness(all.atLimit, stored), twofold
	if found[stored].isCut || int(stored) >= gridsOf(e.material) {
		letters = distancesOnly(flags)
		found[stored], err = e.fill(ctx, trials[stored].grid, stored, letters)
		if found[stored].isCut {
			err = errors.New("a distance is too long for its file")
		}
		if err != nil {
			return nil, distances, err
		}
	}
	distances, err = e.draft(ctx, newTrial(trials[stored].ordering, letters.distances(flags), &found[stored]), format.DTZ)
	distances.Flags |= flags | format.Flags(stored)*format.BlackToMove
	return results, distances, err
}

// exactness returns the flags of a side's distances. Rounding may cost a player one ply, so a side's wins are not rounded if one of them has none to spare.
func exactness(atLimit [2]bool, mover chess.Color) (flags format.Flags) {
	if atLimit[mover] {
		flags |= format.ExactWins
	}
	if atLimit[mover.Other()] {
		flags |= format.ExactLosses
	}
	return flags
}

// draft compresses a section.
func (e *exporter) draft(ctx context.Context, t trial, kind format.Kind) (format.Draft, error) {
	if t.isConstant() {
		e.advance(compressShare)
		return format.Draft{Layout: t.layout, Flags: format.IsConstant, Constant: t.text.Entries[0]}, nil
	}
	// Results are read in a search, and must be quick to find.
	mostBlockBits := [...]uint8{format.WDL: 6, format.DTZ: 10}[kind]
	if err := t.bringInside(ctx, e.work.Threads, t.quickest); err != nil {
		return format.Draft{}, err
	}
	c, err := e.compressor.Compress(ctx, &t.text, mostBlockBits, func(share float64) { e.advance(compressShare * share) })
	if err != nil {
		return format.Draft{}, err
	}
	return format.Draft{Layout: t.layout, Code: c.Code, BlockBits: c.BlockBits, Lengths: c.Lengths, WriteBlocks: c.WriteBlocks}, nil
}
