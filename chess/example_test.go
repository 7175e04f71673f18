package chess_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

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

// A game is played by reading moves, in SAN or any other usual notation, and can be taken back move by move.
func Example_game() {
	p := chess.Start()
	var history []chess.Undo
	for _, text := range []string{"e4", "g8f6", "e4-e5", "d5", "ed"} {
		m, err := p.ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		// SAN and IsCapture need the position before the move.
		fmt.Println(p.MoveNumber(), p.Turn(), p.SAN(m), m, "capture:", p.IsCapture(m))
		history = append(history, p.Play(m))
		if sq := p.EnPassant(); sq != chess.NoSquare {
			fmt.Println("  the pawn may be taken en passant on", sq)
		}
	}
	fmt.Println(p)

	for _, undo := range slices.Backward(history) {
		p.TakeBack(undo)
	}
	fmt.Println("back at the start:", p == chess.Start())
	// Output:
	// 1 white e4 e2e4 capture: false
	// 1 black Nf6 g8f6 capture: false
	// 2 white e5 e4e5 capture: false
	// 2 black d5 d7d5 capture: false
	//   the pawn may be taken en passant on d6
	// 3 white exd6 e5d6 capture: true
	// rnbqkb1r/ppp1pppp/3P1n2/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 3
	// back at the start: true
}

func ExamplePosition_ParseMove() {
	p, _, err := chess.ParseFEN("4k3/1P6/8/8/8/1N3N2/8/4K3 w")
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"Nbd2", "b8=Q", "Nd2", "Nd3", "hello"} {
		switch m, err := p.ParseMove(text); {
		case errors.Is(err, chess.ErrAmbiguousMove):
			fmt.Println(err)
		case errors.Is(err, chess.ErrIllegalMove):
			fmt.Println(text, "is not legal here")
		case errors.Is(err, chess.ErrUnreadableMove):
			fmt.Println(text, "is not a move")
		case m.Promotion != chess.NoRole:
			fmt.Println(text, "makes a", m.Promotion, "on", m.To)
		default:
			fmt.Println(text, "goes from", m.From, "to", m.To)
		}
	}
	// Output:
	// Nbd2 goes from b3 to d2
	// b8=Q makes a queen on b8
	// ambiguous move "Nd2": it could be Nbd2 or Nfd2
	// Nd3 is not legal here
	// hello is not a move
}

// A search lists moves into a slice that it reuses, and so allocates nothing. This one finds the mates in one.
func ExamplePosition_AppendMoves() {
	p, _, err := chess.ParseFEN("7k/8/6K1/8/8/8/8/R7 w")
	if err != nil {
		log.Fatal(err)
	}
	moves := make([]chess.Move, 0, 256)
	moves = p.AppendMoves(moves[:0])
	fmt.Println(len(moves), "moves, and", p.Perft(3), "paths of three plies")

	for _, m := range p.AppendChecks(moves[:0]) {
		undo := p.Play(m)
		fmt.Println(m, "gives", p.Status(), "and leaves", p.Moves())
		p.TakeBack(undo)
	}
	// Output:
	// 20 moves, and 495 paths of three plies
	// a1a8 gives checkmate and leaves []
	// a1h1 gives check and leaves [h8g8]
}

func ExamplePosition_Status() {
	for _, fen := range []string{
		"R6k/8/6K1/8/8/8/8/8 b",
		"7k/5Q2/8/8/8/8/8/K7 b",
		"7k/8/8/8/8/8/8/KN6 b",
		"7k/8/8/8/8/8/8/KR6 b - - 100 80",
		"7k/8/8/8/8/8/8/K6R b",
		"7k/8/8/8/8/8/8/KR6 b",
	} {
		p, _, err := chess.ParseFEN(fen)
		if err != nil {
			log.Fatal(err)
		}
		switch status := p.Status(); {
		case status == chess.Checkmate:
			fmt.Println(p.Turn().Other(), "has won")
		case status == chess.Stalemate:
			fmt.Println("drawn by stalemate")
		case p.InsufficientMaterial():
			fmt.Println("drawn, since nobody can mate")
		case p.Clock() >= chess.ClockLimit:
			fmt.Println("drawn by the 50-move rule")
		case status == chess.Check:
			fmt.Println(p.Turn(), "is in check")
		case status == chess.Normal:
			fmt.Println(p.Turn(), "is to move")
		}
	}
	// Output:
	// white has won
	// drawn by stalemate
	// drawn, since nobody can mate
	// drawn by the 50-move rule
	// black is in check
	// black is to move
}

// To see what the opponent threatens, look at the attacks on each man, or let the opponent move twice.
func ExamplePosition_Attackers() {
	p, _, err := chess.ParseFEN("4r1k1/5ppp/8/8/1b6/2N5/5PPP/6K1 w")
	if err != nil {
		log.Fatal(err)
	}
	for sq, piece := range p.Men() {
		for _, from := range p.Attackers(sq, piece.Color().Other()) {
			fmt.Println("the", p.At(from), "on", from, "attacks the", piece.Role(), "on", sq)
		}
	}
	if !p.InCheck() {
		p.Pass()
		for _, m := range p.AppendChecks(nil) {
			fmt.Println(p.Turn(), "threatens", p.SAN(m))
		}
	}
	// Output:
	// the black bishop on b4 attacks the knight on c3
	// black threatens Re1#
}

// Positions compare with ==, and serve as the keys of a map. To count repetitions, leave the counters out.
func ExamplePosition_ResetCounters() {
	p := chess.Start()
	seen := map[chess.Position]int{p: 1}
	for _, text := range strings.Fields("Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8") {
		m, err := p.ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		p.Play(m)
		key := p
		key.ResetCounters()
		seen[key]++
		if seen[key] == 3 {
			fmt.Println("threefold repetition after", text)
		}
	}
	// Output:
	// threefold repetition after Nb8
}

// A board is set up man by man. Any arrangement is allowed on the way, so validate it at the end.
func ExampleEmpty() {
	p, err := chess.Empty(chess.Standard())
	if err != nil {
		log.Fatal(err)
	}
	for file, role := range []chess.Role{chess.Rook, chess.Knight, chess.Bishop, chess.Queen, chess.King} {
		p.Put(chess.SquareAt(file, 0), role.Of(chess.White))
	}
	p.Put(chess.SquareAt(7, 7), chess.Pawn.Of(chess.Black))
	fmt.Printf("%q\n", p.Oddities())

	p.Put(chess.SquareAt(7, 7), chess.NoPiece)
	for _, man := range []string{"kd8", "ph7"} {
		piece, ok := chess.ParsePiece(rune(man[0]))
		sq, err := chess.ParseSquare(man[1:])
		if !ok || err != nil {
			log.Fatal("cannot read ", man)
		}
		p.Put(sq, piece)
	}
	fmt.Println(p.Validate())

	p.SetTurn(chess.Black)
	fmt.Println(p.Count(), "men in", p, "are valid:", p.Validate() == nil)
	// Output:
	// ["there is no black king" "the black pawn on h8 stands on an end rank"]
	// the black king is attacked, but it is white's move
	// 7 men in 3k4/7p/8/8/8/8/8/RNBQK3 b - - 0 1 are valid: true
}

// A board may have another size, and the three compound pieces need no definition.
func ExampleParseSize() {
	size, err := chess.ParseSize("10x4")
	if err != nil {
		log.Fatalf("want %d to %d files and ranks: %v", chess.MinSide, chess.MaxSide, err)
	}
	p, err := chess.Empty(size)
	if err != nil {
		log.Fatal(err)
	}
	for i, piece := range []chess.Piece{chess.Archbishop.Of(chess.White), chess.Chancellor.Of(chess.White), chess.Amazon.Of(chess.Black)} {
		p.Put(chess.SquareAt(7+i, i), piece)
	}
	for sq, piece := range p.Men() {
		fmt.Printf("%c on %s is the %s on file %d and rank %d\n", piece.Letter(), sq, piece.Role(), sq.File(), sq.Rank())
	}
	fmt.Println(p)
	fmt.Println("it has e5:", size.Contains(chess.SquareAt(4, 4)))
	fmt.Println("pawns double-step:", size.HasDoubleStep())
	// Output:
	// A on h1 is the archbishop on file 7 and rank 0
	// C on i2 is the chancellor on file 8 and rank 1
	// z on j3 is the amazon on file 9 and rank 2
	// 10/9z/8C1/7A2 w - - 0 1
	// it has e5: false
	// pawns double-step: false
}

func ExampleParseChess960() {
	p, _, err := chess.ParseChess960("1k6/8/8/8/8/8/8/RK4R1 w KQ")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p, "is Chess960:", p.IsChess960())
	fmt.Println("rights:", p.Castling(), "with the rook on g1:", p.MayCastle(chess.SquareAt(6, 0)))

	m, err := p.ParseMove("O-O-O")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.SAN(m), "is", m) // the king goes to its rook
	p.Play(m)
	fmt.Println(p, "has no rights:", p.Castling() == chess.NoCastling)
	// Output:
	// 1k6/8/8/8/8/8/8/RK4R1 w GA - 0 1 is Chess960: true
	// rights: KQ with the rook on g1: true
	// O-O-O is b1a1
	// 1k6/8/8/8/8/8/8/2KR2R1 b - - 1 1 has no rights: true
}

// Rules say how each piece moves, and make boards on which their pieces can stand.
func ExampleRules() {
	rules, err := chess.ParseRules("M=WW3 promote=QM") // a short rook
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(rules.Defined()), "of at most", chess.MaxDefined, "pieces are defined")
	for _, role := range rules.Defined() {
		fmt.Printf("%c is %s\n", role.Letter(), rules.Betza(role))
		for _, ride := range rules.Rides(role) {
			fmt.Printf("  %+v up to %d times\n", ride.Step, ride.Reach)
		}
		fmt.Println("  it is a leaper:", !slices.ContainsFunc(rules.Rides(role), func(r chess.Ride) bool { return r.Reach > 1 }))
	}
	fmt.Printf("a pawn may become %v\n", rules.Promotions())

	p, err := rules.Empty(chess.Size{Files: 6, Ranks: 3})
	if err != nil {
		log.Fatal(err)
	}
	piece, _ := rules.ParsePiece('M')
	p.Put(chess.SquareAt(0, 0), piece)
	fmt.Println(p.Moves(), "under", p.Rules())
	// Output:
	// 1 of at most 16 pieces are defined
	// M is R3
	//   {Files:0 Ranks:-1} up to 3 times
	//   {Files:-1 Ranks:0} up to 3 times
	//   {Files:0 Ranks:1} up to 3 times
	//   {Files:1 Ranks:0} up to 3 times
	//   it is a leaper: false
	// a pawn may become [queen M]
	// [a1b1 a1c1 a1d1 a1a2 a1a3] under M=R3 promote=QM
}

// Positions, moves, squares and rules are strings in JSON.
func Example_json() {
	var puzzle struct {
		Rules    chess.Rules
		Position chess.Position
		Solution []chess.Move
		Hint     chess.Square
	}
	const text = `{"Rules": "", "Position": "7k/8/6K1/8/8/8/8/R7 w", "Solution": ["a1a8"], "Hint": "a1"}`
	if err := json.Unmarshal([]byte(text), &puzzle); err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.Position.SAN(puzzle.Solution[0]))
	if err := json.NewEncoder(os.Stdout).Encode(puzzle); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Ra8#
	// {"Rules":"","Position":"7k/8/6K1/8/8/8/8/R7 w - - 0 1","Solution":["a1a8"],"Hint":"a1"}
}
