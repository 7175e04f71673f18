package chesstable

import (
	"math"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// MemoryToRead implements store.Spec. Deriving a half takes no more than solving the slice would.
func (s Spec) MemoryToRead(_ store.Pass, threads int) (bytes int64) {
	for _, m := range s.chains() {
		e := m.extent()
		e.spillWords /= frugalShare
		bytes = max(bytes, int64(e.memory(m, threads)))
	}
	return bytes
}

// memory returns the most bytes that building a chain takes.
func (e extent) memory(m Material, threads int) float64 {
	spots := float64(m.Size.Files * m.Size.Ranks)
	builders := min(threads, e.waveWidth)
	// A thread has its cells of depths, its free squares, and a block as planes, as bytes and compressed.
	perThread := 3*16*e.cellWords + 2*min(e.setWords, spots*e.cellWords) + 24*min(e.setWords, 64*e.cellWords)
	const compressor = 4 << 20
	bytes := (8*perThread + compressor) * float64(threads)
	if e.spills() {
		bytes += e.spilledMemory(builders, threads)
	} else {
		bytes += 8 * e.setWords * e.setsInMemory(m) * float64(builders)
	}
	if e.spills() || m.Men() == kernel.MaxMen {
		// Each slice is listed, with its blocks, in this table and in those that it reads.
		const perSlice, perBlock = 500, 200
		bytes += e.slices*(perSlice+perBlock*math.Ceil(2*e.setWords/blockWords)) + m.exitsMemory(builders)
	}
	return bytes
}

func (e extent) setsInMemory(m Material) float64 {
	// Four sets, and planes for both halves: mates are at most some ten times as long as the board.
	sets := 4 + 2*math.Ceil(math.Log2(float64(12*max(m.Size.Files, m.Size.Ranks))))
	// Timelines hold about two entries of two words for each word, and several more for pawn moves, whose tables may need deriving.
	sets += 4
	if e.hasPawns() {
		const pawnMoves, derivedExits = 16, 12
		sets += pawnMoves + derivedExits
	}
	return sets
}

// kernelSets is what a kernel that spills takes: four sets, or five with a listed frontier, and their gaps, flags and scratch space.
const kernelSets = 5.5

func (e extent) spilledMemory(builders, threads int) float64 {
	// A thread has the ends of its timelines, and some tiles.
	const perThread = 64 << 20
	sets := kernelSets
	if e.hasPawns() {
		// The threads may each be deriving a part for a promotion, and a builder holds the small parts for those that capture.
		const promotions, smallParts = 4, 3
		sets = (kernelSets+smallParts)*float64(builders) + kernelSets*float64(min(threads, promotions*builders))
	}
	return 8*sets*e.setWords + perThread*float64(threads)
}

// exitsMemory returns what it takes to derive a half of the largest table that a capture leads to, for each builder that may do so at once.
func (m Material) exitsMemory(builders int) float64 {
	const setsInMemory, mostAtOnce = 40, 4
	// With pawns, promotions may come first, so that any pieces are left.
	words := m.cornerWords() * math.Pow(float64(m.Size.Files*m.Size.Ranks), float64(m.Men()-3))
	if !m.extent().hasPawns() {
		words = 0
		for _, smaller := range m.successors() {
			words = max(words, smaller.extent().setWords)
		}
	}
	return 8 * max(setsInMemory*min(words, spillWords), kernelSets*words) * float64(min(builders, mostAtOnce)+1) / 2
}

// scratch returns the most bytes that a chain's journals and timelines take on the disk.
func (e extent) scratch(threads int) float64 {
	const perWord, perWordWithPawns = 60, 300
	switch {
	case !e.spills():
		return 0
	case e.hasPawns():
		return perWordWithPawns * e.setWords * float64(min(threads, e.waveWidth))
	default:
		return perWord * e.setWords
	}
}
