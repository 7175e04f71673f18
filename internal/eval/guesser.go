package eval

import (
	"context"
	"math/bits"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
)

// Guesser guesses who is ahead in chess positions, one at a time.
type Guesser interface {
	// Guess takes about some time over a position for which MayGuess holds, and returns the lead of the side to move.
	Guess(ctx context.Context, p game.Position, allowed time.Duration) (Centipawns, error)
	Close()
}

// chessPosition is a position of chess.
type chessPosition interface {
	ChessBoard() *chess.Position
}

// MayGuess reports whether a Guesser takes a position.
func MayGuess(p game.Position) bool {
	_, isChess := p.(chessPosition)
	return isChess && p.Ending() == game.Playing
}

// IsSimpleEnding reports whether a position is one of chess with at most two pieces beside the kings.
func IsSimpleEnding(p game.Position) bool {
	c, ok := p.(chessPosition)
	if !ok {
		return false
	}
	pieces := 0
	for _, piece := range c.ChessBoard().Men() {
		if piece.Role() != chess.Pawn && piece.Role() != chess.King {
			pieces++
		}
	}
	return pieces <= 2
}

// OwnGuesser is the Guesser that needs no other program. The zero OwnGuesser is ready to use.
type OwnGuesser struct {
	// MostBytes, if above 0, limits the search's table.
	MostBytes int64

	search *Search
	rules  chess.Rules
}

// Guess counts nodes in place of the time, so that it guesses the same on every run. It never fails.
func (g *OwnGuesser) Guess(_ context.Context, p game.Position, allowed time.Duration) (Centipawns, error) {
	const perNode, leastBits, mostBits = 750 * time.Nanosecond, 18, 20
	nodes := int(allowed / perNode)
	tableBits := min(max(bits.Len(uint(nodes)), leastBits), mostBits)
	if g.MostBytes > 0 {
		const entryBytes = 16
		tableBits = min(tableBits, bits.Len64(uint64(g.MostBytes/entryBytes/2)))
	}
	board := p.(chessPosition).ChessBoard()
	if g.search == nil || g.rules != board.Rules() || len(g.search.table) < 1<<tableBits {
		g.rules = board.Rules()
		g.search = NewSearch(g.rules, tableBits)
	}
	return g.search.Guess(board, nodes), nil
}

// Close frees the search's table.
func (g *OwnGuesser) Close() { g.search = nil }
