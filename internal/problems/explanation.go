package problems

import (
	"context"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Explanation is the answer for one board of a judge's input, with its reasons.
type Explanation struct {
	// Title names the problem, and Answer is its line of output.
	Title, Answer string
	Reasons       []string
	// Position is the board as a position of a game. Where no game has the problem's rules, it is empty and Picture has the board.
	Position string
	Picture  draw.Picture
	// Marks draw the reasons.
	Marks []draw.Link
	// Line is the play that the marks show, if they show any.
	Line []string
}

// Mark adds a mark from one place to another.
func (e *Explanation) Mark(kind draw.LinkKind, from, to fmt.Stringer) {
	e.Marks = append(e.Marks, draw.Link{Kind: kind, From: from.String(), To: to.String()})
}

// Explainer works out the explanation of one board.
type Explainer func(context.Context) (Explanation, error)

// Reading is what one problem makes of a text.
type Reading struct {
	// Boards holds those before any fault.
	Boards []Explainer
	Fault  error
	// HasCount is set if the text starts as the problem's input does, with a line that holds the number of its boards.
	HasCount bool
	// IsTooLarge is set if a board is past the statement's limits. It can still be answered.
	IsTooLarge bool
}

// countLine matches a first line that holds only a number, unless a square follows: then the number is the size of a pawn race.
var countLine = text.RarePattern(`^\s*\d+[ \t\r]*\n\s*([^a-zA-Z\s]|[a-zA-Z]\D)`)

// Read takes a text as the problem's input. It answers no board until that board's Explainer is called.
func (p *Problem) Read(input string) Reading {
	r := Reading{HasCount: p.MaxBoards > 0 && countLine().MatchString(input)}
	checkSize := p.NewSizeCheck()
	r.Fault = p.ReadAll(strings.NewReader(input), func(b Board, _ int) error {
		number := len(r.Boards) + 1
		r.Boards = append(r.Boards, func(ctx context.Context) (Explanation, error) { return p.explain(ctx, number, b) })
		r.IsTooLarge = r.IsTooLarge || checkSize(b) != nil
		return nil
	})
	return r
}

func (p *Problem) explain(ctx context.Context, number int, b Board) (Explanation, error) {
	answer, err := b.Answer(ctx)
	if err != nil {
		return Explanation{}, err
	}
	e, err := b.explain(ctx)
	e.Title = p.Title
	e.Answer = p.OutputLine(number, answer)
	for _, oddity := range b.Oddities() {
		e.Reasons = append(e.Reasons, phrase.Capital(oddity)+", which the statement rules out.")
	}
	return e, err
}
