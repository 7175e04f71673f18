package problems

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/pawnrace"
)

func init() { register(&twopawns) }

var twopawns = Problem{
	Name: "twopawns", Title: "Timus 1216, Two Pawns and One King",
	TimeLimit: time.Second, MemoryLimit: 64 << 20, Spacings: timusSpacings,
	read:      readRace,
	Normalize: func(input []byte) []byte { return betweenSquares.ReplaceAll(input, []byte("$1 $2")) },
	Answers:   []string{"WHITE WINS", "BLACK WINS"},
	Samples:   []Sample{newSample(parseRace, "10 h5 i5 b3"), newSample(parseRace, "8 d5 h6 b6")},
	Traps: []Trap{
		newTrap("en-passant", "Black may take en passant after White's double step.", parseRace, "6 c2 b4 a4", "8 b2 a4 h5"),
		newTrap("double-step-cannot-jump", "A double step needs both squares to be empty.", parseRace, "6 c2 c3 f1", "6 c2 c3 f4"),
		newTrap("double-step", "Both pawns may double-step from their second rank.", parseRace, "7 a2 c3 e2", "8 c2 e4 f2"),
		newTrap("king-kept-out-of-check", "The king may not stay in, or step into, the pawn's attack.", parseRace, "6 c3 d4 e4", "8 d5 e6 f6"),
		newTrap("black-promotes-too-late", "Black's promotion does not end the game. The new piece must still stop the pawn.", parseRace, "9 a4 e4 i9", "9 c7 h2 g4"),
		newTrap("new-queen-could-be-taken", "White has won as it promotes, even if the queen would be lost at once.", parseRace, "9 b5 h3 g5", "9 d6 g2 i4"),
		newTrap("promoted-piece-blocks", "Black's new piece may take the pawn, or stand in front of it.", parseRace, "8 a4 h3 e3", "9 a5 i3 e9"),
		newTrap("king-obstructs-own-queen", "Black's new queen cannot pass through its own king.", parseRace, "7 a3 g3 e3", "7 d4 d2 d3"),
		newTrap("white-captures", "White may take the black pawn, or the piece that it has become.", parseRace, "7 b5 a6 c5", "9 d3 c4 e2"),
		newTrap("white-declines-capture", "White need not capture.", parseRace, "7 d5 e6 f6", "8 a6 b7 c8"),
		newTrap("largest-search", "Remember each position's winner, and keep only the positions that the search reaches.", parseRace, "26 a2 u25 y13"),
	},
	Random: randomRace,
}

// betweenSquares is the "one or several white spaces" that the statement allows.
var betweenSquares = regexp.MustCompile(`(\d)[ \t]+([a-z])`)

// race is a start of the pawn race: the white pawn, the black pawn and the black king.
type race struct {
	side int
	men  [3]chess.Square
}

func (r race) start() (pawnrace.Position, error) {
	return pawnrace.Start(r.side, r.men[0], r.men[1], r.men[2])
}

// position returns the start of a race that is known to be valid.
func (r race) position() pawnrace.Position {
	p, _ := r.start()
	return p
}

func (r race) isLegal() bool {
	p, err := r.start()
	return err == nil && len(p.Oddities()) == 0
}

func readRace(tokens *text.Tokens) (Board, error) {
	side, line, err := readNumber(tokens, "N", pawnrace.MinSide, pawnrace.MaxSide)
	if err != nil {
		return nil, err
	}
	r := race{side: int(side)}
	for i, man := range [...]string{"white pawn", "black pawn", "black king"} {
		token, err := tokens.Want("the square of the " + man)
		if err != nil {
			return nil, err
		}
		r.men[i], err = chess.ParseSquare(token.Text)
		if err != nil {
			return nil, &text.Error{Line: token.Line, Cause: err}
		}
		line = token.Line
	}
	if _, err := r.start(); err != nil {
		return nil, &text.Error{Line: line, Cause: err}
	}
	return r, nil
}

func parseRace(start string) (Board, error) {
	return readRace(text.NewTokens(text.NewReader(strings.NewReader(start))))
}

func (r race) Input() string {
	return fmt.Sprintf("%d\n%s %s %s\n", r.side, r.men[0], r.men[1], r.men[2])
}

func (r race) Oddities() []string { return r.position().Oddities() }

func (r race) Answer(ctx context.Context) (string, error) {
	var search pawnrace.Search
	winner, err := search.Winner(ctx, r.position())
	return strings.ToUpper(winner.String()) + " WINS", err
}

// Varied may mirror the board.
func (r race) Varied(random *rand.Rand) Board {
	if random.IntN(2) == 0 {
		for i, sq := range r.men {
			r.men[i] = chess.SquareAt(r.side-1-sq.File(), sq.Rank())
		}
	}
	return r
}

// Simpler takes out one empty file and one empty rank.
func (r race) Simpler() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		seen := map[race]bool{}
		for cut := range r.side * r.side {
			smaller := race{side: r.side - 1}
			for i, sq := range r.men {
				smaller.men[i] = chess.SquareAt(closeGap(sq.File(), cut%r.side), closeGap(sq.Rank(), cut/r.side))
			}
			if !seen[smaller] && smaller.isLegal() && !yield(smaller) {
				return
			}
			seen[smaller] = true
		}
	}
}

// closeGap returns a coordinate after the line at gap is taken out, or -1 for that line itself.
func closeGap(coordinate, gap int) int {
	switch {
	case coordinate < gap:
		return coordinate
	case coordinate > gap:
		return coordinate - 1
	default:
		return -1
	}
}

// randomRace favours small boards, pawns that meet or race, and starts whose winner changes if a black man moves by one square.
func randomRace(random *rand.Rand) Board {
	var search pawnrace.Search
	for tries := 0; ; tries++ {
		n := pawnrace.MinSide + random.IntN(1+random.IntN(1+random.IntN(pawnrace.MaxSide-pawnrace.MinSide+1)))
		near := func(coordinate int) int { return coordinate + random.IntN(3) - 1 }
		oneOf := func(choices ...int) int { return choices[random.IntN(len(choices))] }
		file, rank := random.IntN(n), oneOf(1, 1+random.IntN(n-2))
		black := chess.SquareAt(oneOf(near(file), random.IntN(n)), oneOf(near(n-1-rank), rank+1+random.IntN(3), 1+random.IntN(n-2)))
		r := race{n, [3]chess.Square{chess.SquareAt(file, rank), black, chess.SquareAt(random.IntN(n), random.IntN(n))}}
		moved, man := r, 1+random.IntN(2)
		moved.men[man] = chess.SquareAt(near(r.men[man].File()), near(r.men[man].Rank()))
		if !r.isLegal() || !moved.isLegal() {
			continue
		}
		// A search fails only when its context ends.
		first, _ := search.Winner(context.Background(), r.position())
		second, _ := search.Winner(context.Background(), moved.position())
		if first != second || tries > 30 {
			return r
		}
	}
}
