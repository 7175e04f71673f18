package naive

import (
	"math/rand/v2"

	"github.com/verdict-solver/verdict/chess"
)

// Deal returns a valid position in which the game is not over, with both kings and the men that some FEN letters name.
func Deal(random *rand.Rand, size chess.Size, letters string) chess.Position {
	for {
		p, _ := chess.Empty(size) // a test's size is valid
		squares := random.Perm(size.Files * size.Ranks)
		for i, letter := range "Kk" + letters {
			piece, _ := chess.ParsePiece(letter)
			p.Put(chess.SquareAt(squares[i]%size.Files, squares[i]/size.Files), piece)
		}
		p.SetTurn(chess.Color(random.IntN(2)))
		if p.Validate() == nil && len(p.Moves()) > 0 {
			return p
		}
	}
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
