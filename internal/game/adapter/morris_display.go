package adapter

import (
	"fmt"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/morris"
)

func (morrisPosition) Name(m game.Move) string     { return unpackMorris(m).String() }
func (morrisPosition) Notation(m game.Move) string { return unpackMorris(m).String() }

func (morrisPosition) Places(packed game.Move) game.Places {
	m := unpackMorris(packed)
	return game.Places{From: placeName(m.From), To: placeName(m.To), Taken: placeName(m.Take)}
}

func (p morrisPosition) Plight() string {
	mover, waiter := sides(p)
	switch {
	case p.Ending() == game.Playing:
		return mover + " is to move."
	case p.board.Side(p.board.Turn()).Total() < morris.MinStones:
		return fmt.Sprintf("%s has fewer than three stones: %s has won.", mover, waiter)
	default:
		return fmt.Sprintf("%s has no move: %s has won.", mover, waiter)
	}
}

func forSides[T any](f func(morris.Color) T) *game.BySide[T] {
	return &game.BySide[T]{White: f(morris.White), Black: f(morris.Black)}
}

func (p morrisPosition) Facts() game.Facts {
	mills := func(side morris.Color) [][]string {
		return each(p.board.Side(side).Board.Mills(), func(m morris.Mill) []string { return each(m[:], morris.Point.String) })
	}
	doubleMills := func(side morris.Color) []string {
		return each(p.board.DoubleMills(side), func(d morris.DoubleMill) string { return d.Step.String() })
	}
	return game.Facts{Mills: forSides(mills), DoubleMills: forSides(doubleMills)}
}

func (p morrisPosition) Scene(style render.Style) game.Scene {
	s := game.Scene{Absent: []string{"Neither side has a mill."}}
	marks := map[morris.Point]render.Mark{}
	if white, black := p.board.Side(morris.White).Hand, p.board.Side(morris.Black).Hand; white+black > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Stones in hand: White %d, Black %d.", white, black))
	}
	for color := morris.White; color <= morris.Black; color++ {
		side := render.Capital(color.String())
		if mills := p.board.Side(color).Board.Mills(); len(mills) > 0 {
			s.Absent = nil
			s.Notes = append(s.Notes, fmt.Sprintf("%s has %s: %s.", side, render.Count(len(mills), "mill"), render.List(each(mills, morris.Mill.String))))
		}
		for _, double := range p.board.DoubleMills(color) {
			s.Notes = append(s.Notes, fmt.Sprintf("%s has a double mill: %s.", side, render.DoubleMill(double, marks)))
		}
	}
	s.Drawing = render.Morris(p.board, marks, style)
	return s
}

func (p morrisPosition) Picture() render.Picture {
	link := func(kind render.LinkKind, from, to morris.Point) render.Link {
		return render.Link{Kind: kind, From: from.String(), To: to.String()}
	}
	points := morris.Points()
	picture := render.NewPicture(diagram.MorrisRows, diagram.MorrisRows)
	picture.Points = each(points[:], morris.Point.String)
	picture.Links = each(morris.AllPoints.Mills(), func(m morris.Mill) render.Link { return link(render.BoardLine, m[0], m[2]) })
	for color, letter := range []string{"W", "b"} {
		side := p.board.Side(morris.Color(color))
		for point := range side.Board.All() {
			picture.Men[point.String()] = letter
		}
		for _, mill := range side.Board.Mills() {
			picture.Marks = append(picture.Marks, link(render.MillMark, mill[0], mill[2]))
		}
		for _, double := range p.board.DoubleMills(morris.Color(color)) {
			picture.Marks = append(picture.Marks, link(render.DoubleMillMark, double.Step.From, double.Step.To))
		}
	}
	return picture
}
