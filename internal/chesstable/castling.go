package chesstable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Castlings holds the values of positions that keep a castling right, which no
// table has. The right fixes a king and a rook, so there are few such positions:
// they are listed from the one asked about, and solved one at a time.
//
// The zero Castlings is empty. It serves one metric, and is not safe for concurrent use.
type Castlings struct {
	solved map[string]outcome.Value // by FEN with the counters reset
}

// maxCastlings bounds the positions kept from one question to the next.
const maxCastlings = 1 << 20

// castlingNode is a position in which the right is kept.
type castlingNode struct {
	fen   string
	keeps []int32       // the moves that lead to other nodes
	exit  outcome.Value // the best of the other moves
	value outcome.Value // unknown until decided
}

// Value returns the value of a valid position that has a castling right.
func (c *Castlings) Value(ctx context.Context, pr Prober, p chess.Position) (outcome.Value, error) {
	p.ResetCounters()
	if _, known := c.solved[p.String()]; !known && (c.solved == nil || len(c.solved) > maxCastlings) {
		c.solved = map[string]outcome.Value{}
	}
	return c.value(ctx, pr, &p)
}

func (c *Castlings) value(ctx context.Context, pr Prober, p *chess.Position) (outcome.Value, error) {
	if p.Castling() == chess.NoCastling {
		return pr.Value(p)
	}
	fen := p.String()
	if value, known := c.solved[fen]; known {
		return value, nil
	}
	nodes, err := c.list(ctx, pr, fen)
	if err != nil {
		return outcome.Value{}, err
	}
	if err := settleCastlings(ctx, nodes, pr.Metric); err != nil {
		return outcome.Value{}, err
	}
	for _, n := range nodes {
		c.solved[n.fen] = n.value
	}
	return c.solved[fen], nil
}

// list returns the unsolved positions that quiet moves lead to while a right is kept.
func (c *Castlings) list(ctx context.Context, pr Prober, fen string) ([]castlingNode, error) {
	nodes, indexOf := []castlingNode{{fen: fen}}, map[string]int32{fen: 0}
	for i := 0; i < len(nodes); i++ {
		p, _, err := chess.ParseFEN(nodes[i].fen)
		if err != nil {
			return nil, err
		}
		moves, exit := p.Moves(), outcome.LossIn(0)
		if len(moves) == 0 && !p.InCheck() {
			exit = outcome.Of(outcome.Draw)
		}
		for _, m := range moves {
			after := p
			after.Play(m)
			zeroing := after.Clock() == 0
			if after.ResetCounters(); !zeroing && after.Castling() != chess.NoCastling {
				next := after.String()
				if _, known := c.solved[next]; !known {
					if _, listed := indexOf[next]; !listed {
						indexOf[next], nodes = int32(len(nodes)), append(nodes, castlingNode{fen: next})
					}
					nodes[i].keeps = append(nodes[i].keeps, indexOf[next])
					continue
				}
			}
			value, err := c.value(ctx, pr, &after)
			if err != nil {
				return nil, err
			}
			exit = better(exit, pr.Metric.back(value, zeroing))
		}
		if nodes[i].exit = exit; ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return nodes, nil
}

// settleCastlings decides the nodes in order of distance. What stays open is drawn.
func settleCastlings(ctx context.Context, nodes []castlingNode, metric Metric) error {
	open, deepest := make([]*castlingNode, len(nodes)), 0
	for i := range nodes {
		plies, _ := nodes[i].exit.Plies()
		open[i], deepest = &nodes[i], max(deepest, plies)
	}
	for plies := 0; plies <= deepest+1 && ctx.Err() == nil; plies++ {
		open = slices.DeleteFunc(open, func(n *castlingNode) bool {
			best := n.exit
			for _, next := range n.keeps {
				best = better(best, metric.back(nodes[next].value, false))
			}
			if distance, decided := best.Plies(); !decided || distance != plies {
				return false
			}
			n.value, deepest = best, max(deepest, plies)
			return true
		})
	}
	for _, n := range open {
		n.value = outcome.Of(outcome.Draw)
	}
	return ctx.Err()
}
