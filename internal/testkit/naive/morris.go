package naive

import (
	"fmt"
	"math"

	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// Morris solves valid positions by listing all that they can lead to. The zero Morris is ready to use.
type Morris struct {
	solved map[morrisKey]outcome.Value
}

// morrisKey is the mover's side and then the other, turned to the least of the board's
// sixteen symmetries: neither the colours nor the turning matter.
type morrisKey uint64

func keyOf(p morris.Position) morrisKey {
	least := morrisKey(math.MaxUint64)
	for i := range symmetries {
		var key morrisKey
		for _, side := range [...]morris.Side{p.Side(p.Turn()), p.Side(p.Turn().Other())} {
			key = (key<<8 | morrisKey(side.Hand)) << morris.PointCount
			for point := range side.Board.All() {
				key |= morrisKey(symmetries[i][point])
			}
		}
		least = min(least, key)
	}
	return least
}

// MorrisClass is the same for two positions if a symmetry, or exchanging the colours, makes one the other.
func MorrisClass(p morris.Position) uint64 { return uint64(keyOf(p)) }

// symmetries gives each point's images. They come from its coordinates, so they owe nothing to the kernel's.
var symmetries = func() (all [16][morris.PointCount + 1]morris.Stones) {
	for i := range all {
		for point := range morris.AllPoints.All() {
			x, y := point.File()-3, point.Rank()-3
			if ring := max(x, -x, y, -y); i&8 != 0 {
				x = x / ring * (4 - ring)
				y = y / ring * (4 - ring)
			}
			if i&4 != 0 {
				x = -x
			}
			for range i % 4 {
				x, y = -y, x
			}
			image, _ := morris.ParsePoint(fmt.Sprintf("%c%d", 'd'+x, 4+y)) // a point's image is a point
			all[i][point] = image.Stones()
		}
	}
	return all
}()

// Value returns a position's value for the side to move.
func (n *Morris) Value(p morris.Position) outcome.Value {
	if p.Side(p.Turn()).Total() < morris.MinStones {
		return outcome.LossIn(0)
	}
	key := keyOf(p)
	if _, ok := n.solved[key]; !ok {
		n.solveFrom(p)
	}
	return n.solved[key]
}

// solveFrom solves every position that steps lead to from the start, and that is not solved yet.
func (n *Morris) solveFrom(start morris.Position) {
	if n.solved == nil {
		n.solved = map[morrisKey]outcome.Value{}
	}
	positions := []morris.Position{start}
	indexOf := map[morrisKey]int32{keyOf(start): 0}
	var nodes []node
	for i := 0; i < len(positions); i++ {
		var this node
		moves := positions[i].Moves()
		if len(moves) == 0 {
			this.value = outcome.LossIn(0)
		}
		for _, m := range moves {
			next := positions[i].After(m)
			key := keyOf(next)
			index, listed := indexOf[key]
			if !listed {
				if _, solved := n.solved[key]; solved || m.From == morris.NoPoint || m.Take != morris.NoPoint {
					this.exits = append(this.exits, n.Value(next).Back())
					continue
				}
				index = int32(len(positions))
				indexOf[key] = index
				positions = append(positions, next)
			}
			this.inside = append(this.inside, index)
		}
		nodes = append(nodes, this)
	}
	settle(nodes)
	for i, p := range positions {
		n.solved[keyOf(p)] = nodes[i].value
	}
}
