package chess_test

import (
	"fmt"
	"log"

	"github.com/verdict-solver/verdict/chess"
)

func Example() {
	p, _, err := chess.ParseFEN("k9/2K7/10/9C w") // a chancellor on 10×4
	if err != nil {
		log.Fatal(err)
	}
	m, err := p.ParseMove("j1a1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.SAN(m))
	p.Play(m)
	fmt.Println(p.Status(), p.Attackers(p.King(chess.Black), chess.White))
	// Output:
	// Ca1#
	// checkmate [a1]
}

func ExampleParseRules() {
	rules, err := chess.ParseRules("H=NN promote=QH")
	if err != nil {
		log.Fatal(err)
	}
	p, _, err := rules.ParseFEN("4k3/8/8/8/2H5/8/8/K7 b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Status(), "in", p)
	// Output: check in 4k3/8/8/8/2H5/8/8/K7 b - - 0 1 H=NN promote=QH
}
