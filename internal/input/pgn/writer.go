package pgn

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
)

var (
	escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	// A brace would end a comment.
	commentEscaper = strings.NewReplacer("}", ")", "{", "(", "\t", " ")
)

// Write gives the game in standard syntax. The text of a move token is written
// as it is, so it should bring its number. No text can break out of its tag or comment.
func (g *Game) Write(w io.Writer) {
	if !g.IsRemark() {
		g = g.withStandardResult()
	}
	for _, comment := range g.Preamble {
		writeWords(w, commentWords(comment))
	}
	for _, tag := range g.Tags {
		fmt.Fprintf(w, "[%s \"%s\"]\n", tag.Name, escaper.Replace(text.Printable(tag.Value)))
	}
	if len(g.Tags) > 0 {
		fmt.Fprintln(w)
	}
	var words []string
	followsMove := false
	for _, t := range g.Tokens {
		if !t.IsAnnotation() {
			followsMove = t.Kind == Move
		} else if !followsMove {
			t.Kind = Comment // other programs take a glyph only after its move
		}
		words = append(words, t.words()...)
	}
	// A remark is read back as the preamble of the next game, so it is written as one.
	if g.IsRemark() {
		writeWords(w, words)
		return
	}
	writeWords(w, append(words, string(g.Result)))
	fmt.Fprintln(w)
}

func (t Token) words() []string {
	nag, isNAG := NAGOf(t.Text)
	switch {
	case t.Kind == Open:
		return []string{"("}
	case t.Kind == Close:
		return []string{")"}
	case t.Kind == Move:
		return []string{text.Printable(t.Text)}
	case t.Kind == Glyph && isNAG:
		return []string{GlyphOf(nag)}
	default:
		return commentWords(t.Text)
	}
}

// commentWords keeps a word that must not start a line, such as a tag or "[%clk", with the one before it.
func commentWords(comment string) (words []string) {
	run := []byte("{")
	inCommand := false
	for word := range strings.FieldsSeq(text.Printable(commentEscaper.Replace(comment))) {
		if inCommand || strings.ContainsAny(word[:1], "[%") {
			run = append(run, ' ')
		} else {
			words = append(words, string(run))
			run = run[:0]
		}
		run = append(run, word...)
		opens := strings.LastIndex(word, "[%")
		closes := strings.LastIndex(word, "]")
		inCommand = opens > closes || inCommand && closes < 0
	}
	return append(words, string(run), "}")
}

func writeWords(w io.Writer, words []string) {
	const width = 79
	column := 0
	for _, word := range words {
		if column > 0 && column+1+len(word) > width {
			fmt.Fprintln(w)
			column = 0
		} else if column > 0 {
			word = " " + word
		}
		fmt.Fprint(w, word)
		column += len(word)
	}
	fmt.Fprintln(w)
}

const unreadLead = "Cannot be read: "

// IsUnread reports whether a comment holds the moves of a game, as WriteAsRead leaves them.
func IsUnread(comment string) bool { return strings.HasPrefix(comment, unreadLead) }

// WriteAsRead gives a game that was not played. If only its tags were refused, as those of a helpmate are, its moves stay as they
// were written. Otherwise they go inside a comment, so that nothing is lost and other programs still read the file.
func (g *Game) WriteAsRead(w io.Writer, isRefusedByTags bool) {
	kept := *g
	if isRefusedByTags && !g.isMalformed || g.hasOnlyAnnotations() {
		kept.Tokens = slices.Clone(g.Tokens)
		for i, t := range kept.Tokens {
			kept.Tokens[i].Text = strings.TrimSpace(t.Number + " " + t.Text)
		}
		kept.Write(w)
		return
	}
	kept.Tokens = []Token{{Kind: Comment, Text: unreadLead + Quote(g.Tokens)}}
	// Without tags or moves it is no game, and its result would be taken for that of the game before it.
	if len(g.Tags) == 0 && g.Result != "" {
		kept.Tokens[0].Text += " " + string(g.Result)
		kept.Result = ""
	}
	kept.Write(w)
}
