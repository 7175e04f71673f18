package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Check is the JSON of `check`.
type Check struct {
	position
	Status      string              `json:"status,omitempty"`
	Checks      []attack            `json:"checks,omitzero"`
	Mills       *bySide[[][]string] `json:"mills,omitempty"`
	DoubleMills *bySide[[]string]   `json:"double_mills,omitempty"`
	Moves       []string            `json:"moves"`
	Warnings    []string            `json:"warnings"`
}

type attack struct {
	King string `json:"king"`
	By   string `json:"by"`
}

type bySide[T any] struct {
	White T `json:"white"`
	Black T `json:"black"`
}

func forSides[T any](f func(morris.Color) T) *bySide[T] {
	return &bySide[T]{f(morris.White), f(morris.Black)}
}

// NewCheck says what stands on a board.
func NewCheck(p verdict.Position, warnings []string) Check {
	c := Check{position: newPosition(p), Moves: sorted(names(p.Moves())), Warnings: filled(warnings)}
	if board, ok := p.Chess(); ok {
		c.Status = board.Status().String()
		c.Checks = filled(attacks(&board))
	}
	if board, ok := p.Morris(); ok {
		c.Mills = forSides(func(side morris.Color) [][]string {
			return each(board.Side(side).Board.Mills(), func(m morris.Mill) []string { return each(m[:], morris.Point.String) })
		})
		c.DoubleMills = forSides(func(side morris.Color) []string {
			return each(board.DoubleMills(side), func(d morris.DoubleMill) string { return d.Step.String() })
		})
	}
	return c
}

func attacks(board *chess.Position) (all []attack) {
	for _, king := range kings(board) {
		for _, by := range board.Attackers(king, board.At(king).Color().Other()) {
			all = append(all, attack{king.String(), by.String()})
		}
	}
	return all
}

func kings(board *chess.Position) (squares []chess.Square) {
	for sq, piece := range board.Men() {
		if piece.Role() == chess.King {
			squares = append(squares, sq)
		}
	}
	return squares
}

// scene is a board drawn with its marks, and the sentences that say what they mean.
type scene struct {
	drawing string
	notes   []string
}

// Notes says in sentences what is marked on a board.
func Notes(p verdict.Position) []string { return newScene(p, render.Plain).notes }

func newScene(p verdict.Position, style render.Style) (s scene) {
	if board, ok := p.Chess(); ok {
		marks := map[chess.Square]render.Mark{}
		for _, king := range kings(&board) {
			if sentence, attacked := render.Attack(&board, king, marks); attacked {
				s.notes = append(s.notes, sentence)
			}
		}
		return scene{render.Chess(&board, marks, style), s.notes}
	}
	board, _ := p.Morris()
	marks := map[morris.Point]render.Mark{}
	if white, black := board.Side(morris.White).Hand, board.Side(morris.Black).Hand; white+black > 0 {
		s.notes = append(s.notes, fmt.Sprintf("Stones in hand: White %d, Black %d.", white, black))
	}
	for color := morris.White; color <= morris.Black; color++ {
		side := render.Capital(color.String())
		if mills := board.Side(color).Board.Mills(); len(mills) > 0 {
			s.notes = append(s.notes, fmt.Sprintf("%s has %s: %s.", side, render.Count(len(mills), "mill"), render.List(each(mills, morris.Mill.String))))
		}
		for _, double := range board.DoubleMills(color) {
			s.notes = append(s.notes, fmt.Sprintf("%s has a double mill: %s.", side, render.DoubleMill(double, marks)))
		}
	}
	return scene{render.Morris(board, marks, style), s.notes}
}

// write gives the board, the position's own line, a headline and the notes.
func (s scene) write(w io.Writer, p verdict.Position, headline string, style render.Style) {
	fmt.Fprintf(w, "%s\n%s\n%s\n", s.drawing, style.Paint(render.Faint, p.String()), style.Paint(render.Bold, headline))
	for _, note := range s.notes {
		fmt.Fprint(w, render.Paragraph(note))
	}
}

// GameOver says how a game has ended, or returns "" if the side to move can play.
func GameOver(p verdict.Position) string {
	if len(p.Moves()) > 0 {
		return ""
	}
	mover := render.Capital(p.Turn())
	other := render.Capital(p.Turn().Other())
	board, _ := p.Chess()
	stones, isMorris := p.Morris()
	switch {
	case isMorris && stones.Side(stones.Turn()).Total() < morris.MinStones:
		return fmt.Sprintf("%s has fewer than three stones: %s has won.", mover, other)
	case isMorris:
		return fmt.Sprintf("%s has no move: %s has won.", mover, other)
	case p.Game() == verdict.TwoPawns:
		race, _ := pawnrace.FromBoard(board) // it came from a race
		return fmt.Sprintf("%s %s has won.", render.RaceEnd(race), other)
	case board.InCheck():
		return fmt.Sprintf("Checkmate: %s has won.", other)
	default:
		return fmt.Sprintf("Stalemate: %s has no move and is not in check. It is a draw.", mover)
	}
}

// Plight says in one sentence whose move it is, and whether that side is in check or has no move.
func Plight(p verdict.Position) string {
	board, isChess := p.Chess()
	mover, over := render.Capital(p.Turn()), GameOver(p)
	switch {
	case over != "":
		return over
	case isChess && board.InCheck():
		return mover + " is to move, and is in check."
	case isChess:
		return mover + " is to move, and is not in check."
	default:
		return mover + " is to move."
	}
}

// WriteCheck says for people what stands on a board.
func WriteCheck(w io.Writer, p verdict.Position, style render.Style) {
	s := newScene(p, style)
	if p.Game() == verdict.Morris && !strings.Contains(strings.Join(s.notes, ""), "mill") {
		s.notes = append(s.notes, "Neither side has a mill.")
	}
	s.write(w, p, Plight(p), style)
	if moves := p.Moves(); len(moves) > 0 {
		lead := render.Count(len(moves), "legal move") + ": "
		fmt.Fprint(w, render.Wrap(lead, len(lead), sorted(notations(moves)), " "))
	}
}

// Perft is the JSON of `perft`.
type Perft struct {
	Position string `json:"position"`
	Depth    int    `json:"depth"`
	Paths    uint64 `json:"paths"`
}
