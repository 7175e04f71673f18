package chesstable

import (
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
)

// extent is the size of a chain, found without laying it out.
type extent struct {
	slices    float64
	cellWords float64
	setWords  float64 // of one slice
	waveWidth int     // slices that can be solved at once
	// spillWords is the constant of that name, or less for frugal work.
	spillWords float64
}

func (m Material) extent() extent {
	spots := float64(m.Size.Files * m.Size.Ranks)
	e := extent{slices: 1, setWords: 1, waveWidth: 1, spillWords: spillWords}
	var seen Material
	for _, piece := range m.pieces() {
		seen = seen.with(piece)
		if alike := float64(*seen.count(piece)); piece.Role() == chess.Pawn {
			e.slices *= float64(m.Size.Files*(m.Size.Ranks-2)) / alike
			e.waveWidth *= m.Size.Files
		} else {
			e.setWords *= (spots + alike - 1) / alike
		}
	}
	e.cellWords = m.cornerWords()
	if e.hasPawns() {
		e.slices /= 2
		e.waveWidth = ceilDiv(e.waveWidth, 2)
		e.cellWords = spots * float64(kernel.LaneWordsOn(m.Size))
	}
	e.setWords *= e.cellWords
	return e
}

func (e extent) hasPawns() bool { return e.waveWidth > 1 }

func (e extent) spills() bool { return e.setWords > e.spillWords }

// cornerWords returns the length of a cell in the tables without pawns.
func (m Material) cornerWords() float64 {
	anchors := 0
	for s := range m.Size.Files * m.Size.Ranks {
		anchors += one(kernel.InCorner(m.Size, s%m.Size.Files, s/m.Size.Files))
	}
	return float64(anchors * kernel.LaneWordsOn(m.Size))
}

// Estimate returns the cost of building a table that is within reach.
func (s Spec) Estimate(threads int) table.Cost {
	var cost table.Cost
	for _, m := range s.chains() {
		e := m.extent()
		words := e.slices * e.setWords
		nanos, bytes := m.costPerWord(s.Metric)
		// The first words cost more, until caches and buffers are warm, and each slice has its own start.
		cost.CPU += time.Duration(words*nanos+500*min(words, 50_000)+200_000*e.slices) + 2*time.Millisecond
		cost.Disk += int64(words*bytes) + 1000
		cost.Memory = max(cost.Memory, int64(e.memory(m, threads)))
		cost.Cached += int64(words * 8 * cachedPlanes(bytes))
		cost.IsSelfRead = e.hasPawns()
		cost.Scratch = max(cost.Scratch, int64(e.scratch(threads)))
		cost.Resumes = cost.Resumes || e.spills() || m.Men() == kernel.MaxMen
	}
	cost.CPU *= machine.Slowness
	return cost
}

// cachedPlanes returns about how many planes of each word a build reads, from the bytes that a word takes on the disk.
func cachedPlanes(bytes float64) float64 { return min(5, 2+4*bytes) }

// costPerWord returns what a chain takes for each word of a set. That depends
// most on how many of its positions are won. The figures are fitted to real builds.
func (m Material) costPerWord(metric kernel.Metric) (nanos, bytes float64) {
	var force, pawns [2]int
	for _, piece := range m.pieces() {
		force[piece.Color()] += eval.PieceValue(m.rules, piece.Role())
		pawns[piece.Color()] += one(piece.Role() == chess.Pawn)
	}
	ours, lead := force[chess.White], force[chess.White]-force[chess.Black]
	knights := int(*m.count(chess.Knight.Of(chess.White)))
	switch {
	case pawns[chess.White] == 0 && (ours <= eval.PieceValue(m.rules, chess.Knight) || knights == 2 && ours == lead && m.Men() == 4):
		nanos = 130
		bytes = 0.03 // it can hardly mate
	case pawns[chess.White] == 0 && lead < 2:
		nanos = 1000
		bytes = 1.2
	case lead < 2:
		nanos = 1500
		bytes = 3
	case lead > 14:
		nanos = 1200
		bytes = 2.5 // it mates at once
	default:
		nanos = 2100
		bytes = 8
	}
	// The depths of a real fight compress worst.
	if (m.Men() == 5 && pawns != [2]int{} || m.Men() > 5) && force[chess.Black] > 1 && 2 <= lead && lead < 7 {
		bytes *= 1.9
	}
	// Five men with pawns spend on their exits what others save by storing one half.
	if m.Men() < 5 || m.Men() == 5 && pawns == [2]int{} {
		nanos *= 0.75
	}
	// With pawns, the next zeroing move is seldom far.
	if metric == kernel.DTZ && pawns != [2]int{} {
		return 0.6 * nanos, 0.45 * bytes
	}
	return nanos, bytes
}
