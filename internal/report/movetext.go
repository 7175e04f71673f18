package report

import (
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
)

// movetext collects the tokens of a game of PGN, with each move numbered and in standard notation. Plies count from 1 at its start.
type movetext struct {
	start game.Position
	out   []pgn.Token
	// amended has what to write in place of some nodes. It may be nil.
	amended map[*game.Node]*game.Node
}

func (t *movetext) add(kind pgn.Kind, texts ...string) {
	for _, text := range texts {
		t.out = append(t.out, pgn.Token{Kind: kind, Text: text})
	}
}

func (t *movetext) addMove(m game.BoundMove, ply int) {
	notation := m.Notation()
	number := strconv.Itoa(game.MoveNumberAt(t.start, ply))
	// Black's move needs its number only where it does not follow White's.
	if game.MoverAt(t.start, ply) == game.White {
		notation = number + ". " + notation
	} else if n := len(t.out); n == 0 || t.out[n-1].Kind != pgn.Move {
		notation = number + "... " + notation
	}
	t.add(pgn.Move, notation)
}

// current returns a node with its amendments.
func (t *movetext) current(n *game.Node) *game.Node {
	if amended := t.amended[n]; amended != nil {
		return amended
	}
	return n
}

// addTree adds a tree of a position, whose first move is some ply. Its facts become comments.
func (t *movetext) addTree(p game.Position, ply int, tree game.Tree) {
	for ; len(tree) > 0; ply++ {
		n := t.current(tree[0])
		t.add(pgn.Comment, n.Intro...)
		t.addMove(game.Bind(p, n.Move.Code), ply)
		if n.Mark != "" {
			t.add(pgn.Glyph, string(n.Mark))
		}
		t.add(pgn.Glyph, each(n.NAGs, pgn.GlyphOf)...)
		t.add(pgn.Comment, n.Comments...)
		if len(n.Facts) > 0 {
			t.add(pgn.Comment, strings.Join(each(n.Facts, func(f game.Fact) string { return f.Text }), " "))
		}
		for other := 1; other < len(tree); other++ {
			t.add(pgn.Open, "")
			t.addTree(p, ply, tree[other:other+1])
			t.add(pgn.Close, "")
		}
		p = p.After(n.Move.Code)
		tree = n.Replies
	}
}
