package input

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/outcome"
)

// Tree is all that a record's moves hold: its main line and its variations, with their marks and comments.
type Tree struct {
	// Root has no move. Its comments stand before the first, and its replies are the tree.
	Root *game.Node
	// Unplayable has what cannot be played, in the order of the text.
	Unplayable []Unplayable
}

// Unplayable is a move that is illegal, ambiguous or unreadable. With the rest of its line, it has become a comment.
type Unplayable struct {
	// After is the move that it follows, or the root.
	After *game.Node
	// Move is as it was written, and Cause is a *text.Error.
	Move  string
	Cause error
}

// unplayableLead starts such a comment. It is known again when the game has been written and is read back.
const unplayableLead = "Cannot be played: "

// Tree reads the variations of a record that has a start. It takes time and memory in step with them.
func (r *Record) Tree() Tree {
	best := readTree(r.alphabet, r.Start, r.Tokens)
	// The main line may have had no letter by which to tell the language.
	if len(best.Unplayable) > 0 && r.isLanguageOpen && r.Start.Game() != adapter.Morris && len(rulesOf(r.Start).Defined()) == 0 {
		letters := pieceLetters(allMoves(r.Tokens))
		for _, a := range foreignAlphabets {
			if strings.Trim(letters, englishLetters) == "" || !a.mayHave(letters) || !r.hasSameLineIn(a) {
				continue
			}
			if other := readTree(a, r.Start, r.Tokens); len(other.Unplayable) < len(best.Unplayable) {
				best = other
			}
		}
	}
	best.Root.Replies.Bind(r.Start)
	return best
}

// IsUnread reports whether the tree is empty only because an earlier reading has failed, and has left the moves as a comment.
func (t Tree) IsUnread() bool {
	return len(t.Root.Replies) == 0 && slices.ContainsFunc(t.Root.Comments, pgn.IsUnread)
}

func (r *Record) hasSameLineIn(a *alphabet) bool {
	other := playIn(a, r.Start, r.Tokens)
	return other.played.Plies() == r.Plies && other.hasMovesOf(reading{played: r.Played})
}

func allMoves(tokens []pgn.Token) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, t := range tokens {
			if t.Kind == pgn.Move && !yield(t.Text) {
				return
			}
		}
	}
}

// treeReader makes a Tree whose moves are not yet bound.
type treeReader struct {
	Tree
	notation
	left []pgn.Token
	// depth counts the lines that are being read.
	depth int
}

func readTree(a *alphabet, start game.Position, tokens []pgn.Token) Tree {
	r := treeReader{Tree: Tree{Root: &game.Node{}}}
	r.notation, r.left = notationOf(a, start, tokens)
	r.readLine(r.Root, start, 0)
	return r.Tree
}

// lineReader reads the main line, or one variation.
type lineReader struct {
	*treeReader
	played *game.History
	// earlier counts the plies before the line's first.
	earlier int
	// last is the line's last move, and parent the move before that. Until it has one, both are the move that it follows.
	last, parent *game.Node
	// intro is the comments that wait for the next move. They do so once holdsOff is set: at the start of a variation, and after one.
	intro []string
	// prefixes is the glyphs that wait for the line's first move.
	prefixes         []uint8
	holdsOff, isMain bool
}

// readLine reads the line that follows a move, which has led to a position after some plies. It ends with the bracket that closes it.
func (r *treeReader) readLine(after *game.Node, from game.Position, plies int) {
	r.depth++
	l := lineReader{treeReader: r, played: game.NewHistory(from), earlier: plies, last: after, parent: after, isMain: r.depth == 1, holdsOff: r.depth > 1}
	for len(r.left) > 0 && r.left[0].Kind != pgn.Close {
		t := r.take()
		switch {
		case t.Kind == pgn.Open:
			l.readVariation(l.parent, max(0, l.played.Plies()-1))
		case t.Kind != pgn.Move:
			l.annotate(t)
		case !r.isMoveNumber(t, plies+l.played.Plies()+1):
			l.readMove(t)
		}
	}
	l.last.Comments = append(l.last.Comments, l.intro...)
	for _, nag := range l.prefixes {
		l.last.Comments = append(l.last.Comments, pgn.GlyphOf(nag))
	}
	if len(r.left) > 0 {
		r.take()
	}
	r.depth--
}

// readVariation reads one that leaves the line after a move, which ends some of its plies.
func (l *lineReader) readVariation(after *game.Node, plies int) {
	l.readLine(after, l.played.PositionAfter(plies), l.earlier+plies)
	l.holdsOff = true
}

func (r *treeReader) take() pgn.Token {
	t := r.left[0]
	r.left = r.left[1:]
	return t
}

// annotate gives a glyph to the line's last move, and a comment to that or to the next.
func (l *lineReader) annotate(t pgn.Token) {
	last := l.last
	nag, isNAG := pgn.NAGOf(t.Text)
	switch isGlyph := t.Kind == pgn.Glyph && isNAG && l.played.Plies() > 0; {
	case isGlyph && last.Mark == "" && pgn.MarkOf(nag) != "":
		last.Mark = game.Mark(pgn.MarkOf(nag))
	case isGlyph:
		last.NAGs = append(last.NAGs, nag)
	case t.Kind == pgn.Glyph && isNAG && pgn.IsPrefix(nag):
		l.prefixes = append(l.prefixes, nag)
	case l.holdsOff:
		l.intro = append(l.intro, t.Text)
	default:
		last.Comments = append(last.Comments, t.Text)
		l.recallUnplayable(t)
	}
}

func (l *lineReader) readMove(t pgn.Token) {
	letters, err := l.play(l.played, t)
	if err != nil {
		l.setAside(t, err)
		return
	}
	n := &game.Node{Move: game.BoundMove{Code: l.played.At(l.played.Plies() - 1).Code}, Possible: outcome.Anything(), Intro: l.intro, NAGs: l.prefixes}
	// The main line's move comes first, though a variation has stood before it.
	place := len(l.last.Replies)
	if l.isMain {
		place = 0
	}
	l.last.Replies = slices.Insert(l.last.Replies, place, n)
	l.parent, l.last = l.last, n
	l.intro, l.prefixes = nil, nil
	l.holdsOff = false
	for _, glyph := range [...]string{t.Mark(), letters} {
		if glyph != "" {
			l.annotate(pgn.Token{Kind: pgn.Glyph, Text: glyph})
		}
	}
}

// setAside turns the rest of the line into a comment, from a move that cannot be played. The variations of that move can be, and are read.
func (l *lineReader) setAside(move pgn.Token, cause error) {
	l.noteUnplayable(move, cause)
	rest := []pgn.Token{move}
	// Without a first move they could only be written back as the main line.
	hasPlace := !l.isMain || l.played.Plies() > 0
	for hasPlace && len(l.left) > 0 && (l.left[0].IsAnnotation() || l.left[0].Kind == pgn.Open) {
		if t := l.take(); t.Kind == pgn.Open {
			l.readVariation(l.last, l.played.Plies())
		} else {
			rest = append(rest, t)
		}
	}
	for depth := 0; len(l.left) > 0 && depth+l.left[0].Nesting() >= 0; {
		depth += l.left[0].Nesting()
		rest = append(rest, l.take())
	}
	l.last.Comments = append(l.last.Comments, unplayableLead+pgn.Quote(rest))
}

func (l *lineReader) noteUnplayable(move pgn.Token, cause error) {
	l.Unplayable = append(l.Unplayable, Unplayable{l.last, move.Text, &text.Error{Line: move.Line, Cause: cause}})
}

// recallUnplayable notes a comment that setAside has made in an earlier reading, unless its move has been mended since.
func (l *lineReader) recallUnplayable(comment pgn.Token) {
	rest, ok := strings.CutPrefix(comment.Text, unplayableLead)
	if !ok {
		return
	}
	word, _, _ := strings.Cut(rest, " ")
	_, written := pgn.CutNumber(word)
	move := pgn.Token{Kind: pgn.Move, Line: comment.Line, Text: cmp.Or(written, "?")}
	if _, err := l.play(game.NewHistory(l.played.Last()), move); err != nil {
		l.noteUnplayable(move, err)
	}
}
