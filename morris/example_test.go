package morris_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/morris"
)

// A position is a value. After returns the next one, so to take a move back, keep the one before.
func Example() {
	p := morris.Start()
	for _, text := range strings.Fields("a7 b6 d7 d6 g7xb6") {
		m, err := p.ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		if m.Take != morris.NoPoint {
			fmt.Println(p.Turn(), "closes a mill on", m.To, "and takes", m.Take, "from", p.Turn().Other())
		}
		p = p.After(m)
	}
	fmt.Println(p)
	for _, color := range []morris.Color{morris.White, morris.Black} {
		side := p.Side(color)
		fmt.Printf("%s has %d on the board and %d in hand, and has lost %d\n", color, side.Board.Count(), side.Hand, morris.MaxStones-side.Total())
	}
	// Output:
	// white closes a mill on g7 and takes b6 from black
	// WWW/.B./.../....../.../.../... b 6 7
	// white has 3 on the board and 6 in hand, and has lost 0
	// black has 1 on the board and 7 in hand, and has lost 1
}

func ExamplePosition_ParseMove() {
	p, err := morris.ParsePosition("WW./W../.../.....W/B../B../B.. w")
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"g4-g7xa1", "15-3x22", "g4-g7", "g4-a4", "d4"} {
		switch m, err := p.ParseMove(text); {
		case errors.Is(err, morris.ErrAmbiguousMove):
			fmt.Println(text, "must say which stone it takes")
		case errors.Is(err, morris.ErrIllegalMove):
			fmt.Println(text, "is not legal here")
		case errors.Is(err, morris.ErrUnreadableMove):
			fmt.Println(text, "is not a move")
		default:
			fmt.Println(text, "goes from", m.From, "to", m.To, "and takes", m.Take)
		}
	}
	// Output:
	// g4-g7xa1 goes from g4 to g7 and takes a1
	// 15-3x22 goes from g4 to g7 and takes a1
	// g4-g7 must say which stone it takes
	// g4-a4 is not legal here
	// d4 is not a move
}

// A side that has no move has lost. Here Black looks for the moves that leave White none.
func ExamplePosition_Moves() {
	p, err := morris.ParsePosition("WWW/.B./.../WB..../.../.../B.B b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(p.Moves()), "moves, and", p.Perft(2), "paths of two plies")
	var replies []morris.Move // reused, so that the loop hardly allocates
	for _, m := range p.Moves() {
		replies = p.After(m).AppendMoves(replies[:0])
		if len(replies) == 0 {
			fmt.Println(m, "wins")
		}
	}
	// Output:
	// 9 moves, and 15 paths of two plies
	// g1-g4 wins
}

// A position is set up from the sets of each side's stones.
func ExampleNewPosition() {
	stones := func(names ...string) (set morris.Stones) {
		for _, name := range names {
			point, err := morris.ParsePoint(name)
			if err != nil {
				log.Fatal(err)
			}
			set |= point.Stones()
		}
		return set
	}
	white := morris.Side{Board: stones("a7", "d7", "g4")}
	black := morris.Side{Board: stones("b2", "d2")}
	p, err := morris.NewPosition(white, black, morris.White)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p)
	fmt.Println("white flies:", white.Total() == morris.MinStones)
	if p.Validate() != nil {
		fmt.Println(strings.Join(p.Oddities(), "\n"))
	}
	// Output:
	// WW./.../.../.....W/.../BB./... w 0 0
	// white flies: true
	// black has fewer than 3 stones and has lost already, but it is white's move
}

// Stones are sets of points, which the operators |, & and &^ combine.
func ExampleStones() {
	p, err := morris.ParsePosition("WWW/W.W/.../.....B/.../BBB/... w")
	if err != nil {
		log.Fatal(err)
	}
	white, black := p.Side(morris.White).Board, p.Side(morris.Black).Board
	empty := morris.AllPoints &^ (white | black)
	list := func(set morris.Stones) string { return fmt.Sprintf("%v", slices.Collect(set.All())) }

	fmt.Println("white's mills:", white.Mills())
	hasMillOnTop := slices.ContainsFunc(white.Mills(), func(m morris.Mill) bool { return m[0].Rank() == 6 })
	fmt.Println("one is on the top row:", hasMillOnTop)
	fmt.Println("its stones outside them:", list(white&^white.InMills()))
	fmt.Println("it can step to:", list(white.Neighbors()&empty))
	fmt.Println("one more stone would close a mill on:", list(white.Closers()&empty))
	fmt.Println("and could take:", list(black.Takeable()))
	// Output:
	// white's mills: [a7-d7-g7]
	// one is on the top row: true
	// its stones outside them: [b6 f6]
	// it can step to: [a4 d6 f4 b4]
	// one more stone would close a mill on: [d6]
	// and could take: [g4]
}

func ExamplePosition_DoubleMills() {
	p, err := morris.ParsePosition("WWW/W.W/.../.....B/.../BBB/... w")
	if err != nil {
		log.Fatal(err)
	}
	needed := func(double morris.DoubleMill) morris.Stones {
		return (double.Opens.Stones() | double.Closes.Stones()) &^ double.Step.To.Stones()
	}
	for _, double := range p.DoubleMills(morris.White) {
		fmt.Println(double.Step, "opens", double.Opens, "and closes", double.Closes)
		fmt.Println("it needs", needed(double).Count(), "stones")
	}
	// Output:
	// d7-d6 opens a7-d7-g7 and closes b6-d6-f6
	// it needs 5 stones
}

// The points lie on a grid of 7×7, which is enough to draw a board.
func ExamplePoints() {
	p, err := morris.ParsePosition("WWW/W.W/.../.....B/.../BBB/... w")
	if err != nil {
		log.Fatal(err)
	}
	var rows [7][]byte
	for i := range rows {
		rows[i] = []byte("-------")
	}
	for _, point := range morris.Points() {
		symbol := byte('o')
		if p.Side(morris.White).Board.Has(point) {
			symbol = 'W'
		} else if p.Side(morris.Black).Board.Has(point) {
			symbol = 'B'
		}
		rows[point.Rank()][point.File()] = symbol
	}
	fmt.Println(morris.PointCount, "points:")
	for _, row := range slices.Backward(rows[:]) {
		fmt.Printf("%s\n", row)
	}
	// Output:
	// 24 points:
	// W--W--W
	// -W-o-W-
	// --ooo--
	// ooo-ooB
	// --ooo--
	// -B-B-B-
	// o--o--o
}

// Positions, moves and points are strings in JSON.
func Example_json() {
	var puzzle struct {
		Position morris.Position
		Solution morris.Move
		Hint     morris.Point
	}
	const text = `{"Position": "WWW/W.W/.../.....B/.../BBB/...", "Solution": "d7-d6xg4", "Hint": "d7"}`
	if err := json.Unmarshal([]byte(text), &puzzle); err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.Position.After(puzzle.Solution))
	if err := json.NewEncoder(os.Stdout).Encode(puzzle); err != nil {
		log.Fatal(err)
	}
	// Output:
	// W.W/WWW/.../....../.../BBB/... b 0 0
	// {"Position":"WWW/W.W/.../.....B/.../BBB/... w 0 0","Solution":"d7-d6xg4","Hint":"d7"}
}
