package adapter

import (
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
)

func otherTurn(handedOver game.Position) game.Fix {
	return game.Fix{Change: "Give " + phrase.Capital(handedOver.Turn()) + " the move", Position: handedOver}
}

// Fault takes the kings, the pawns and the checks in the order that the oddities do.
func (p *chessPosition) Fault() game.Fault {
	const mostFixes = 4
	fault := game.Fault{Cause: p.Oddities()[0]}
	white, black := p.board.King(chess.White), p.board.King(chess.Black)
	switch pawns := p.pawnFixes(); {
	case white == chess.NoSquare:
		fault.Fixes = p.kingFixes(chess.White)
	case black == chess.NoSquare:
		fault.Fixes = p.kingFixes(chess.Black)
	case len(pawns) > 0:
		fault.Fixes = pawns
	case slices.Contains(p.board.Attackers(white, chess.Black), black):
		fault = game.Fault{Cause: "the kings touch", Fixes: p.checkFixes()}
	default:
		fault.Fixes = p.checkFixes()
	}
	fault.Fixes = fault.Fixes[:min(len(fault.Fixes), mostFixes)]
	return fault
}

// kingFixes is for a side that has no king, or several.
func (p *chessPosition) kingFixes(side chess.Color) []game.Fix {
	king := chess.King.Of(side)
	squares := slices.DeleteFunc(p.kings(), func(sq chess.Square) bool { return p.board.At(sq) != king })
	if len(squares) > 0 {
		return each(squares, p.removal)
	}
	size := p.board.Size()
	home := chess.SquareAt(size.Files/2, int(side)*(size.Ranks-1))
	return p.putSafely(p.board, king, home, "Add a "+king.String()+" on %s")
}

func (p *chessPosition) pawnFixes() (fixes []game.Fix) {
	for sq, piece := range p.board.Men() {
		if piece.Role() == chess.Pawn && (sq.Rank() == 0 || sq.Rank() == p.board.Size().Ranks-1) {
			fixes = append(fixes, p.removal(sq))
		}
	}
	return fixes
}

// checkFixes is for a position in which the side that is not to move is in check.
func (p *chessPosition) checkFixes() (fixes []game.Fix) {
	waiting := p.board.Turn().Other()
	handedOver := p.board
	handedOver.SetTurn(waiting)
	if handedOver.Validate() == nil {
		fixes = append(fixes, otherTurn(FromChess(handedOver)))
	}
	from, king := p.board.King(waiting), chess.King.Of(waiting)
	without := p.board
	without.Put(from, chess.NoPiece)
	return append(fixes, p.putSafely(without, king, from, "Move the "+king.String()+" to %s")...)
}

func (p *chessPosition) removal(sq chess.Square) game.Fix {
	board := p.board
	board.Put(sq, chess.NoPiece)
	return game.Fix{Change: fmt.Sprintf("Remove the %s on %s", p.board.At(sq), sq), Position: FromChess(withEnPassant(board, p.board.EnPassant()))}
}

// putSafely puts a king on the nearest empty square that is not attacked, if there is one, of a board
// that is made from the position's. The change has a %s for that square.
func (p *chessPosition) putSafely(board chess.Position, king chess.Piece, near chess.Square, change string) []game.Fix {
	var safe []chess.Square
	for i := range board.Size().Files * board.Size().Ranks {
		sq := chess.SquareAt(i%board.Size().Files, i/board.Size().Files)
		if board.At(sq) == chess.NoPiece && len(board.Attackers(sq, king.Color().Other())) == 0 {
			safe = append(safe, sq)
		}
	}
	if len(safe) == 0 {
		return nil
	}
	to := slices.MinFunc(safe, func(a, b chess.Square) int { return eval.Distance(a, near) - eval.Distance(b, near) })
	board.Put(to, king)
	return []game.Fix{{Change: fmt.Sprintf(change, to), Position: FromChess(withEnPassant(board, p.board.EnPassant()))}}
}
