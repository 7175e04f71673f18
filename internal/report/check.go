package report

import (
	"fmt"
	"io"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/wire"
)

// Check is the JSON of `check`.
type Check struct {
	wire.Position
	game.Facts
	Moves    []string `json:"moves"`
	Warnings []string `json:"warnings"`
}

// NewCheck says what stands on a board.
func NewCheck(p verdict.Position, warnings []string) Check {
	return Check{wire.NewPosition(game.Of(p)), game.Of(p).Facts(), sorted(names(p.Moves())), filled(warnings)}
}

// writeScene gives the board, the position's own line, a headline and the notes.
func writeScene(w io.Writer, s game.Scene, p verdict.Position, headline string, style draw.Style) {
	fmt.Fprintf(w, "%s\n%s\n%s\n", s.Drawing, style.Paint(draw.Faint, p.String()), style.Paint(draw.Bold, headline))
	for _, note := range s.Notes {
		fmt.Fprint(w, phrase.Paragraph(note))
	}
}

// Plight says in one sentence whose move it is, or else how the game has ended.
func Plight(p verdict.Position) string { return game.Of(p).Plight() }

func isOver(p verdict.Position) bool { return game.Of(p).Ending() != game.Playing }

// Ending says why a game is over, or returns "" if it goes on.
func Ending(h *verdict.History, fifty bool) string {
	switch h.Ending(fifty) {
	case verdict.Playing:
		return ""
	case verdict.TooFewMen:
		return "Too few men are left to mate. It is a draw."
	case verdict.Dead:
		return "Neither side can ever mate. It is a draw."
	case verdict.FiftyMoves:
		return "It is a draw by the 50-move rule."
	case verdict.Repetition:
		return "The position has stood three times. It is a draw."
	default:
		return Plight(h.Position())
	}
}

// WriteCheck says for people what stands on a board.
func WriteCheck(w io.Writer, p verdict.Position, style draw.Style) {
	s := game.Of(p).Scene(style)
	s.Notes = append(s.Notes, s.Absent...)
	writeScene(w, s, p, Plight(p), style)
	if moves := p.Moves(); len(moves) > 0 {
		lead := phrase.Count(len(moves), "legal move") + ": "
		fmt.Fprint(w, phrase.Wrap(lead, len(lead), sorted(notations(moves)), " "))
	}
}

// Perft is the JSON of `perft`.
type Perft struct {
	Position string `json:"position"`
	Depth    int    `json:"depth"`
	Paths    uint64 `json:"paths"`
}
