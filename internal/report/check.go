package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Check is the JSON of `check`.
type Check struct {
	PositionJSON
	game.Features
	Moves    []string `json:"moves"`
	Warnings []string `json:"warnings"`
}

// NewCheck says what stands on a board.
func NewCheck(p game.Position, warnings []string) Check {
	return Check{NewPositionJSON(p), game.DisplayOf(p).Features(), names(game.BindAll(p, game.SortByName(p, p.Moves()))), filled(warnings)}
}

// writeDiagram gives the board, the position's own line, a headline and the notes.
func writeDiagram(w io.Writer, s game.Diagram, p game.Position, headline string, style draw.Style) {
	fmt.Fprintf(w, "%s\n%s\n%s\n", s.Drawing, style.Paint(draw.Faint, p.String()), style.Paint(draw.Bold, headline))
	for _, note := range s.Notes {
		fmt.Fprint(w, phrase.Paragraph(note))
	}
}

func isOver(p game.Position) bool { return p.Ending() != game.Playing }

// Ending says why a game is over, or returns "" if it goes on.
func Ending(h *game.History, fifty bool) string {
	switch h.Ending(fifty) {
	case game.Playing:
		return ""
	case game.TooFewMen:
		return "Too few men are left to mate. It is a draw."
	case game.Dead:
		return "Neither side can ever mate. It is a draw."
	case game.FiftyMoves:
		return "It is a draw by the 50-move rule."
	case game.Repetition:
		return "The position has stood three times. It is a draw."
	default:
		return game.DisplayOf(h.Last()).Status()
	}
}

// WriteCheck says for people what stands on a board.
func WriteCheck(w io.Writer, p game.Position, style draw.Style) {
	s := game.DisplayOf(p).Diagram(style)
	s.Notes = append(s.Notes, s.Absent...)
	writeDiagram(w, s, p, game.DisplayOf(p).Status(), style)
	if moves := game.BindAll(p, p.Moves()); len(moves) > 0 {
		lead := phrase.Count(len(moves), "legal move") + ": "
		fmt.Fprint(w, phrase.Wrap(lead, len(lead), slices.Sorted(slices.Values(notations(moves))), " "))
	}
}

// Perft is the JSON of `perft`.
type Perft struct {
	PositionJSON
	Depth int    `json:"depth"`
	Paths uint64 `json:"paths"`
}
