package chesstable

import (
	"context"
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Census counts every legal placement of the table's men by value, for White and for Black
// to move. A cursed win counts as a draw. With swap set it describes the table with the colours exchanged.
func (t *Table) Census(ctx context.Context, work store.Work, swap bool) (sides [2]table.Side, err error) {
	var legal [2]uint64
	for _, c := range t.chains {
		tallies, err := c.tally(ctx, work)
		if err != nil {
			return sides, err
		}
		for _, attacker := range c.attackers(swap) {
			for h, tally := range tallies {
				side := &sides[attacker^kernel.Half(h).Mover()]
				legal[attacker^kernel.Half(h).Mover()] = tally.legal
				for d, count := range tally.byDepth {
					side.AddValue(t.spec.Metric.Value(kernel.Depth(d), kernel.Half(h)), count)
				}
			}
			if wins := &tallies[kernel.Wins]; len(wins.byDepth) > 0 {
				sides[attacker].LongestPosition = wins.deepest[attacker].String()
			}
		}
	}
	for color := range sides {
		sides[color].Draw = legal[color] - sides[color].Win - sides[color].Loss
	}
	return sides, nil
}

// tally counts the positions of one half.
type tally struct {
	legal        uint64
	byDepth      []uint64
	deepest      [2]chess.Position // by the attacker's colour
	deepestBlock int
}

func (t *tally) merge(other *tally) {
	// Of the longest positions, that of the first block is kept, so the result does not depend on the threads.
	if n := len(other.byDepth) - len(t.byDepth); n > 0 || n == 0 && other.deepestBlock < t.deepestBlock {
		t.byDepth = append(t.byDepth, make([]uint64, n)...)
		t.deepest = other.deepest
		t.deepestBlock = other.deepestBlock
	}
	t.legal += other.legal
	for d, count := range other.byDepth {
		t.byDepth[d] += count
	}
}

func (c *chain) tally(ctx context.Context, work store.Work) (total [2]tally, err error) {
	tallies := make([][2]tally, work.Threads)
	err = c.eachBlock(ctx, work, func(thread int, r *cellReader, at address) error {
		return c.tallyBlock(&tallies[thread][at.half], r, at)
	})
	for thread := range tallies {
		total[kernel.Wins].merge(&tallies[thread][kernel.Wins])
		total[kernel.Losses].merge(&tallies[thread][kernel.Losses])
	}
	return total, err
}

func (c *chain) tallyBlock(t *tally, r *cellReader, at address) error {
	weights := make([]uint64, len(c.Anchors))
	for a := range weights {
		weights[a] = uint64(len(c.Orbit(kernel.Anchor(a))) * c.sliceImages(at.slice))
	}
	return c.eachCell(r, at, func(p *kernel.Placement, stored []uint64) error {
		// A diagonal anchor's lane also stands for its twin in the transposed cell.
		hasTwin := len(c.Diagonal) > 0 && c.prefersTransposed(p, kernel.Transpose)
		for word, legal := range stored {
			king := c.Anchors[word/c.LaneWords]
			weight := weights[word/c.LaneWords] << one(hasTwin && c.File(king) == c.Rank(king))
			t.legal += weight * uint64(bits.OnesCount64(legal))
			for rest := legal & r.depths.Nonzero(word); rest != 0; {
				d, alike := r.depths.Words[word].Next(rest, r.depths.Bits)
				if more := int(d) + 1 - len(t.byDepth); more > 0 {
					t.byDepth = append(t.byDepth, make([]uint64, more)...)
					t.deepestBlock = c.blockIndex(at)
					defender, mirror := c.LaneSpot(word, alike), c.Image[kernel.MirrorRanks]
					t.deepest[chess.White] = c.Position(p, king, defender, at.half)
					t.deepest[chess.Black] = c.Position(new(swapped(c.Geometry, *p)), mirror[defender], mirror[king], at.half^1)
				}
				t.byDepth[d] += weight * uint64(bits.OnesCount64(alike))
				rest &^= alike
			}
		}
		return nil
	})
}

// sliceImages returns how many arrangements of the pawns a slice stands for.
func (l *layout) sliceImages(number int) int {
	return 1 + one(l.sliceOf[l.pawns.imageNumber(l.slices[number], l.Image[kernel.MirrorFiles])] < 0)
}
