package verdict

import (
	"encoding/json"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/outcome"
)

// Tree is the moves that an explanation or a record has in one position, each with what follows. The first is the main line's.
type Tree []Node

// MainLine returns the first move, its first reply, and so on.
func (t Tree) MainLine() (moves []Move) {
	for ; len(t) > 0; t = t[0].Replies {
		moves = append(moves, t[0].Move)
	}
	return moves
}

// Node is a move in a tree. In an explanation all that it says is proved. In a record it has what the author wrote, and nothing is.
type Node struct {
	Move Move
	// Possible is the move's results that are not ruled out, for the mover. In an explanation it is one, unless that of the tree's position is open too.
	Possible outcome.Range
	Mark     Mark
	// Others is the moves that keep the win or the draw as well. Unproved counts those of which that is not known.
	Others   []Move
	Unproved int
	// Facts is about the position after the move.
	Facts   []Fact
	Replies Tree

	// Comments follow the move in a record. Intro has those that stand before it, at the start of a variation or after one.
	Intro, Comments []string
	// NAGs has the move's Numeric Annotation Glyphs but for its Mark, such as 18 for "+-".
	NAGs []uint8
}

// MarshalJSON writes an item of the "tree" of `verdict explain --json`. That of a record also has "intro", "comments" and "nags".
func (n Node) MarshalJSON() ([]byte, error) { return json.Marshal(report.NewNodeJSON(n.inner())) }

// Mark is a judgement of a move. An explanation's follow Nunn's convention, and most moves have none. A record may also have "!!", "!?" and "?!".
type Mark string

// The marks of an explanation.
const (
	// MarkOnlyMove is for the only move that keeps a win or a draw, where there is a choice. A [Detour] does not count as another.
	MarkOnlyMove Mark = "!"
	// MarkHalfPoint and MarkWholePoint are for what a mistake costs.
	MarkHalfPoint  Mark = "?"
	MarkWholePoint Mark = "??"
)

// treeOf follows the main line in a loop, since that of a record may be very long.
func treeOf(t game.Tree) (tree Tree) {
	for into := &tree; len(t) > 0; t = t[0].Replies {
		*into = each(t, func(n *game.Node) Node {
			node := Node{Move{n.Move}, n.Possible, Mark(n.Mark), each(n.Others, moveOf), n.Unproved, each(n.Facts, factOf), nil, n.Intro, n.Comments, n.NAGs}
			if n != t[0] {
				node.Replies = treeOf(n.Replies)
			}
			return node
		})
		into = &(*into)[0].Replies
	}
	return tree
}

func (t Tree) inner() game.Tree { return each(t, Node.inner) }

func (n Node) inner() *game.Node {
	return &game.Node{
		Move: n.Move.bound, Possible: n.Possible, Mark: game.Mark(n.Mark), Others: each(n.Others, Move.inner), Unproved: n.Unproved,
		Facts: each(n.Facts, Fact.inner), Replies: n.Replies.inner(), Intro: n.Intro, Comments: n.Comments, NAGs: n.NAGs,
	}
}
