package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// drawn returns the first of some facts that has squares to draw, with those, since a diagram can show only one set.
func drawn(facts []game.Fact) (fact game.Fact, labels []draw.Label) {
	for _, f := range facts {
		labels = each(f.Squares, func(square string) draw.Label { return draw.Label{Place: square} })
		for _, pair := range f.Pairs {
			for _, label := range [...]draw.Label{{Place: pair.White, Number: pair.Number}, {Place: pair.Black, Number: pair.Number}} {
				if pair.Number > 0 && !slices.Contains(labels, label) {
					labels = append(labels, label)
				}
			}
		}
		if len(labels) > 0 {
			return f, labels
		}
	}
	return fact, nil
}

// WriteExplanation gives the summary, the board with its squares, and the tree.
func WriteExplanation(w io.Writer, e explain.Explanation, style draw.Style) {
	fmt.Fprintln(w, phrase.Paragraph(e.Summary))
	legend, labels := drawn(e.Facts)
	diagram := game.DisplayOf(e.Position).Diagram(style, labels...)
	if !strings.Contains(e.Summary, legend.Text) {
		diagram.Notes = append(diagram.Notes, legend.Text)
	}
	writeDiagram(w, diagram, e.Position, Verdict(e.Analysis), style)
	if len(e.Tree) == 0 {
		return
	}
	fmt.Fprintln(w)
	writeVariation(w, e.Position, 1, e.Tree, "", style)
	if isPartial(e.Tree) {
		fmt.Fprint(w, phrase.Paragraph(partialCaveat))
	}
}

const partialCaveat = "Not every other move is proved, so a move without ! may still be the only one."

func isPartial(t game.Tree) bool {
	return slices.ContainsFunc(slices.Collect(t.All()), func(n *game.Node) bool { return n.Unproved > 0 })
}

// writeVariation gives the main line of a tree whose first move is some ply, and then its variations, further in.
func writeVariation(w io.Writer, start game.Position, ply int, t game.Tree, indent string, style draw.Style) {
	line := t.MainLine()
	var words []string
	for i, move := range game.Written(start, ply, line) {
		gists := gistsOf(line[i], i == len(line)-1)
		switch {
		case gists == "":
			words = append(words, move)
		case i == len(line)-1:
			words = append(words, strings.Fields(move+", "+gists)...)
		default:
			words = append(words, strings.Fields(move+" ("+gists+")")...)
		}
	}
	text := phrase.Wrap(indent, len(indent), words, " ")
	if indent == "" {
		text = style.Paint(draw.Bold, strings.TrimSuffix(text, "\n")) + "\n"
	}
	fmt.Fprint(w, text)
	for ; len(t) > 0; t = t[0].Replies {
		for i := range t[1:] {
			writeVariation(w, start, ply, t[1+i:2+i], strings.Repeat(" ", len(indent))+"- ", style)
		}
		ply++
	}
}

// gistsOf returns the few words that follow a move. The last of a line says at least how the game stands.
func gistsOf(n *game.Node, isLast bool) string {
	var gists []string
	for _, f := range n.Facts {
		if f.Gist != "" {
			gists = append(gists, f.Gist)
		}
	}
	if isLast && !slices.ContainsFunc(n.Facts, func(f game.Fact) bool { return f.Kind.EndsLine() }) {
		gists = append(gists, standingAfter(n))
	}
	return strings.Join(gists, ", ")
}

func standingAfter(n *game.Node) string {
	if n.Possible.Result() == outcome.Draw {
		return "with a draw"
	}
	return "and " + standing(n.Move.From(), n.Possible)
}

// ExplanationSVG draws the position with its squares, and an arrow for the main line's first move.
func ExplanationSVG(e explain.Explanation) string {
	_, labels := drawn(e.Facts)
	return SVG(e.Position, Verdict(e.Analysis), e.Tree.Moves()[:min(1, len(e.Tree))], labels...)
}

// WriteExplanationPGN gives an explanation as a game, with its sentences as comments. Its squares are coloured as Lichess and ChessBase read them.
func WriteExplanationPGN(w io.Writer, e explain.Explanation) {
	m := movetext{start: e.Position}
	m.add(pgn.Comment, e.Summary)
	if legend, labels := drawn(e.Facts); len(labels) > 0 {
		squares := each(labels, func(l draw.Label) string { return "G" + l.Place })
		m.add(pgn.Comment, fmt.Sprintf("%s [%%csl %s]", legend.Text, strings.Join(squares, ",")))
	}
	m.addTree(e.Position, 1, e.Tree)
	tags := lessonTags(input.Record{Game: &pgn.Game{}}, e.Position, phrase.Capital(game.DisplayOf(e.Position).Kind()))
	(&pgn.Game{Tags: tags, Tokens: m.out, Result: pgn.Unfinished}).Write(w)
}

// ExplanationJSON is the JSON of `explain`.
type ExplanationJSON struct {
	AnalysisJSON
	Summary  string     `json:"summary"`
	Facts    []FactJSON `json:"facts"`
	Tree     []NodeJSON `json:"tree"`
	Unproved int        `json:"unproved,omitempty"`
}

// NewExplanationJSON shapes an explanation.
func NewExplanationJSON(e explain.Explanation, warnings []string) ExplanationJSON {
	return ExplanationJSON{NewAnalysisJSON(e.Analysis, warnings), e.Summary, each(e.Facts, NewFactJSON), each(e.Tree, NewNodeJSON), e.Unproved}
}

// NodeJSON is a move of a tree.
type NodeJSON struct {
	Move     string         `json:"move"`
	SAN      string         `json:"san,omitempty"`
	Result   outcome.Result `json:"result"`
	Possible outcome.Range  `json:"possible,omitzero"`
	Mark     game.Mark      `json:"mark,omitempty"`
	Others   []string       `json:"others,omitempty"`
	Unproved int            `json:"unproved,omitempty"`
	Facts    []FactJSON     `json:"facts"`
	Intro    []string       `json:"intro,omitempty"`
	Comments []string       `json:"comments,omitempty"`
	NAGs     []int          `json:"nags,omitempty"`
	Replies  []NodeJSON     `json:"replies"`
}

// NewNodeJSON shapes a move, with all that follows it.
func NewNodeJSON(n *game.Node) NodeJSON {
	return NodeJSON{
		n.Move.String(), sanOf(n.Move), n.Possible.Result(), openRange(n.Possible), n.Mark, names(n.Others), n.Unproved,
		each(n.Facts, NewFactJSON), n.Intro, n.Comments, each(n.NAGs, func(nag uint8) int { return int(nag) }), each(n.Replies, NewNodeJSON),
	}
}

// FactJSON is a fact. Numbers has one for each of the pairs.
type FactJSON struct {
	Kind    game.FactKind `json:"kind"`
	Text    string        `json:"text"`
	Move    string        `json:"move,omitempty"`
	Pawn    string        `json:"pawn,omitempty"`
	Man     string        `json:"man,omitempty"`
	Squares []string      `json:"squares,omitempty"`
	Pairs   [][2]string   `json:"pairs,omitempty"`
	Numbers []int         `json:"numbers,omitempty"`
}

// NewFactJSON shapes a fact.
func NewFactJSON(f game.Fact) FactJSON {
	shaped := FactJSON{
		Kind: f.Kind, Text: f.Text, Man: f.Man, Squares: f.Squares,
		Pairs: each(f.Pairs, func(p game.Pair) [2]string { return [2]string{p.White, p.Black} }), Numbers: each(f.Pairs, func(p game.Pair) int { return p.Number }),
	}
	if !f.Move.IsZero() {
		shaped.Move = f.Move.String()
	}
	if f.Kind == game.FactKeySquares || f.Kind == game.FactPromotes || f.Kind == game.FactSpareMove {
		shaped.Pawn, shaped.Man = f.Man, ""
	}
	return shaped
}
