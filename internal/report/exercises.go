package report

import (
	"cmp"
	"fmt"
	"io"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/outcome"
)

// WriteExercises gives a game of PGN for each mistake that has a solution, and returns how many.
// That is its main line. The move played with its refutation, and the other right answers, are variations.
func (r Game) WriteExercises(w io.Writer) (count int) {
	for _, p := range r.Plies {
		if len(p.Solution) > 0 {
			start := p.Played.Move.From()
			name := fmt.Sprintf("%s, game %d, move %d", phrase.Capital(game.DisplayOf(start).Kind()), r.Record.Number, game.MoveNumberAt(r.Record.Start, p.Number))
			// Lichess shows a game with a decisive result from White's side, so even a mate in one has none.
			exercise := pgn.Game{Tags: lessonTags(r.Record, start, name), Tokens: r.exerciseMoves(p), Result: pgn.Unfinished}
			exercise.Write(w)
			count++
		}
	}
	return count
}

func (r Game) task(p review.Ply) string {
	if _, mateIn := p.Answers(); mateIn > 0 {
		return fmt.Sprintf("%s to play and mate in %d", phrase.Capital(r.Mover(p.Number)), mateIn)
	}
	aim := cmp.Or(map[outcome.Result]string{outcome.Win: "win", outcome.Draw: "draw"}[p.Before()], "avoid the loss")
	return fmt.Sprintf("%s to play and %s", phrase.Capital(r.Mover(p.Number)), aim)
}

// lessonTags starts with the seven that PGN requires, as far as a record has them, and ends with the name of a Lichess chapter.
func lessonTags(from input.Record, start game.Position, chapter string) []pgn.Tag {
	var tags []pgn.Tag
	add := func(name, value string) { tags = append(tags, pgn.Tag{Name: name, Value: value}) }
	for _, name := range []string{"Event", "Site", "Date", "Round", "White", "Black"} {
		add(name, cmp.Or(from.Tag(name), map[string]string{"Date": "????.??.??"}[name], "?"))
	}
	add("Result", string(pgn.Unfinished))
	tags = append(tags, input.StartTags(start)...)
	add("Annotator", "Verdict")
	add("ChapterName", chapter)
	return tags
}

func (r Game) exerciseMoves(p review.Ply) []pgn.Token {
	t := movetext{start: r.Record.Start}
	t.add(pgn.Comment, r.task(p)+".")
	played := &game.Node{Move: p.Played.Move, Mark: game.MarkOfMistake(p.Possible, p.Played.Possible), Comments: []string{fmt.Sprintf("Played in the game. It %s %s", change(p), p.Reason)}, Replies: p.Refutation}
	tree := game.Tree{p.Solution[0], played}
	answers, _ := p.Answers()
	for _, m := range answers {
		if m.Move.Code != tree[0].Move.Code {
			tree = append(tree, &game.Node{Move: m.Move, Comments: []string{"This is right too."}})
		}
	}
	t.addTree(p.Played.Move.From(), p.Number, tree)
	return t.out
}
