package naive

import (
	"math/rand/v2"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// Deal returns a valid position in which the game is not over, with both kings and the men that some FEN letters name.
// Any rules follow those, as in "Mp M=WF".
func Deal(random *rand.Rand, size chess.Size, letters string) chess.Position {
	letters, definitions, _ := strings.Cut(letters, " ")
	rules, _ := chess.ParseRules(definitions) // a test's are sound
	for {
		p, _ := rules.Empty(size) // a test's size is valid
		squares := random.Perm(size.Files * size.Ranks)
		for i, letter := range "Kk" + letters {
			piece, _ := rules.ParsePiece(letter)
			p.Put(chess.SquareAt(squares[i]%size.Files, squares[i]/size.Files), piece)
		}
		p.SetTurn(chess.Color(random.IntN(2)))
		if p.Validate() == nil && len(p.Moves()) > 0 {
			return p
		}
	}
}

// Betza returns the moves of a random piece: a sum of leapers, riders and limited riders.
func Betza(random *rand.Rand) (text string) {
	const atoms = "WWFFDDNNAHCZG" // the short ones twice, as the boards are small
	for range 1 + random.IntN(3) {
		atom := string(atoms[random.IntN(len(atoms))])
		text += atom + []string{"1", atom, "2", "3"}[random.IntN(4)]
	}
	return text
}

// Wander returns the position after up to so many random moves, none of which ends the game.
func Wander(random *rand.Rand, p chess.Position, plies int) chess.Position {
	for range plies {
		moves := p.Moves()
		next := p
		next.Play(moves[random.IntN(len(moves))])
		if len(next.Moves()) > 0 {
			p = next
		}
	}
	return p
}
