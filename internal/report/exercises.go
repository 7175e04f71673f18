package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/outcome"
)

// WriteExercises gives a game of PGN for each mistake that has a known answer, and returns how many.
// Its main line is the best move. The others that hold, and the move played with its refutation, are variations.
func (r Game) WriteExercises(w io.Writer) (count int) {
	for _, p := range r.Plies {
		if p.IsMistake() && len(p.Best) > 0 {
			// Lichess shows a game with a decisive result from White's side, so even a mate in one has none.
			exercise := pgn.Game{Tags: r.exerciseTags(p), Tokens: r.exerciseMoves(p), Result: pgn.Unfinished}
			exercise.Write(w)
			count++
		}
	}
	return count
}

func (r Game) task(p review.Ply) string {
	aim := cmp.Or(map[outcome.Result]string{outcome.Win: "win", outcome.Draw: "draw"}[p.Before()], "avoid the loss")
	return fmt.Sprintf("%s to play and %s", phrase.Capital(r.Mover(p.Number)), aim)
}

// exerciseTags starts with the seven that PGN requires, and ends with a Lichess chapter's name.
func (r Game) exerciseTags(p review.Ply) []pgn.Tag {
	start := p.Played.Move.From()
	var tags []pgn.Tag
	add := func(name, value string) { tags = append(tags, pgn.Tag{Name: name, Value: value}) }
	for _, name := range []string{"Event", "Site", "Date", "Round", "White", "Black"} {
		add(name, cmp.Or(r.Record.Tag(name), map[string]string{"Date": "????.??.??"}[name], "?"))
	}
	add("Result", string(pgn.Unfinished))
	tags = append(tags, input.StartTags(start)...)
	add("Annotator", "Verdict")
	add("ChapterName", fmt.Sprintf("%s, game %d, move %d", phrase.Capital(game.DisplayOf(start).Kind()), r.Record.Number, game.MoveNumberAt(r.Record.Start, p.Number)))
	return tags
}

func (r Game) exerciseMoves(p review.Ply) []pgn.Token {
	a := annotator{Game: r}
	a.add(pgn.Comment, r.task(p)+".")
	a.addMove(p.Best[0].Move, p.Number)
	if len(p.Best) == 1 && p.Unproved == 0 {
		a.add(pgn.Glyph, "!")
		a.add(pgn.Comment, fmt.Sprintf("The only move that keeps %s.", resultWords(p.Best[0].Possible)))
	} else {
		a.add(pgn.Comment, fmt.Sprintf("These hold: %s.", strings.Join(r.instead(p), ", ")))
	}
	a.add(pgn.Open, "")
	a.addMove(p.Played.Move, p.Number)
	a.add(pgn.Glyph, "??")
	a.add(pgn.Comment, "Played in the game. It "+change(p))
	for i, m := range p.Punishment {
		a.addMove(m, p.Number+1+i)
	}
	a.add(pgn.Close, "")
	for _, m := range p.Best[1:] {
		a.add(pgn.Open, "")
		a.addMove(m.Move, p.Number)
		a.add(pgn.Comment, fmt.Sprintf("This keeps %s too.", resultWords(m.Possible)))
		a.add(pgn.Close, "")
	}
	return a.out
}
