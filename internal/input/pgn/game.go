// Package pgn reads and writes the syntax of PGN: tags, moves, comments, glyphs
// and variations. It knows no rules, so it serves chess and Morris records alike.
package pgn

import (
	"cmp"
	"slices"
	"strings"
)

// The limits on one game, far above real use.
const (
	maxTags   = 1000
	MaxTokens = 200_000
	maxDepth  = 200      // of variations within variations
	maxText   = 16 << 20 // bytes in all its tags and tokens
)

// Kind is what a token is.
type Kind uint8

// The kinds of token.
const (
	Move    Kind = iota
	Comment      // its text is without the braces
	Glyph        // "$1", or a sign such as "!?" or "+-"
	Open         // a variation starts, in place of the last move
	Close
)

// Token is one item of a game's moves, and the line on which it starts.
type Token struct {
	Kind Kind
	Line int
	Text string
	// Number is the move number that stood before a move, such as "12...".
	Number string
}

// Nesting returns 1 for a token that opens a variation, -1 for one that closes it, and else 0.
func (t Token) Nesting() int {
	switch t.Kind {
	case Open:
		return 1
	case Close:
		return -1
	default:
		return 0
	}
}

// IsAnnotation reports whether the token is a comment or a glyph.
func (t Token) IsAnnotation() bool { return t.Kind == Comment || t.Kind == Glyph }

// Quote returns tokens as running text, for a comment.
func Quote(tokens []Token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = cmp.Or(map[Kind]string{Open: "(", Close: ")"}[t.Kind], t.Number+t.Text)
	}
	return strings.Join(words, " ")
}

// Tag is a name with its value.
type Tag struct{ Name, Value string }

// Game is one record.
type Game struct {
	Line        int
	Preamble    []string // the comments before its tags
	Tags        []Tag
	Tokens      []Token
	Result      Score  // empty if the record has none
	spelling    string // of Result, as it was written
	isMalformed bool
	// Warnings tells what was passed over or mended.
	Warnings []string
}

// Tag returns a tag's value, whatever the case of its name, or "".
func (g *Game) Tag(name string) string {
	if i := g.tagIndex(name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

func (g *Game) tagIndex(name string) int {
	return slices.IndexFunc(g.Tags, func(t Tag) bool { return len(t.Name) == len(name) && strings.EqualFold(t.Name, name) })
}

// LastMoves returns the indices of the tokens of the main line's last n moves, or of as many as it has, the latest first.
func (g *Game) LastMoves(n int) (last []int) {
	for i, depth := len(g.Tokens)-1, 0; i >= 0 && len(last) < n; i-- {
		depth += g.Tokens[i].Nesting()
		if depth == 0 && g.Tokens[i].Kind == Move {
			last = append(last, i)
		}
	}
	return last
}

// HasVariations reports whether the game has any.
func (g *Game) HasVariations() bool {
	return slices.ContainsFunc(g.Tokens, func(t Token) bool { return t.Kind == Open })
}

// IsRemark reports whether the record is only comments and marks that follow the last game.
func (g *Game) IsRemark() bool { return len(g.Tags) == 0 && g.Result == "" && g.hasOnlyAnnotations() }

func (g *Game) hasOnlyAnnotations() bool {
	return !slices.ContainsFunc(g.Tokens, func(t Token) bool { return !t.IsAnnotation() })
}

// Score returns the result in the game's tag if that is a win or a draw, and else the one after its moves.
func (g *Game) Score() Score {
	if tagged := ParseScore(g.Tag("Result")); tagged != "" && tagged != Unfinished {
		return tagged
	}
	return g.Result
}

// Bytes returns about the memory that the game takes.
func (g *Game) Bytes() int {
	const eachToken, eachTag = 48, 48
	bytes := eachToken*cap(g.Tokens) + eachTag*cap(g.Tags)
	for _, t := range g.Tokens {
		bytes += len(t.Text)
	}
	for _, tag := range g.Tags {
		bytes += len(tag.Name) + len(tag.Value)
	}
	for _, comment := range g.Preamble {
		bytes += eachTag + len(comment)
	}
	return bytes
}
