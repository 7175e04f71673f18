package judge

import (
	"context"
	"strings"

	"github.com/verdict-solver/verdict/internal/exhibit"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// exhibitor is the page's way in. The name keeps it out of a Problem's public fields.
type exhibitor = exhibit.Handle

// countLine is not followed by a square, as the size of a pawn race is.
var countLine = text.RarePattern(`^\s*\d+[ \t\r]*\n\s*([^a-zA-Z\s]|[a-zA-Z]\D)`)

func (p *Problem) readExhibits(input string) exhibit.Reading {
	r := exhibit.Reading{HasCount: p.boards > 0 && countLine().MatchString(input)}
	checkSize := func(board) error { return nil }
	if p.sizes != nil {
		checkSize = p.sizes()
	}
	r.Fault = p.readAll(strings.NewReader(input), func(b board, _ int) error {
		number := len(r.Boards) + 1
		r.Boards = append(r.Boards, func(ctx context.Context) (exhibit.Exhibit, error) { return p.exhibit(ctx, number, b) })
		r.IsTooLarge = r.IsTooLarge || checkSize(b) != nil
		return nil
	})
	return r
}

func (p *Problem) exhibit(ctx context.Context, number int, b board) (exhibit.Exhibit, error) {
	answer, err := b.answer(ctx)
	if err != nil {
		return exhibit.Exhibit{}, err
	}
	e, err := b.exhibit(ctx)
	e.Title = p.title
	e.Answer = p.line(number, answer)
	for _, oddity := range b.oddities() {
		e.Reasons = append(e.Reasons, phrase.Capital(oddity)+", which the statement rules out.")
	}
	return e, err
}
