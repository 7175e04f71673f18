package eval

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/morris"
)

// Distance is the Manhattan distance of two squares: the files and the ranks between them.
func Distance(a, b chess.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files) + max(ranks, -ranks)
}

// ChessPressure is for the side that has just moved. It likes pawns that are far on, and a king that is
// near the other men, above all the pawns. With no pawn on the board, it likes the other king near a corner.
func ChessPressure(p *chess.Position) float64 {
	const perPawnStep = 1.5
	us, size := p.Turn().Other(), p.Size()
	king, other := p.King(us), p.King(us.Other())
	var advance, pawns, pawnDistance float64
	for sq, piece := range p.Men() {
		if piece.Role() != chess.Pawn {
			continue
		}
		pawns++
		pawnDistance += float64(Distance(king, sq))
		if piece.Color() == us {
			advance += perPawnStep * float64([...]int{sq.Rank(), size.Ranks - 1 - sq.Rank()}[us])
		}
	}
	if king == chess.NoSquare || other == chess.NoSquare {
		return advance
	}
	kingDistance := float64(Distance(king, other))
	if pawns > 0 {
		return advance - pawnDistance/pawns - kingDistance/2
	}
	toCorner := min(other.File(), size.Files-1-other.File()) + min(other.Rank(), size.Ranks-1-other.Rank())
	return -kingDistance - float64(toCorner)
}

// MorrisPressure counts the empty points that would close a mill of the side that has just moved.
func MorrisPressure(p morris.Position) float64 {
	own := p.Side(p.Turn().Other()).Board
	return float64((own.Closers() &^ own &^ p.Side(p.Turn()).Board).Count())
}
