package problems

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/problems/sparse"
)

// The reasons keep the problem's own letters and coordinates, which are not those of chess.
const cstateKey = "Small letters are White, whose pawns move toward greater y. A square is (x,y)."

// mostEscapes is how many of the moves that end a check are shown.
const mostEscapes = 30

// reasons says what attacks the kings. Where one king is attacked, it also returns the first of the moves that end that, and how many more there are.
func (s state) reasons() (sentences []string, escapes []sparse.Move, more int) {
	checked := s.checked()
	for _, side := range checked {
		var men []string
		for _, m := range s.Checkers(side) {
			men = append(men, fmt.Sprintf("the %s on %s", m.Piece.Role(), place(m.At)))
		}
		sentences = append(sentences, fmt.Sprintf("The %s king on %s is attacked by %s.", side, place(s.King(side).At), phrase.List(men)))
	}
	if len(checked) == 0 {
		return []string{"Neither king is attacked."}, nil, 0
	}
	if len(checked) > 1 {
		return sentences, nil, 0
	}
	escapes = s.Escapes(checked[0])
	if len(escapes) == 0 {
		return append(sentences, "No move ends the check."), nil, 0
	}
	shown := min(len(escapes), mostEscapes)
	return append(sentences, "The check is ended by "+phrase.Count(len(escapes), "move")+":"), escapes[:shown], len(escapes) - shown
}

func escapeNames(escapes []sparse.Move, more int) (names []string) {
	for _, m := range escapes {
		names = append(names, fmt.Sprintf("%s %s to %s", m.Man.Piece.Role(), place(m.Man.At), place(m.To)))
	}
	if more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return names
}

func (s state) ExplainAsText(_ context.Context, style draw.Style) (string, error) {
	var out strings.Builder
	if s.Side <= chess.MaxSide {
		out.WriteString(draw.NumberedRows(strings.Fields(s.rows()), style) + "\n")
	}
	out.WriteString(cstateKey + "\n")
	sentences, escapes, more := s.reasons()
	for _, sentence := range sentences {
		out.WriteString(phrase.Paragraph(sentence))
	}
	for _, name := range escapeNames(escapes, more) {
		out.WriteString("  " + name + "\n")
	}
	return out.String(), nil
}

func (s state) explain(context.Context) (Explanation, error) {
	checked := s.checked()
	w := s.windowOn(s.King(append(checked, chess.White)[0]).At)
	sentences, escapes, more := s.reasons()
	if len(escapes) > 0 {
		sentences[len(sentences)-1] += " " + strings.Join(escapeNames(escapes, more), ", ") + "."
	}
	e := Explanation{Reasons: append(sentences, cstateKey), Picture: w.picture()}
	if w.side < s.Side {
		e.Reasons = append(e.Reasons, fmt.Sprintf("The board shows %s at its top left to %s. An attacker from beyond is drawn at the edge, on its line.", place(w.first), place(w.last())))
	}
	show := func(m sparse.Man) { e.Picture.Men[w.square(m.At).String()] = string(m.Piece.Letter()) }
	for _, m := range s.Men {
		if w.holds(m.At) {
			show(m)
		}
	}
	for _, side := range checked {
		king := s.King(side).At
		if !w.holds(king) {
			continue
		}
		for _, m := range s.Checkers(side) {
			if near, ok := w.drawnNear(king, *m); ok {
				show(near)
				e.Mark(draw.AttackMark, w.square(near.At), w.square(king))
			}
		}
	}
	for _, m := range escapes {
		if w.holds(m.Man.At) && w.holds(m.To) {
			e.Mark(draw.BestMoveMark, w.square(m.Man.At), w.square(m.To))
		}
	}
	return e, nil
}

// window is the square part of a board that a page draws, with y growing downward as in CSTATE1's rows.
type window struct {
	first sparse.Point
	side  int64
}

// windowOn returns the whole of a small board, and of a large one the part round a square.
func (s state) windowOn(centre sparse.Point) window {
	const reach = 4
	if s.Side <= chess.MaxSide {
		return window{sparse.Point{X: 1, Y: 1}, s.Side}
	}
	start := func(at int64) int64 { return min(max(at-reach, 1), s.Side-2*reach) }
	return window{sparse.Point{X: start(centre.X), Y: start(centre.Y)}, 2*reach + 1}
}

func (w window) last() sparse.Point {
	return sparse.Point{X: w.first.X + w.side - 1, Y: w.first.Y + w.side - 1}
}

func (w window) holds(p sparse.Point) bool {
	return p.X >= w.first.X && p.Y >= w.first.Y && p.X <= w.last().X && p.Y <= w.last().Y
}

func (w window) square(p sparse.Point) chess.Square {
	return chess.SquareAt(int(p.X-w.first.X), int(w.last().Y-p.Y))
}

// drawnNear returns a king's attacker as it is drawn: one outside the window comes along its line to the window's edge.
// It reports false if there is no such square, as for a knight or where the king is on that edge.
func (w window) drawnNear(king sparse.Point, m sparse.Man) (sparse.Man, bool) {
	if w.holds(m.At) || m.Piece.Role() == chess.Knight {
		return m, w.holds(m.At)
	}
	toward := func(from, to int64) int64 { return from + min(max(to-from, -1), 1) }
	at := king
	for {
		next := sparse.Point{X: toward(at.X, m.At.X), Y: toward(at.Y, m.At.Y)}
		if !w.holds(next) {
			return sparse.Man{At: at, Piece: m.Piece}, at != king
		}
		at = next
	}
}

// picture returns the empty window. A coordinate above 99 is labelled with its last two digits.
func (w window) picture() draw.Picture {
	label := func(coordinate int64) string {
		if coordinate < 100 {
			return strconv.FormatInt(coordinate, 10)
		}
		return fmt.Sprintf("’%02d", coordinate%100)
	}
	picture := draw.NewPicture(int(w.side), int(w.side))
	for i := range w.side {
		picture.FileLabels = append(picture.FileLabels, label(w.first.X+i))
		picture.RankLabels = append(picture.RankLabels, label(w.last().Y-i))
	}
	return picture
}
