package verdict_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/outcome"
)

// open returns a solver whose tables are thrown away. A real program would keep them: plain verdict.Open does.
func open() (solver *verdict.Solver, done func()) {
	folder, err := os.MkdirTemp("", "tables")
	check(err)
	solver, err = verdict.Open(verdict.WithTables(folder))
	check(err)
	return solver, func() {
		check(solver.Close())
		check(os.RemoveAll(folder))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleSolver_Solve() {
	solver, done := open()
	defer done()
	p, _, err := verdict.ParsePosition("8/8/8/1k6/8/8/K5P1/8 w")
	check(err)
	a, err := solver.Solve(context.Background(), p, verdict.Query{})
	check(err)
	fmt.Println(a.Value)
	for _, m := range a.Moves[:2] {
		fmt.Println(m.Move.Notation(), m.Value)
	}
	// Output:
	// win in 55 plies
	// Kb3 win in 55 plies
	// g4 draw
}

// A tournament manager stops a game as soon as its result is certain under the 50-move rule.
func Example_adjudicate() {
	solver, done := open()
	defer done()
	for _, fen := range []string{
		"3K4/8/1R6/8/8/5k2/8/8 w - - 75 90",
		"3K4/8/1R6/8/8/5k2/8/8 w - - 76 90",
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	} {
		p, _, err := verdict.ParsePosition(fen)
		check(err)
		a, err := solver.Solve(context.Background(), p, verdict.Query{Brief: true, Fifty: true, NoSearch: true})
		check(err)
		if result := a.Value.Result(); result == outcome.Unknown {
			fmt.Println("play on")
		} else {
			fmt.Println(result, "for", p.Turn())
		}
	}
	// Output:
	// win for white
	// draw for white
	// play on
}

func ExampleSolver_Review() {
	solver, done := open()
	defer done()
	start, _, err := verdict.ParsePosition("8/8/8/1k6/8/8/K5P1/8 w")
	check(err)
	var moves []verdict.Move
	p := start
	for _, text := range []string{"Kb3", "Kc5", "g4"} {
		m, err := p.ParseMove(text)
		check(err)
		moves = append(moves, m)
		p = m.After()
	}
	review, err := solver.Review(context.Background(), start, moves, verdict.Query{})
	check(err)
	for _, ply := range review.Plies {
		if ply.IsMistake() {
			fmt.Println(ply.Played.Move.Notation(), "gives up the", ply.Before, "that", ply.Best[0].Move.Notation(), "keeps")
		}
	}
	// Output: g4 gives up the win that Kc3 keeps
}

func ExampleHistory() {
	start, _, err := verdict.ParsePosition("4k3/8/8/8/8/8/8/R3K3 w")
	check(err)
	game := verdict.NewHistory(start)
	for moves := []string{"Ra2", "Kd8", "Ra1", "Ke8"}; game.Ending(true) == verdict.Playing; {
		check(game.Play(moves[game.Plies()%len(moves)]))
	}
	fmt.Println(game.Ending(true), "after", game.Plies(), "plies")
	// Output: repetition after 8 plies
}

func ExampleProveMate() {
	p, _, err := verdict.ParsePosition("kbK5/pp6/1P6/8/8/8/8/R7 w")
	check(err)
	mate, err := verdict.ProveMate(context.Background(), p, 3)
	check(err)
	fmt.Println(mate.In, mate.Keys)
	// Output: 2 [a1a6]
}
