package game_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
)

func TestAHistoryKnowsHowItEnds(t *testing.T) {
	t.Parallel()
	const shuffle = " Kd2 Kd7 Ke1 Ke8 "
	for _, c := range []struct {
		start, moves string
		want         game.Ending
	}{
		{"4k3/8/8/8/8/8/8/R3K3 w", shuffle, game.Playing},
		{"4k3/8/8/8/8/8/8/R3K3 w", shuffle + shuffle, game.Repetition},
		{"4k3/8/8/8/8/8/8/R3K3 w Q", shuffle + shuffle, game.Playing}, // the first had a right more
		{"4k3/8/8/8/8/8/8/R3K3 w - - 96 60", shuffle, game.FiftyMoves},
		{"4k3/8/4K3/8/8/8/8/R7 w - - 99 60", "Ra8", game.Lost},
		{"k7/8/2K5/8/8/8/8/1Q6 w", "Qb6", game.Stalemate},
		{"7k/8/8/8/8/8/r7/K7 w", "Kxa2", game.TooFewMen},
		{"WW./B../.B./W....W/.../.../..B w", strings.Repeat("g4-f4 b6-d6 f4-g4 d6-b6 ", 2), game.Repetition},
		{"twopawns 8/3P4/1k5p/8/8/8/8/8 w", "d8", game.Lost},
	} {
		start, _, err := adapter.Parse(c.start)
		h := game.NewHistory(start)
		for move := range strings.FieldsSeq(c.moves) {
			err = errors.Join(err, h.Play(move))
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := h.Ending(true); got != c.want {
			t.Errorf("%s after %s: got %q, want %q", c.start, c.moves, got, c.want)
		}
		if c.want == game.FiftyMoves && h.Ending(false) != game.Playing {
			t.Error("the clock ends a game that is played without it")
		}
	}
}
