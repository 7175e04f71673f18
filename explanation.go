package verdict

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
)

// Explanation says why a position has its result. What it shows is chosen by guesses, but all that it says is proved.
type Explanation struct {
	// Analysis is brief: it has the result, and no moves or line.
	Analysis Analysis
	// Summary is a few sentences for a player: the result, the idea, and what to avoid.
	Summary string
	// Facts is about the position itself. One of them may have squares to draw.
	Facts []Fact
	Tree  Tree
	// Unproved counts the position's moves whose results are unknown.
	Unproved int
}

// ExplainQuery says how to explain a position.
type ExplainQuery struct {
	// Query's Brief and NoLine do not matter.
	Query
	// More asks for a tree of up to 600 moves, in place of 120, and allows more time for it.
	More bool
}

// Explain solves a position as [Solver.Solve] does, and says why it has its result.
func (s *Solver) Explain(ctx context.Context, p Position, q ExplainQuery) (Explanation, error) {
	request, err := s.request(q.Query)
	if err != nil {
		return Explanation{}, err
	}
	e, err := explain.Position(ctx, s.solver, p.inner(), request, q.More)
	if err != nil {
		return Explanation{}, err
	}
	q.Brief = true
	return Explanation{analysisOf(e.Analysis, q.Query), e.Summary, each(e.Facts, factOf), treeOf(e.Tree), e.Unproved}, nil
}

func (e Explanation) inner() explain.Explanation {
	return explain.Explanation{Analysis: e.Analysis.inner(), Summary: e.Summary, Facts: each(e.Facts, Fact.inner), Tree: e.Tree.inner(), Unproved: e.Unproved}
}

// String returns what `verdict explain` prints. The zero Explanation has no text, PGN or SVG, and its JSON is null.
func (e Explanation) String() string {
	var text strings.Builder
	if e.Analysis.Position != nil {
		report.WriteExplanation(&text, e.inner(), draw.Plain)
	}
	return text.String()
}

// MarshalJSON writes what `verdict explain --json` does.
func (e Explanation) MarshalJSON() ([]byte, error) {
	if e.Analysis.Position == nil {
		return json.Marshal(nil)
	}
	return json.Marshal(report.NewExplanationJSON(e.inner(), e.Analysis.Warnings))
}

// WritePGN writes a game with the tree as its moves, and the sentences as comments.
func (e Explanation) WritePGN(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	if e.Analysis.Position != nil {
		report.WriteExplanationPGN(buffered, e.inner())
	}
	return buffered.Flush()
}

// SVG returns a file that draws the position with its squares, and the main line's first move.
func (e Explanation) SVG() string {
	if e.Analysis.Position == nil {
		return ""
	}
	return report.ExplanationSVG(e.inner())
}

// Fact is something that is proved of a position. Each kind fills the fields that it needs.
type Fact struct {
	// Kind is a name such as "zugzwang" or "key_squares". docs/explain.md defines them all.
	Kind string
	// Text is a sentence for people.
	Text string
	// Move is what is threatened, or the promotion that would fail.
	Move Move
	// Man is the square of the man that the fact is about.
	Man     string
	Squares []string
	Pairs   []Pair

	gist string
}

// Pair is corresponding squares of the two kings. In a diagram, pairs that share a square share a number.
type Pair struct {
	White, Black string
	Number       int
}

// MarshalJSON writes an item of the "facts" of `verdict explain --json`.
func (f Fact) MarshalJSON() ([]byte, error) { return json.Marshal(report.NewFactJSON(f.inner())) }

func factOf(f game.Fact) Fact {
	return Fact{string(f.Kind), f.Text, Move{f.Move}, f.Man, f.Squares, each(f.Pairs, func(p game.Pair) Pair { return Pair(p) }), f.Gist}
}

func (f Fact) inner() game.Fact {
	pairs := each(f.Pairs, func(p Pair) game.Pair { return game.Pair(p) })
	return game.Fact{Kind: game.FactKind(f.Kind), Text: f.Text, Gist: f.gist, Move: f.Move.bound, Man: f.Man, Squares: f.Squares, Pairs: pairs}
}
