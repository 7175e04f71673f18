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
}

func readTree(a *alphabet, start game.Position, tokens []pgn.Token) Tree {
	r := treeReader{Tree: Tree{Root: &game.Node{}}}
	r.notation, r.left = notationOf(a, start, tokens)
	r.readLine(fork{r.Root, start, 1}, true)
	return r.Tree
}

// fork is a place in the tree at which a move is to come.
type fork struct {
	after    *game.Node
	position game.Position
	ply      int
}

// lineReader reads the main line, or one variation.
type lineReader struct {
	*treeReader
	isMain bool
	// next is where the line goes on. previous is where its last move was played, and is the same until it has one.
	next, previous fork
	// intro is the comments that wait for the next move, since they start a variation or follow one.
	intro    []string
	holdsOff bool
}

// readLine reads up to the bracket that closes the line, and takes that too.
func (r *treeReader) readLine(from fork, isMain bool) {
	l := lineReader{treeReader: r, isMain: isMain, next: from, previous: from, holdsOff: !isMain}
	for len(r.left) > 0 && r.left[0].Kind != pgn.Close {
		t := r.take()
		switch {
		case t.Kind == pgn.Open:
			r.readLine(l.previous, false)
			l.holdsOff = true
		case t.Kind != pgn.Move:
			l.annotate(t)
		case !r.isMoveNumber(t, l.next.ply):
			l.readMove(t)
		}
	}
	l.next.after.Comments = append(l.next.after.Comments, l.intro...)
	if len(r.left) > 0 {
		r.take()
	}
}

func (r *treeReader) take() pgn.Token {
	t := r.left[0]
	r.left = r.left[1:]
	return t
}

// annotate gives a glyph to the line's last move, and a comment to that or to the next.
func (l *lineReader) annotate(t pgn.Token) {
	last := l.next.after
	nag, isNAG := pgn.NAGOf(t.Text)
	switch isGlyph := t.Kind == pgn.Glyph && isNAG && last != l.previous.after; {
	case isGlyph && last.Mark == "" && pgn.MarkOf(nag) != "":
		last.Mark = game.Mark(pgn.MarkOf(nag))
	case isGlyph:
		last.NAGs = append(last.NAGs, nag)
	case l.holdsOff:
		l.intro = append(l.intro, t.Text)
	default:
		last.Comments = append(last.Comments, t.Text)
		l.recallUnplayable(t)
	}
}

// parse returns a token's move in the position at which the line goes on.
func (l *lineReader) parse(t pgn.Token) (m game.Move, letters string, err error) {
	letters, err = l.play(func(move string) (err error) {
		m, err = l.next.position.Board().ParseMove(move)
		return err
	}, t)
	return m, letters, err
}

func (l *lineReader) readMove(t pgn.Token) {
	m, letters, err := l.parse(t)
	if err != nil {
		l.setAside(t, err)
		return
	}
	n := &game.Node{Move: game.BoundMove{Code: m}, Possible: outcome.Anything(), Intro: l.intro}
	// The line's own move comes first, though a variation has stood before it.
	place := len(l.next.after.Replies)
	if l.isMain {
		place = 0
	}
	l.next.after.Replies = slices.Insert(l.next.after.Replies, place, n)
	l.previous = l.next
	l.next = fork{n, l.next.position.After(m), l.next.ply + 1}
	l.intro = nil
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
	for len(l.left) > 0 && (l.left[0].IsAnnotation() || l.left[0].Kind == pgn.Open) {
		if t := l.take(); t.Kind == pgn.Open {
			l.readLine(l.next, false)
		} else {
			rest = append(rest, t)
		}
	}
	for depth := 0; len(l.left) > 0 && depth+l.left[0].Nesting() >= 0; {
		depth += l.left[0].Nesting()
		rest = append(rest, l.take())
	}
	l.next.after.Comments = append(l.next.after.Comments, unplayableLead+pgn.Quote(rest))
}

func (l *lineReader) noteUnplayable(move pgn.Token, cause error) {
	l.Unplayable = append(l.Unplayable, Unplayable{l.next.after, move.Text, &text.Error{Line: move.Line, Cause: cause}})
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
	if _, _, err := l.parse(move); err != nil {
		l.noteUnplayable(move, err)
	}
}
