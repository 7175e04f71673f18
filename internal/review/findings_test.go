package review

import (
	"reflect"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/solve"
)

func TestAResultIsHeldToTheBoard(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const won, stalemate = `[FEN "k3/4/2K1/3R w"] 1. Rd2 `, `[FEN "k3/2K1/4/1R2 w"] 1. Rb3 `
	var summary Summary
	for written, want := range map[string]*Contradiction{
		won + "1-0":                          nil,
		won + "*":                            nil,
		won + "1/2-1/2":                      {pgn.Drawn, DrawWhenWon, game.White, 1},
		stalemate + "1-0":                    {pgn.WhiteWins, WrongScore, game.Black, 0},
		`[FEN "k3/p3/2K1/3R w"] 1. Rd4# 0-1`: {pgn.BlackWins, WrongScore, game.White, 0},
	} {
		for record, err := range input.Records(strings.NewReader(written), input.Options{}) {
			b.must(err)
			found := NewFindings(record, b.review(allowing(solve.Anything, solve.NoFifty), record.Played)[0], Player{}, "")
			if !reflect.DeepEqual(found.Contradiction, want) {
				t.Errorf("%s: got %+v, want %+v", written, found.Contradiction, want)
			}
			summary.Add(found)
		}
	}
	// The stalemate threw half a point away, and so did the agreed draw.
	if lost := summary.ByKind.Ranked(); summary.Contradicted != 3 || len(lost) != 1 || lost[0].HalfPoints != 2 || len(lost[0].Examples) != 2 {
		t.Errorf("got %+v, with the losses %+v", summary, lost)
	}
}
