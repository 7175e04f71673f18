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
}

func (t *movetext) add(kind pgn.Kind, text string) {
	t.out = append(t.out, pgn.Token{Kind: kind, Text: text})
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

// addTree adds a tree whose first move is some ply, with its marks, and its facts as comments.
func (t *movetext) addTree(ply int, tree game.Tree) {
	for ; len(tree) > 0; tree = tree[0].Replies {
		n := tree[0]
		t.addMove(n.Move, ply)
		if n.Mark != "" {
			t.add(pgn.Glyph, string(n.Mark))
		}
		facts := each(n.Facts, func(f game.Fact) string { return f.Text })
		if comment := strings.TrimSpace(n.Comment + " " + strings.Join(facts, " ")); comment != "" {
			t.add(pgn.Comment, comment)
		}
		for _, other := range tree[1:] {
			t.addVariation(ply, other)
		}
		ply++
	}
}

func (t *movetext) addVariation(ply int, first *game.Node) {
	t.add(pgn.Open, "")
	t.addTree(ply, game.Tree{first})
	t.add(pgn.Close, "")
}
