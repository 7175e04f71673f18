package naive

import (
	"math"

	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// Morris solves valid positions by listing all that they can lead to. The zero Morris is ready to use.
type Morris struct {
	solved map[morrisKey]outcome.Value
}

// morrisKey is the mover's side and then the other: the colours do not matter.
type morrisKey [2]uint32

func keyOf(p morris.Position) (key morrisKey) {
	for i := range key {
		side := p.Side(p.Turn() ^ morris.Color(i))
		key[i] = uint32(side.Hand)<<morris.PointCount | uint32(side.Board)
	}
	return key
}

// Value returns a position's value for the side to move.
func (n *Morris) Value(p morris.Position) outcome.Value {
	if p.Side(p.Turn()).Total() < morris.MinStones {
		return outcome.LossIn(0)
	}
	if _, ok := n.solved[keyOf(p)]; !ok {
		n.solveFrom(p)
	}
	return n.solved[keyOf(p)]
}

// solveFrom solves every position that steps lead to from the start, and that is not solved yet.
func (n *Morris) solveFrom(start morris.Position) {
	if n.solved == nil {
		n.solved = map[morrisKey]outcome.Value{}
	}
	positions, indexOf := []morris.Position{start}, map[morrisKey]int32{keyOf(start): 0}
	var nodes []node
	for i := 0; i < len(positions); i++ {
		var this node
		moves := positions[i].Moves()
		if len(moves) == 0 {
			this.value = outcome.LossIn(0)
		}
		for _, m := range moves {
			next := positions[i].After(m)
			index, listed := indexOf[keyOf(next)]
			if !listed {
				if _, solved := n.solved[keyOf(next)]; solved || m.From == morris.NoPoint || m.Take != morris.NoPoint {
					this.exits = append(this.exits, n.Value(next).Back())
					continue
				}
				index = int32(len(positions))
				indexOf[keyOf(next)], positions = index, append(positions, next)
			}
			this.inside = append(this.inside, index)
		}
		nodes = append(nodes, this)
	}
	settle(nodes, math.MaxInt)
	for i, p := range positions {
		n.solved[keyOf(p)] = nodes[i].value
	}
}
