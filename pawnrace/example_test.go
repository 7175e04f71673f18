package pawnrace_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Best play takes, at each turn, a move that keeps the position's value.
func Example() {
	p, err := pawnrace.ParseStart("8 d5 h6 b6")
	if err != nil {
		log.Fatal(err)
	}
	var search pawnrace.Search
	value := func(p pawnrace.Position) outcome.Value {
		v, err := search.Value(context.Background(), p)
		if err != nil {
			log.Fatal(err)
		}
		return v
	}
	fmt.Println("White has a", value(p))
	for p.Ending() == pawnrace.Running {
		moves, board := p.Moves(), p.Board()
		best := moves[slices.IndexFunc(moves, func(m chess.Move) bool { return value(p.After(m)).Back() == value(p) })]
		fmt.Println(board.SAN(best))
		p = p.After(best)
	}
	fmt.Println("the pawn", map[pawnrace.Ending]string{
		pawnrace.Promoted: "has promoted", pawnrace.Taken: "is taken", pawnrace.Blocked: "is blocked",
	}[p.Ending()])
	// Output:
	// White has a loss in 4 plies
	// d6
	// Kc6
	// d7
	// Kxd7
	// the pawn is taken
}

// One Search answers many races, and remembers what it has proved.
func ExampleSearch_Winner() {
	var search pawnrace.Search
	for _, side := range []int{pawnrace.MinSide, pawnrace.MaxSide} {
		// White's pawn is on a3. Black's pawn is on f5, and its king on e3.
		p, err := pawnrace.Start(side, chess.SquareAt(0, 2), chess.SquareAt(5, 4), chess.SquareAt(4, 2))
		if err != nil {
			log.Fatal(err)
		}
		winner, err := search.Winner(context.Background(), p)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(winner, "wins on a board of side", side)
	}
	// Output:
	// white wins on a board of side 6
	// black wins on a board of side 26
}

// A race at any stage can be taken from a chess position. In JSON it is a string.
func ExampleFromBoard() {
	board, _, err := chess.ParseFEN("8/8/4k2p/3P4/8/8/8/8 w")
	if err != nil {
		log.Fatal(err)
	}
	p, err := pawnrace.FromBoard(board)
	if err != nil {
		log.Fatal(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(p); err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Oddities())
	// Output:
	// "twopawns 8/8/4k2p/3P4/8/8/8/8 w - - 0 1"
	// [the king on e6 is attacked, but it is White's move]
}
