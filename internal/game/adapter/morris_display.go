package adapter

import (
	"fmt"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/morris"
)

func (morrisPosition) Name(m game.Move) string     { return unpackMorris(m).String() }
func (morrisPosition) Notation(m game.Move) string { return unpackMorris(m).String() }

func (morrisPosition) Places(packed game.Move) game.Places {
	m := unpackMorris(packed)
	return game.Places{From: placeName(m.From), To: placeName(m.To), Taken: placeName(m.Take)}
}

func (p morrisPosition) Status() string {
	if p.Ending() == game.Playing {
		return phrase.Capital(p.Turn()) + " is to move."
	}
	_, how := p.Defeat()
	return fmt.Sprintf("%s: %s has won.", how, phrase.Capital(p.Turn().Other()))
}

func (p morrisPosition) Defeat() (game.FactKind, string) {
	if p.board.Side(p.board.Turn()).Total() < morris.MinStones {
		return game.FactGameOver, phrase.Capital(p.Turn()) + " has fewer than three stones"
	}
	return game.FactBlockade, phrase.Capital(p.Turn()) + " has no move"
}

func forSides[T any](f func(morris.Color) T) *game.BySide[T] {
	return &game.BySide[T]{White: f(morris.White), Black: f(morris.Black)}
}

func (p morrisPosition) Features() game.Features {
	mills := func(side morris.Color) [][]string {
		return each(p.board.Side(side).Board.Mills(), func(m morris.Mill) []string { return each(m[:], morris.Point.String) })
	}
	doubleMills := func(side morris.Color) []string {
		return each(p.board.DoubleMills(side), func(d morris.DoubleMill) string { return d.Step.String() })
	}
	return game.Features{Mills: forSides(mills), DoubleMills: forSides(doubleMills)}
}

func (p morrisPosition) Diagram(style draw.Style, _ ...draw.Label) game.Diagram {
	s := game.Diagram{Absent: []string{"Neither side has a mill."}}
	marks := map[morris.Point]draw.Mark{}
	if white, black := p.board.Side(morris.White).Hand, p.board.Side(morris.Black).Hand; white+black > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Stones in hand: White %d, Black %d.", white, black))
	}
	for color := morris.White; color <= morris.Black; color++ {
		side := phrase.Capital(color.String())
		if mills := p.board.Side(color).Board.Mills(); len(mills) > 0 {
			s.Absent = nil
			s.Notes = append(s.Notes, fmt.Sprintf("%s has %s: %s.", side, phrase.Count(len(mills), "mill"), phrase.List(each(mills, morris.Mill.String))))
		}
		for _, double := range p.board.DoubleMills(color) {
			s.Notes = append(s.Notes, fmt.Sprintf("%s has a double mill: %s.", side, draw.DoubleMill(double, marks)))
		}
	}
	s.Drawing = draw.Morris(p.board, marks, style)
	return s
}

func (p morrisPosition) Picture() draw.Picture {
	link := func(kind draw.LinkKind, from, to morris.Point) draw.Link {
		return draw.Link{Kind: kind, From: from.String(), To: to.String()}
	}
	points := morris.Points()
	picture := draw.NewPicture(diagram.MorrisRows, diagram.MorrisRows)
	picture.Points = each(points[:], morris.Point.String)
	picture.Links = each(morris.AllPoints.Mills(), func(m morris.Mill) draw.Link { return link(draw.BoardLine, m[0], m[2]) })
	for color, letter := range []string{"W", "b"} {
		side := p.board.Side(morris.Color(color))
		for point := range side.Board.All() {
			picture.Men[point.String()] = letter
		}
		for _, mill := range side.Board.Mills() {
			picture.Marks = append(picture.Marks, link(draw.MillMark, mill[0], mill[2]))
		}
		for _, double := range p.board.DoubleMills(morris.Color(color)) {
			picture.Marks = append(picture.Marks, link(draw.DoubleMillMark, double.Step.From, double.Step.To))
		}
	}
	return picture
}
