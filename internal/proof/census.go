package proof

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// census counts the men of a board but for the kings, by side.
type census struct {
	pawns, pieces [2]int
	// pieceValue is that of all a side's pieces, and strongest that of one.
	pieceValue, strongest [2]int
}

func censusOf(board *chess.Position) (c census) {
	for _, piece := range board.Men() {
		switch side := piece.Color(); piece.Role() {
		case chess.King:
		case chess.Pawn:
			c.pawns[side]++
		default:
			value := eval.PieceValue(board.Rules(), piece.Role())
			c.pieces[side]++
			c.pieceValue[side] += value
			c.strongest[side] = max(c.strongest[side], value)
		}
	}
	return c
}

func (c census) pawnCount() int  { return c.pawns[chess.White] + c.pawns[chess.Black] }
func (c census) pieceCount() int { return c.pieces[chess.White] + c.pieces[chess.Black] }
func (c census) count() int      { return c.pawnCount() + c.pieceCount() }

// leafPieces returns the fewest pieces that must move about for a claim. The claimant parks all but one, unless it has to mate with minor pieces.
func (c census) leafPieces(claim ledger.Claim) int {
	if claim.Wins && c.pawns[claim.Side] == 0 && c.strongest[claim.Side] <= aQueenForARook {
		return c.pieceCount()
	}
	return min(c.pieces[claim.Side], 1) + c.pieces[claim.Side.Other()]
}
