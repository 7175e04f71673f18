package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/review"
)

// WritePGN gives the game back with the findings as comments and variations, and all that it held.
func (r Game) WritePGN(w io.Writer) {
	record := *r.Record.Game
	a := annotator{Game: r, movetext: movetext{start: r.Record.Start}, in: record.Tokens}
	a.copyLine(r.Record.Start, 1, true)
	if c := r.Contradiction; c != nil && !slices.ContainsFunc(a.out, func(t pgn.Token) bool { return isComment(t, r.tell(c)) }) {
		a.add(pgn.Comment, r.tell(c))
	}
	record.Tags = r.Record.StandardTags()
	record.Tokens = a.out
	if record.IsRemark() {
		record.Result = pgn.Unfinished // it is a game, though only comments are left
	}
	record.Write(w)
}

// annotator copies a game's tokens, with each move numbered and in standard notation.
type annotator struct {
	Game
	movetext
	in []pgn.Token
}

// copyLine copies the moves from a position up to the end of their variation.
func (a *annotator) copyLine(p game.Position, ply int, isMain bool) {
	var before game.Position
	var findings func() // of the last move, written after its own glyphs and comments
	defer func() { findings() }()
	for findings = func() {}; len(a.in) > 0 && a.in[0].Kind != pgn.Close; {
		t := a.in[0]
		a.in = a.in[1:]
		switch {
		case t.Kind == pgn.Open:
			a.copyVariation(before, ply-1)
		case t.Kind != pgn.Move:
			a.out = append(a.out, t)
		default:
			m, ok := a.moveOf(t, p, ply, isMain)
			if !ok {
				a.keepAsComment(t)
				return
			}
			findings()
			a.addMove(m, ply)
			if marks := strings.TrimLeft(t.Text[len(strings.TrimRight(t.Text, "!?+#")):], "+#"); marks != "" {
				a.add(pgn.Glyph, strings.TrimRight(marks, "+#"))
			}
			if isMain {
				findings = a.annotate(ply)
			}
			before = p
			p = m.After()
			ply++
		}
	}
}

// moveOf returns the move that a token names. Only the main line may have a null move.
func (a *annotator) moveOf(t pgn.Token, p game.Position, ply int, isMain bool) (game.BoundMove, bool) {
	m, err := p.ParseMove(t.Text)
	if err != nil && isMain {
		return a.Record.Played.At(ply - 1), true
	}
	return game.Bind(p, m), err == nil
}

func isComment(t pgn.Token, comment string) bool {
	return t.Kind == pgn.Comment && strings.Join(strings.Fields(t.Text), " ") == comment
}

// copyVariation copies one whose bracket has been read. If it holds no move that can be played, it becomes a comment.
func (a *annotator) copyVariation(from game.Position, ply int) {
	start := len(a.out)
	a.add(pgn.Open, "")
	if from == nil {
		a.keepAsComment()
	} else {
		a.copyLine(from, ply, false)
	}
	a.in = a.in[min(1, len(a.in)):]
	if slices.ContainsFunc(a.out[start:], func(t pgn.Token) bool { return t.Kind == pgn.Move }) {
		a.add(pgn.Close, "")
	} else {
		a.out = slices.Delete(a.out, start, start+1)
	}
}

// keepAsComment turns the rest of a variation, which cannot be played, into words.
func (a *annotator) keepAsComment(tokens ...pgn.Token) {
	for depth := 0; len(a.in) > 0 && (depth > 0 || a.in[0].Kind != pgn.Close); a.in = a.in[1:] {
		depth += a.in[0].Nesting()
		tokens = append(tokens, a.in[0])
	}
	a.add(pgn.Comment, pgn.Quote(tokens))
}

// note gives the last move a glyph, unless that is empty, and a comment. It
// reports false, and adds nothing, if an earlier review has left that comment.
func (a *annotator) note(glyph, comment string) bool {
	if len(a.in) > 0 && isComment(a.in[0], comment) {
		return false
	}
	if glyph != "" && a.out[len(a.out)-1].Text != glyph {
		a.add(pgn.Glyph, glyph)
	}
	a.add(pgn.Comment, comment)
	return true
}

// annotate marks the main line's move that was just written, and returns the function that adds its variations.
func (a *annotator) annotate(ply int) func() {
	i, found := slices.BinarySearchFunc(a.Plies, ply, func(p review.Ply, ply int) int { return p.Number - ply })
	suspect := slices.IndexFunc(a.Suspects, func(s review.Suspect) bool { return s.Number == ply })
	if !found && suspect < 0 {
		return func() {}
	}
	// A reader takes glyphs only straight after the move, so the game's own go first.
	for len(a.in) > 0 && a.in[0].Kind == pgn.Glyph {
		a.out = append(a.out, a.in[0])
		a.in = a.in[1:]
	}
	if !found {
		a.note("", "This "+doubtOf(a.Suspects[suspect]))
		return func() {}
	}
	p := a.Plies[i]
	switch groups := a.dualGroups(p); {
	case p.IsMistake():
		if !a.note("??", fmt.Sprintf("This %s Instead: %s. Why: %s", change(p), strings.Join(a.instead(p), ", "), p.Reason)) {
			break
		}
		return func() {
			if len(p.Best) > 0 {
				a.addVariation(ply, &game.Node{Move: p.Best[0].Move})
			}
			if len(p.Refutation) > 0 {
				a.addVariation(ply, &game.Node{Move: p.Played.Move, Replies: p.Refutation})
			}
		}
	case p.IsOnlyMove():
		a.note("□", "This "+onlyMove(p))
	case len(groups) > 0:
		a.note("", strings.Join(each(groups, dualGroup.sentence), " "))
	}
	return func() {}
}
