package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
)

// ProblemJSON is the JSON of `mate`.
type ProblemJSON struct {
	Position string `json:"position"`
	MateJSON
	// NoMateWithin is there only if the budget ran out.
	NoMateWithin *int     `json:"no_mate_within,omitempty"`
	Warnings     []string `json:"warnings"`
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
}

// Defence is a reply to a key.
type Defence struct {
	Move   game.BoundMove
	Answer solve.Mate
}

// IsOpen reports whether there may be a mate that was not found.
func (p Problem) IsOpen() bool { return p.In == 0 && p.Refuted < p.Within && !isOver(p.Position) }

// Progress says how deep an open problem is proved.
func (p Problem) Progress() string {
	if p.Refuted == 0 {
		return "nothing is proved"
	}
	return "there is no mate within " + phrase.Count(p.Refuted, "move")
}

// JSON shapes the proof.
func (p Problem) JSON(warnings []string) ProblemJSON {
	m := ProblemJSON{Position: p.Position.String(), MateJSON: NewMateJSON(p.Mate), Warnings: filled(warnings)}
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
