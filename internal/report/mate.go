package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

// ProblemJSON is the JSON of `mate`.
type ProblemJSON struct {
	PositionJSON
	MateJSON
	// NoMateWithin is there only if the budget ran out.
	NoMateWithin *int `json:"no_mate_within,omitempty"`
	// Stipulated and Flaws are there only if the input states something that is checked.
	Stipulated int           `json:"stipulated,omitempty"`
	Flaws      []review.Flaw `json:"flaws,omitzero"`
	Warnings   []string      `json:"warnings"`
}

// Problem is what has been proved of a position's mate.
type Problem struct {
	Position game.Position
	Within   int
	solve.Mate
	// Refuted is the most moves within which there is no mate. It is below Within if there is a mate, or the budget ran out.
	Refuted int
	// Defences holds, for the first keys, each reply with the mate that follows it.
	Defences [][]Defence
	// Stated is what the input says of the mate. Its length, if it has one, is Within.
	Stated input.Problem
	// Flaws and WrongBest are those of review.FlawsOf, if the problem is checked.
	Flaws     []review.Flaw
	WrongBest []string
}

// Defence is a reply to a key.
type Defence struct {
	Move   game.BoundMove
	Answer solve.Mate
}

// IsOpen reports whether there may be a mate that was not found.
func (p Problem) IsOpen() bool { return p.In == 0 && p.Refuted < p.Within && !isOver(p.Position) }

// IsChecked reports whether the input states something that the search has settled.
func (p Problem) IsChecked() bool {
	return !p.IsOpen() && (p.Stated.MateIn > 0 || len(p.Stated.Best) > 0 && p.In > 0)
}

// flawSentences says in what ways it is not as it is stated.
func (p Problem) flawSentences() []string {
	return each(p.Flaws, func(flaw review.Flaw) string {
		return "It fails: " + map[review.Flaw]string{
			review.NoMate:      fmt.Sprintf("it is given as a mate in %d.", p.Stated.MateIn),
			review.ShorterMate: fmt.Sprintf("it is given as a mate in %d, and is shorter.", p.Stated.MateIn),
			review.SecondKey:   "it is cooked, since a problem must have just one key.",
			review.WrongBest:   text.Printable(fmt.Sprintf("its bm has %.80s, which is no key.", phrase.List(p.WrongBest))),
		}[flaw]
	})
}

// Progress says how deep an open problem is proved.
func (p Problem) Progress() string {
	if p.Refuted == 0 {
		return "nothing is proved"
	}
	return "there is no mate within " + phrase.Count(p.Refuted, "move")
}

// JSON shapes the proof.
func (p Problem) JSON(warnings []string) ProblemJSON {
	m := ProblemJSON{PositionJSON: NewPositionJSON(p.Position), MateJSON: NewMateJSON(p.Mate), Stipulated: p.Stated.MateIn, Warnings: filled(warnings)}
	if p.IsChecked() {
		m.Flaws = filled(p.Flaws)
	}
	if p.IsOpen() {
		m.NoMateWithin = &p.Refuted
	}
	return m
}

func (p Problem) headline() string {
	side, keys := phrase.Capital(p.Position.Turn()), notations(p.Keys)
	switch {
	case isOver(p.Position):
		return game.DisplayOf(p.Position).Status()
	case p.IsOpen():
		return fmt.Sprintf("Whether %s mates within %s is unknown: %s.", side, phrase.Count(p.Within, "move"), p.Progress())
	case len(keys) == 0:
		return fmt.Sprintf("%s has no forced mate within %s.", side, phrase.Count(p.Within, "move"))
	case len(keys) == 1:
		return fmt.Sprintf("%s mates in %d. The only key is %s.", side, p.In, keys[0])
	default:
		return fmt.Sprintf("%s mates in %d. There are %d keys: %s.", side, p.In, len(keys), phrase.List(keys))
	}
}

// Write gives the board, each key, and every defence with the moves that answer it fastest.
func (p Problem) Write(w io.Writer, style draw.Style) {
	writeDiagram(w, game.DisplayOf(p.Position).Diagram(style), p.Position, p.headline(), style)
	for _, sentence := range p.flawSentences() {
		fmt.Fprintln(w, style.Paint(draw.Bad, sentence))
	}
	for i, defences := range p.Defences {
		fmt.Fprintf(w, "\n%s\n", style.Paint(draw.Good, numbered(p.Position, p.Keys[i:i+1])[0]))
		writeDefences(w, defences)
	}
}

// writeDefences groups the defences that have the same answers, the longest first.
func writeDefences(w io.Writer, defences []Defence) {
	type variation struct {
		defences []string
		answers  string
		length   int
	}
	var variations []variation
	for _, d := range defences {
		answers := strings.Join(notations(d.Answer.Keys), " or ")
		i := slices.IndexFunc(variations, func(v variation) bool { return v.answers == answers && v.length == d.Answer.In })
		if i < 0 {
			i = len(variations)
			variations = append(variations, variation{nil, answers, d.Answer.In})
		}
		variations[i].defences = append(variations[i].defences, d.Move.Notation())
	}
	slices.SortStableFunc(variations, func(a, b variation) int { return b.length - a.length })
	for _, v := range variations {
		sentence := fmt.Sprintf("%s: %s", strings.Join(v.defences, ", "), v.answers)
		if v.length > 1 {
			sentence += fmt.Sprintf(", mate in %d", v.length)
		}
		fmt.Fprint(w, phrase.Wrap("  after ", len("  after "), strings.Fields(sentence), " "))
	}
}

// ProblemCount adds up the problems of a run that state something to check. The zero ProblemCount is ready to use.
type ProblemCount struct {
	checked, open int
	failed        []string
}

// Add counts a problem, given its place in the input.
func (c *ProblemCount) Add(p Problem, place string) {
	if p.IsChecked() {
		c.checked++
	} else if p.Stated.MateIn > 0 {
		c.open++
	}
	if len(p.Flaws) > 0 {
		c.failed = append(c.failed, place)
	}
}

// Sentence says how many have failed, and which. It is empty if none has stated anything.
func (c *ProblemCount) Sentence() string {
	if c.checked+c.open == 0 {
		return ""
	}
	sentence := fmt.Sprintf("%s: %d failed", phrase.Count(c.checked+c.open, "problem"), len(c.failed))
	if len(c.failed) > 0 {
		sentence += " (" + strings.Join(fewOf(c.failed), ", ") + ")"
	}
	if c.open > 0 {
		sentence += fmt.Sprintf(", %d unknown", c.open)
	}
	return text.Printable(sentence + ".")
}
