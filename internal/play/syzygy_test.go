package play

import (
	"testing"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/syzygy/export"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Each game starts with positions that have stood twice, and the second with little time on the clock to spare.
func TestTheEngineMatesBySyzygyAlone(t *testing.T) {
	b, folder := newBench(t), t.TempDir()
	const start = "8/8/8/4k3/8/8/8/KR6 w - - "
	b.must(export.Tables(t.Context(), b.solver.Supplier, game.TablesOf(b.game(start, "").Last(), true)[:1], export.Destination{Folder: folder}))
	solver := solve.New(supply.Config{Folder: folder})
	defer func() { b.must(solver.Close()) }()
	for clock, fifty := range map[string]solve.Fifty{"0": solve.NoFifty, "60": solve.UnderFifty} {
		h := b.game(start+clock+" 60", "a1b2 e5e4 b2a1 e4e5 a1b2 e5e4")
		for h.Ending(true) == game.Playing {
			task := taskOf(h)
			task.Limits = solve.Limits{Fifty: fifty}
			opinion, err := Think(t.Context(), solver, task)
			b.must(err)
			b.must(h.Play(opinion.Candidates[0].Move.String()))
		}
		if h.Ending(true) != game.Lost {
			t.Errorf("from clock %s: the game ends in %v at %s", clock, h.Ending(true), h.Last())
		}
	}
}
