package diagram

import (
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// GridSide is the width and height of KNGCHECK's board.
const GridSide = 8

// Grid is KNGCHECK's board, in reading order.
type Grid [GridSide * GridSide]chess.Piece

var (
	gridTokens = []string{"-", "WK", "WH", "WP", "BK", "BH", "BP"}
	gridPieces = []chess.Piece{
		chess.NoPiece,
		chess.King.Of(chess.White), chess.Knight.Of(chess.White), chess.Pawn.Of(chess.White),
		chess.King.Of(chess.Black), chess.Knight.Of(chess.Black), chess.Pawn.Of(chess.Black),
	}
)

// GridTokens says what GridPiece reads.
const GridTokens = "-, WK, WH, WP, BK, BH or BP"

// GridPiece reads one of KNGCHECK's tokens, in either letter case.
func GridPiece(token string) (chess.Piece, bool) {
	i := slices.Index(gridTokens, strings.ToUpper(token))
	return gridPieces[max(i, 0)], i >= 0
}

// gridSquare returns the square of a place in a Grid.
func gridSquare(i int) chess.Square { return chess.SquareAt(i%GridSide, GridSide-1-i/GridSide) }

// Position returns the grid's men, with White to move.
func (g *Grid) Position() chess.Position {
	p, _ := chess.Empty(chess.Standard()) // the size is valid
	for i, piece := range g {
		p.Put(gridSquare(i), piece)
	}
	return p
}

// String returns the grid's eight lines.
func (g *Grid) String() string {
	var out strings.Builder
	for i, piece := range g {
		out.WriteString(gridTokens[slices.Index(gridPieces, piece)])
		out.WriteByte(" \n"[(i%GridSide+1)/GridSide])
	}
	return out.String()
}
