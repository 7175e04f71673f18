package verdict_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/morris"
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

// The options of Open are those of OpenTables too.
func ExampleSolver_Explain() {
	solver, done := open()
	defer done()
	p, _, err := verdict.ParsePosition("8/2P5/8/8/3r4/8/2K5/k7 w")
	check(err)
	e, err := solver.Explain(context.Background(), p, verdict.ExplainQuery{})
	check(err)
	fmt.Println(e.Summary)
	for _, n := range e.Tree {
		fmt.Println(n.Move.Notation(), n.Mark, n.Possible.Result(), n.Replies.MainLine()[:2])
	}
	// Output:
	// White wins with 1.c8=R!, which threatens Ra8+ and mate. Not 1.c8=Q?, which only draws: after 1...Rc4+! 2.Qxc4, Black is stalemated.
	// c8=R ! win [d4a4 c2b3]
	// c8=Q ? draw [d4c4 c8c4]
}

func ExampleOpen() {
	folder, err := os.MkdirTemp("", "tables")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	solver, err := verdict.Open(
		verdict.WithTables(folder),
		verdict.WithBudget(verdict.DefaultBudget/2), // for each question; WithTotalBudget is for all together
		verdict.WithMemory(1<<30),
		verdict.WithThreads(1),
		verdict.WithWarnings(func(message string) { log.Println("warning:", message) }),
		verdict.WithProgress(func(p verdict.Progress) {
			if p.Took > 0 {
				fmt.Println("built", p.Table, "for", p.Target)
			}
		}),
	)
	check(err)
	defer func() { check(solver.Close()) }()
	p, _, err := verdict.ParsePosition("8/8/8/4k3/8/8/8/KR6 w")
	check(err)
	a, err := solver.Solve(context.Background(), p, verdict.Query{Brief: true})
	check(err)
	fmt.Println(a.Value, a.Source == verdict.SourceTable)
	// Output:
	// built KRvK for KRvK
	// win in 29 plies true
}

// With no budget nothing is built or proved, and the answer says what would help.
func ExampleWithTotalBudget() {
	solver, err := verdict.Open(verdict.WithTables("no-tables"), verdict.WithTotalBudget(0))
	check(err)
	defer func() { check(solver.Close()) }()
	for _, text := range []string{"kbK5/pp6/1P6/8/8/8/8/R7 w", "8/8/2k5/1r6/8/8/8/2KQ4 b", "startpos"} {
		p, _, err := verdict.ParsePosition(text)
		check(err)
		a, err := solver.Solve(context.Background(), p, verdict.Query{Brief: true})
		check(err)
		switch {
		case a.Source == verdict.SourceSearch:
			fmt.Println("the short search finds a", a.Value)
		case a.ProofLimit == verdict.OutOfReach:
			fmt.Println("nothing would help")
		case a.ProofLimit == verdict.OutOfTime || a.ProofLimit == verdict.OutOfMemory:
			fmt.Println("a proof may tell, and so would:", a.Missing.Command)
		}
	}
	// Output:
	// the short search finds a win in 3 plies
	// a proof may tell, and so would: verdict tables build KQvKR
	// nothing would help
}

// No table holds Fine's position 70, so it is proved.
func ExampleProofProgress() {
	solver, done := open()
	defer done()
	p, _, err := verdict.ParsePosition("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w")
	check(err)
	a, err := solver.Solve(context.Background(), p, verdict.Query{Brief: true, OnProof: func(p verdict.ProofProgress) {
		if p.Ended {
			fmt.Println("the proof has ended with", p.Possible.Result())
		}
	}})
	check(err)
	fmt.Println(a.Source == verdict.SourceProof, "under the 50-move rule:", a.WithFifty.Possible.Result())
	// Output:
	// the proof has ended with win
	// true under the 50-move rule: win
}

// A position of the rules' own packages needs no text. FromTwoPawns takes a pawn race.
func ExampleFromChess() {
	for _, p := range []verdict.Position{verdict.FromChess(chess.Start()), verdict.FromMorris(morris.Start())} {
		check(p.Validate())
		_, isChess := p.Chess()
		m := p.Moves()[0]
		from, to, _ := m.Squares()
		fmt.Printf("%v: %q to %q, promoting to %q; then %s\n", isChess, from, to, m.Promotion(), p.Turn().Other())
	}
	// Output:
	// true: "b1" to "c3", promoting to ""; then black
	// false: "" to "a7", promoting to ""; then black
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

// A composer checks whether the moves of a solution are the only ones.
func ExampleSolver_ReviewGames_duals() {
	solver, done := open()
	defer done()
	start, _, err := verdict.ParsePosition("8/8/8/1k6/8/8/K5P1/8 w")
	check(err)
	solution := verdict.NewHistory(start)
	for _, m := range []string{"Kb3", "Kc5", "Kc3", "Kd5", "Kd3", "Ke5", "Ke3", "Kf5", "Kf3", "Kg5", "Kg3", "Kf5", "Kh4"} {
		check(solution.Play(m))
	}
	review := solver.ReviewGames(context.Background(), []*verdict.History{solution}, verdict.ReviewQuery{Duals: true})[0]
	kinds := map[verdict.DualKind]int{}
	for _, ply := range review.Plies {
		if ply.IsOnlyMove() {
			fmt.Print(ply.Played.Move.Notation(), "! ")
		}
		for _, dual := range ply.Duals {
			kinds[dual.Kind]++
		}
	}
	fmt.Println(kinds[verdict.RealDual], "real duals,", kinds[verdict.Detour], "detours")
	// Output: Kb3! Kc3! Kd3! Ke3! Kf3! Kg3! 0 real duals, 2 detours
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

// With the tables of `verdict tables build morris:all`, a game can start from the empty board.
func ExampleSolver_Reply() {
	solver, done := open()
	defer done()
	start, _, err := verdict.ParsePosition("WW./B../.B./W....W/.B./.../..B w")
	check(err)
	game := verdict.NewHistory(start)
	check(game.Play("d7-g7"))
	move, a, err := solver.Reply(context.Background(), game, verdict.Query{})
	check(err)
	check(game.Play(move.String()))
	fmt.Println(a.Value, "by", move)
	// Output: draw by d5-d6
}

func ExampleProveMate() {
	p, _, err := verdict.ParsePosition("kbK5/pp6/1P6/8/8/8/8/R7 w")
	check(err)
	mate, err := verdict.ProveMate(context.Background(), p, 3)
	check(err)
	fmt.Println(mate.In, mate.Keys)
	// Output: 2 [a1a6]
}
