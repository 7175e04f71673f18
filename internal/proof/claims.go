package proof

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/outcome"
)

// claimsOf returns the claims that answer a question, the one to try first at the start.
//
// The 50-move rule only turns wins into draws. So a win under it and a hold without it answer every question, and the rule
// seldom stands in their way. The weaker form is for where it does, and on a large board, where wins are long, that is the usual case.
func claimsOf(p *chess.Position, side chess.Color, wins, fifty bool) []ledger.Claim {
	unruled := ledger.Claim{Size: p.Size(), Rules: p.Rules(), Side: side, Wins: wins}
	ruled := unruled
	ruled.Fifty = true
	ruled.MayCastle = wins && p.Castling() != chess.NoCastling
	const usualSquares = 64
	switch {
	case wins && fifty:
		return []ledger.Claim{ruled}
	case wins && p.Size().Files*p.Size().Ranks <= usualSquares:
		return []ledger.Claim{ruled, unruled}
	case wins || fifty:
		return []ledger.Claim{unruled, ruled}
	default:
		return []ledger.Claim{unruled}
	}
}

// meaning returns the results that the side to move can have if a claim is true.
func (c *scheduler) meaning(e *candidate) outcome.Range {
	least := outcome.Draw
	if e.Wins {
		least = outcome.Win
	}
	if e.Side == c.q.Position.Turn() {
		return outcome.Range{Worst: least, Best: outcome.Win}
	}
	return outcome.Range{Worst: outcome.Loss, Best: least.Opposite()}
}

// isOpen reports whether a claim may be true, and would tell something new.
func (c *scheduler) isOpen(e *candidate) bool {
	left := c.known.Intersect(c.meaning(e))
	return left.Worst <= left.Best && left != c.known
}
