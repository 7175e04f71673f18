package solve

import (
	"context"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// This file makes up for what Syzygy's files lack. They have no distance to mate, so their lines go by the distance to zeroing, with or without the 50-move rule.

// quickBuild is the longest estimated build that is made only to give a distance to mate to a result that is known.
const quickBuild = time.Second

// IsCrowded is game.IsCrowded, unless some Syzygy files have that many men.
func (s *Solver) IsCrowded(p game.Position) bool {
	files := s.sources[p.Game()].Files
	return game.IsCrowded(p) && (files == nil || p.Men() > files.MostMen())
}

// count adds the distance to zeroing to an answer that Syzygy has given without the rule.
func (q *question) count(p game.Position, a *game.Answer) {
	if !q.Fifty.Applies() && a.LacksLength() && !game.IsKnown(a.Zeroing) {
		q.sources.Files.Count(p, a)
	}
}

// searchForLength gives Syzygy's win or loss the length that the short search finds, if it finds one.
func (q *question) searchForLength(ctx context.Context, p game.Position, own *game.Answer) error {
	if !own.LacksLength() {
		return nil
	}
	var searched game.Answer
	err := searched.Ask(ctx, p, q.Fifty.Applies(), q.sources.Searches...)
	own.Lengthen(searched)
	return err
}

// measure gives Syzygy's win or loss the distances that the request needs.
func (q *question) measure(ctx context.Context, p game.Position, own *game.Answer) error {
	q.count(p, own)
	if q.Detail == ValueOnly {
		return nil
	}
	return q.searchForLength(ctx, p, own)
}

// countMoves gives the moves their distances to zeroing, where they or their position have their results from Syzygy.
func (q *question) countMoves(own game.Answer, choices []*choice) {
	for _, c := range choices {
		if c.Value.Result() == outcome.Draw || own.Origin != game.Syzygy && c.answer.Origin != game.Syzygy {
			continue
		}
		q.count(c.after, &c.answer)
		c.setZeroing(true)
	}
}
