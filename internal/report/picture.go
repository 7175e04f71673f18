package report

import (
	"cmp"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/morris"
)

// NewPicture returns a board with its attacks, mills and double mills marked, and the first move of a line.
func NewPicture(p verdict.Position, line []verdict.Move) render.Picture {
	picture := render.Picture{Men: map[string]string{}, Points: []string{}, Links: []render.Link{}, Marks: []render.Link{}}
	if board, ok := p.Chess(); ok {
		picture.Files = board.Size().Files
		picture.Ranks = board.Size().Ranks
		for sq, piece := range board.Men() {
			picture.Men[sq.String()] = string(piece.Letter())
		}
		for _, a := range attacks(&board) {
			picture.Marks = append(picture.Marks, render.Link{Kind: render.AttackMark, From: a.By, To: a.King})
		}
	}
	if board, ok := p.Morris(); ok {
		addMorris(&picture, board)
	}
	if len(line) > 0 {
		from, to, _ := line[0].Squares()
		picture.Marks = append(picture.Marks, render.Link{Kind: render.BestMoveMark, From: cmp.Or(from, to), To: to})
	}
	return picture
}

func addMorris(picture *render.Picture, board morris.Position) {
	link := func(kind render.LinkKind, from, to morris.Point) render.Link {
		return render.Link{Kind: kind, From: from.String(), To: to.String()}
	}
	points := morris.Points()
	picture.Files = diagram.MorrisRows
	picture.Ranks = diagram.MorrisRows
	picture.Points = each(points[:], morris.Point.String)
	picture.Links = each(morris.AllPoints.Mills(), func(m morris.Mill) render.Link { return link(render.BoardLine, m[0], m[2]) })
	for color, letter := range []string{"W", "b"} {
		stones := board.Side(morris.Color(color)).Board
		for point := range stones.All() {
			picture.Men[point.String()] = letter
		}
		for _, mill := range stones.Mills() {
			picture.Marks = append(picture.Marks, link(render.MillMark, mill[0], mill[2]))
		}
		for _, double := range board.DoubleMills(morris.Color(color)) {
			picture.Marks = append(picture.Marks, link(render.DoubleMillMark, double.Step.From, double.Step.To))
		}
	}
}
