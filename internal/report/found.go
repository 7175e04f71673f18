package report

import (
	"fmt"
	"io"
	"strconv"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/outcome"
)

// WriteFound gives a position of a table as a game of PGN, whose moves are the main line of its analysis. Any other winning first moves are named.
func WriteFound(w io.Writer, number int, q catalog.Query, found catalog.Found, solution solve.Analysis) {
	start, result := found.Position, solution.Value.Result()
	score := review.ScoreOf(result)
	if start.Turn() == game.Black {
		score = review.ScoreOf(result.Opposite())
	}
	t := movetext{start: start}
	t.add(pgn.Comment, Verdict(solution))
	if found.OtherResult != outcome.Unknown {
		ending := map[outcome.Result]string{outcome.Draw: "it is a draw", outcome.Loss: phrase.Capital(start.Turn()) + " wins"}[found.OtherResult]
		t.add(pgn.Comment, fmt.Sprintf("Zugzwang: with %s to move, %s.", phrase.Capital(start.Turn().Other()), ending))
	}
	for i, m := range solution.Line {
		t.addMove(m, i+1)
		if i == 0 && result == outcome.Win {
			t.addRivals(solution, q.Underpromotion)
		}
	}
	tags := []pgn.Tag{
		{Name: "Event", Value: found.Table}, {Name: "Site", Value: "?"}, {Name: "Date", Value: "????.??.??"}, {Name: "Round", Value: strconv.Itoa(number)},
		{Name: "White", Value: "?"}, {Name: "Black", Value: "?"}, {Name: "Result", Value: string(score)},
	}
	tags = append(tags, input.StartTags(start)...)
	record := pgn.Game{Tags: append(tags, pgn.Tag{Name: "Annotator", Value: "Verdict"}), Tokens: t.out, Result: score}
	record.Write(w)
}

// addRivals says which moves win besides the first of the line. In a position that needs an under-promotion, all that do not promote only waste time.
func (t *movetext) addRivals(solution solve.Analysis, needsPromotion bool) {
	var others, detours []string
	for _, m := range solution.Moves {
		switch {
		case m.Value.Result() != outcome.Win || m.Move.Code == solution.Line[0].Code:
		case needsPromotion && m.Move.Places().Promotion == "":
			detours = append(detours, m.Move.Notation())
		default:
			others = append(others, m.Move.Notation())
		}
	}
	switch {
	case len(others) > 0:
		t.add(pgn.Comment, fmt.Sprintf("Also winning: %s.", phrase.List(others)))
	case len(detours) == 0:
		t.add(pgn.Glyph, "!")
		t.add(pgn.Comment, "The only move that wins.")
	default:
		t.add(pgn.Glyph, "!")
	}
	if len(detours) > 0 {
		t.add(pgn.Comment, fmt.Sprintf("Keeping the win, but only putting the under-promotion off: %s.", phrase.List(detours)))
	}
}
