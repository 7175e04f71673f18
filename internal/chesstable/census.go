package chesstable

import (
	"context"
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/census"
	"github.com/verdict-solver/verdict/internal/machine"
)

// Census counts every legal placement of the table's men by value, for White
// and for Black to move. With swap set it describes the table with the colours exchanged.
func (t *Table) Census(ctx context.Context, threads int, swap bool) (sides [2]census.Side, err error) {
	var legal [2]uint64
	for i, c := range t.chains {
		tallies, err := c.tally(ctx, threads)
		if err != nil {
			return sides, err
		}
		attackers := []chess.Color{chess.Color(i ^ one(swap))}
		if c.material == c.material.swapped() {
			attackers = []chess.Color{chess.White, chess.Black}
		}
		for _, attacker := range attackers {
			for h, tally := range tallies {
				side := &sides[attacker^half(h).mover()]
				legal[attacker^half(h).mover()] = tally.legal
				for d, count := range tally.byDepth {
					side.AddValue(t.spec.Metric.value(depth(d), half(h)), count)
				}
			}
			if deepest := tallies[wins].deepest; len(tallies[wins].byDepth) > 0 {
				sides[attacker].LongestPosition = recolored(&deepest, attacker).String()
			}
		}
	}
	for color := range sides {
		sides[color].Draw = legal[color] - sides[color].Win - sides[color].Loss
	}
	return sides, nil
}

// recolored returns a chain's position with the given side as the attacker.
func recolored(p *chess.Position, attacker chess.Color) chess.Position {
	if attacker == chess.White {
		return *p
	}
	swapped, _ := chess.Empty(p.Size()) // a position's size is valid
	for sq, piece := range p.Men() {
		swapped.Put(chess.SquareAt(sq.File(), p.Size().Ranks-1-sq.Rank()), piece.Role().Of(piece.Color().Other()))
	}
	swapped.SetTurn(p.Turn().Other())
	return swapped
}

// tally counts the positions of one half.
type tally struct {
	legal        uint64
	byDepth      []uint64
	deepest      chess.Position
	deepestBlock int
}

func (t *tally) merge(other *tally) {
	// Of equal depths the first block's wins, so the result does not depend on the threads.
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

func (c *chain) tally(ctx context.Context, threads int) (total [2]tally, err error) {
	tallies := make([][2]tally, threads)
	err = machine.Each(ctx, threads, c.blocks(), func(thread, index int) error {
		at := c.addressOf(index)
		return c.tallyBlock(&tallies[thread][at.half], at)
	})
	for thread := range tallies {
		total[wins].merge(&tallies[thread][wins])
		total[losses].merge(&tallies[thread][losses])
	}
	return total, err
}

func (c *chain) tallyBlock(t *tally, at address) error {
	b, err := c.block(at)
	if err != nil {
		return err
	}
	stored := make([]uint64, c.words)
	weights := make([]uint64, len(c.anchors))
	for a := range weights {
		weights[a] = uint64(len(c.orbit(anchor(a))) * c.sliceImages(at.slice))
	}
	for i := range c.cellsIn(at) {
		p := c.placementAt(at, i)
		c.fillStored(stored, &p, at.half)
		// A diagonal anchor's lane also stands for its twin in the transposed cell.
		hasTwin := len(c.diagonal) > 0 && c.prefersTransposed(&p, transpose)
		for word, legal := range stored {
			king := c.anchors[word/c.laneWords]
			weight := weights[word/c.laneWords] << one(hasTwin && c.file(king) == c.rank(king))
			t.legal += weight * uint64(bits.OnesCount64(legal))
			var o option
			for j := range b.bits {
				o.depth[j] = b.planes[j*b.words+i*c.words+word]
				o.won |= o.depth[j] & legal
			}
			for rest := o.won; rest != 0; {
				d, alike := o.next(rest, b.bits)
				if more := int(d) + 1 - len(t.byDepth); more > 0 {
					t.byDepth = append(t.byDepth, make([]uint64, more)...)
					t.deepestBlock = c.blockIndex(at)
					t.deepest = c.position(&p, king, c.laneSpot(word, alike), at.half)
				}
				t.byDepth[d] += weight * uint64(bits.OnesCount64(alike))
				rest &^= alike
			}
		}
	}
	return nil
}

// sliceImages returns how many arrangements of the pawns a slice stands for.
func (l *layout) sliceImages(slice int) int {
	mirrored := l.slices[slice].imaged(l.image[mirrorFiles])
	return 1 + one(l.sliceOf[l.pawns.number(mirrored.men())] < 0)
}
