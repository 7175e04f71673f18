package game_test

import (
	"errors"
	"math/rand/v2"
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

// End plays a game again only if the hashes of its moves allow a repetition. Its twin counts every position.
func TestAFifthRepetitionIsFoundAsByCounting(t *testing.T) {
	random, repeated := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 300 {
		start, _, err := adapter.Parse([]string{"k2/3/3/K1N w", "k1r/3/P2/3/2K b", "k8/9/9/9/9/9/9/9/K8 w"}[round%3])
		if err != nil {
			t.Fatal(err)
		}
		h, times, want := game.NewHistory(start), map[string]int{start.Identity(): 1}, 0
		for moves := start.Moves(); h.Plies() < 70 && len(moves) > 0; moves = h.Last().Moves() {
			h.Add(moves[random.IntN(min(len(moves), 2+round%4))])
			times[h.Last().Identity()]++
			if want == 0 && times[h.Last().Identity()] == 5 {
				want = h.Plies()
				repeated++
			}
		}
		if ending, plies := h.End(false); (ending == game.FifthRepetition) != (want > 0) || want > 0 && plies != want {
			t.Errorf("%s moves %s: got %q after %d plies, want the fifth repetition after %d", start, h.Moves(), ending, plies, want)
		}
	}
	if repeated < 30 || repeated > 270 {
		t.Errorf("%d games had a fifth repetition", repeated)
	}
}
