package naive

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Chess solves valid positions, all under the same rules, by listing all that they can lead to. The zero Chess counts plies to mate.
type Chess struct {
	// Fifty counts plies to the next capture, pawn move or mate. Past 100 the 50-move rule
	// draws the game, and a zeroing move that leads to such a position counts as 101.
	Fifty bool
	// Given, if not nil, is asked about a position first. It returns an unknown value for one that is to be solved.
	Given  func(*chess.Position) outcome.Value
	solved map[chessKey]outcome.Value
}

// chessKey is each man's square and piece, then the rest of the position but for the counters.
type chessKey struct {
	men       [8]uint32
	size      chess.Size
	turn      chess.Color
	enPassant chess.Square
	castles   [8]bool
}

func chessKeyOf(p *chess.Position) chessKey {
	key := chessKey{size: p.Size(), turn: p.Turn(), enPassant: p.EnPassant()}
	i := 0
	for sq, piece := range p.Men() {
		key.men[i] = uint32(sq)<<8 | uint32(piece)
		key.castles[i] = p.MayCastle(sq)
		i++
	}
	return key
}

// Value returns a position's value for the side to move.
func (c *Chess) Value(p chess.Position) outcome.Value {
	if c.Given != nil {
		if value := c.Given(&p); value.Result() != outcome.Unknown {
			return value
		}
	}
	key := chessKeyOf(&p)
	if _, ok := c.solved[key]; !ok {
		c.solveFrom(p)
	}
	return c.solved[key]
}

// solveFrom solves every position that quiet moves lead to from the start, and that is not solved yet.
func (c *Chess) solveFrom(start chess.Position) {
	if c.solved == nil {
		c.solved = map[chessKey]outcome.Value{}
	}
	queue := []*chess.Position{&start}
	keys := []chessKey{chessKeyOf(&start)}
	indexOf := map[chessKey]int32{chessKeyOf(&start): 0}
	var nodes []node
	for ; len(queue) > 0; queue = queue[1:] {
		var n node
		p := queue[0]
		moves := p.Moves()
		queue[0] = nil
		if len(moves) == 0 && p.InCheck() {
			n.value = outcome.LossIn(0)
		} else if len(moves) == 0 {
			n.value = outcome.Of(outcome.Draw)
		}
		for _, m := range moves {
			undo := p.Play(m)
			key, zeroing := chessKeyOf(p), p.Clock() == 0
			if index, listed := indexOf[key]; listed {
				n.inside = append(n.inside, index)
			} else if _, solved := c.solved[key]; solved || zeroing {
				n.exits = append(n.exits, c.exit(*p, zeroing))
			} else {
				next := *p
				n.inside = append(n.inside, int32(len(keys)))
				indexOf[key] = int32(len(keys))
				keys = append(keys, key)
				queue = append(queue, &next)
			}
			p.TakeBack(undo)
		}
		nodes = append(nodes, n)
	}
	settle(nodes)
	for i, key := range keys {
		c.solved[key] = nodes[i].value
	}
}

func (c *Chess) exit(next chess.Position, zeroing bool) outcome.Value {
	after := c.Value(next)
	value, count := after.Back(), 1
	if plies, _ := after.Plies(); plies > 100 {
		count = 101
	}
	switch {
	case c.Fifty && zeroing && value.Result() == outcome.Win:
		return outcome.WinIn(count)
	case c.Fifty && zeroing && value.Result() == outcome.Loss:
		return outcome.LossIn(count)
	default:
		return value
	}
}

// Placements calls visit with every valid position of the pieces on a board,
// with each side to move. Like pieces that follow one another are unordered.
func Placements(size chess.Size, pieces []chess.Piece, visit func(chess.Position)) {
	empty, _ := chess.Empty(size) // a test's size is valid
	PlacementsOn(empty, pieces, visit)
}

// PlacementsOn is Placements with the size and the rules of an empty board.
func PlacementsOn(empty chess.Position, pieces []chess.Piece, visit func(chess.Position)) {
	size := empty.Size()
	var place func(p chess.Position, pieces []chess.Piece, from int)
	place = func(p chess.Position, pieces []chess.Piece, from int) {
		for turn := chess.White; turn <= chess.Black && len(pieces) == 0; turn++ {
			p.SetTurn(turn)
			if p.Validate() == nil {
				visit(p)
			}
		}
		for i := from; i < size.Files*size.Ranks && len(pieces) > 0; i++ {
			if sq := chess.SquareAt(i%size.Files, i/size.Files); p.At(sq) == chess.NoPiece {
				next, start := p, 0
				next.Put(sq, pieces[0])
				if slices.Index(pieces[1:], pieces[0]) == 0 {
					start = i
				}
				place(next, pieces[1:], start)
			}
		}
	}
	place(empty, pieces, 0)
}
