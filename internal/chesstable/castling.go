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
	solved map[castlingKey]outcome.Value
}

// castlingKey packs a position of the standard board, without its counters.
// Each man has 11 bits, and the turn, the rights and the en passant file have 9.
type castlingKey uint64

func castlingKeyOf(p *chess.Position) (key castlingKey) {
	for sq, piece := range p.Men() {
		key = key<<11 | castlingKey(piece.Role())<<7 | castlingKey(piece.Color())<<6 | castlingKey(8*sq.Rank()+sq.File())
	}
	key = key<<9 | castlingKey(p.Turn())<<8 | castlingKey(p.Castling())<<4
	if sq := p.EnPassant(); sq != chess.NoSquare {
		key |= castlingKey(1 + sq.File())
	}
	return key
}

// maxCastlings bounds the positions kept from one question to the next.
const maxCastlings = 1 << 20

// castlingNode is a position in which the right is kept.
type castlingNode struct {
	key   castlingKey
	fen   string        // until its moves are listed
	keeps []int32       // the moves that lead to other nodes
	exit  outcome.Value // the best of the other moves
	value outcome.Value // unknown until decided
}

// Value returns the value of a valid position that has a castling right.
func (c *Castlings) Value(ctx context.Context, pr Prober, p chess.Position) (outcome.Value, error) {
	if _, known := c.solved[castlingKeyOf(&p)]; !known && (c.solved == nil || len(c.solved) > maxCastlings) {
		c.solved = map[castlingKey]outcome.Value{}
	}
	return c.value(ctx, pr, &p)
}

func (c *Castlings) value(ctx context.Context, pr Prober, p *chess.Position) (outcome.Value, error) {
	if p.Castling() == chess.NoCastling {
		return pr.Value(p)
	}
	key := castlingKeyOf(p)
	if value, known := c.solved[key]; known {
		return value, nil
	}
	nodes, err := c.list(ctx, pr, castlingNode{key: key, fen: p.String()})
	if err != nil {
		return outcome.Value{}, err
	}
	if err := settleCastlings(ctx, nodes, pr.Metric); err != nil {
		return outcome.Value{}, err
	}
	for _, n := range nodes {
		c.solved[n.key] = n.value
	}
	return c.solved[key], nil
}

// list returns the unsolved positions that quiet moves lead to while a right is kept.
func (c *Castlings) list(ctx context.Context, pr Prober, start castlingNode) ([]castlingNode, error) {
	nodes := []castlingNode{start}
	indexOf := map[castlingKey]int32{start.key: 0}
	var moves []chess.Move
	var keeps []int32
	for i := 0; i < len(nodes) && ctx.Err() == nil; i++ {
		p, _, err := chess.ParseFEN(nodes[i].fen)
		if err != nil {
			return nil, err
		}
		p.ResetCounters()
		exit := outcome.LossIn(0)
		moves = p.AppendMoves(moves[:0])
		keeps = keeps[:0]
		if len(moves) == 0 && !p.InCheck() {
			exit = outcome.Of(outcome.Draw)
		}
		for _, m := range moves {
			undo := p.Play(m)
			if key, open := c.openKey(&p); open {
				index, listed := indexOf[key]
				if !listed {
					index = int32(len(nodes))
					indexOf[key] = index
					nodes = append(nodes, castlingNode{key: key, fen: p.String()})
				}
				keeps = append(keeps, index)
			} else {
				value, err := c.value(ctx, pr, &p)
				if err != nil {
					return nil, err
				}
				exit = better(exit, pr.Metric.back(value, p.Clock() == 0))
			}
			p.TakeBack(undo)
		}
		nodes[i] = castlingNode{key: nodes[i].key, keeps: slices.Clone(keeps), exit: exit}
	}
	return nodes, ctx.Err()
}

// openKey reports whether the last move was quiet, kept a right, and led to a position that is not solved.
func (c *Castlings) openKey(p *chess.Position) (key castlingKey, open bool) {
	if p.Clock() == 0 || p.Castling() == chess.NoCastling {
		return 0, false
	}
	key = castlingKeyOf(p)
	_, solved := c.solved[key]
	return key, !solved
}

// settleCastlings decides the nodes in order of distance. What stays open is drawn.
func settleCastlings(ctx context.Context, nodes []castlingNode, metric Metric) error {
	open, deepest := make([]*castlingNode, len(nodes)), 0
	for i := range nodes {
		plies, _ := nodes[i].exit.Plies()
		open[i] = &nodes[i]
		deepest = max(deepest, plies)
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
			n.value = best
			deepest = max(deepest, plies)
			return true
		})
	}
	for _, n := range open {
		n.value = outcome.Of(outcome.Draw)
	}
	return ctx.Err()
}
