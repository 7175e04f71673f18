// Package eval guesses at the value of chess pieces and positions. Its guesses steer searches and estimates, and are never an answer.
package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

var builtIn = func() (pawns [chess.Amazon + 1]int) {
	for role := range chess.Amazon + 1 {
		pawns[role] = fromMoves(chess.Rules{}.Rides(role))
	}
	pawns[chess.Pawn] = 1
	pawns[chess.King] = 0
	return pawns
}()

// PieceValue returns the usual value of a role in pawns. A king has none.
func PieceValue(rules chess.Rules, role chess.Role) int {
	if role <= chess.Amazon {
		return builtIn[role]
	}
	return max(1, fromMoves(rules.Rides(role)))
}

// fromMoves counts a piece's moves from an average square of a crowded 8×8 board. The constants give the usual 3, 3, 5 and 9.
func fromMoves(rides []chess.Ride) int {
	const side, emptyShare, perMove, oneColour = 8, 0.7, 0.62, 0.9
	moves, share := 0.0, oneColour
	for _, ride := range rides {
		files, ranks := max(ride.Files, -ride.Files), max(ride.Ranks, -ride.Ranks)
		if (files+ranks)%2 != 0 {
			share = 1
		}
		unblocked := 1.0
		for steps := 1; steps <= ride.Reach && steps*max(files, ranks) < side; steps++ {
			moves += unblocked * float64((side-steps*files)*(side-steps*ranks)) / (side * side)
			unblocked *= emptyShare
		}
	}
	return int(math.Round(perMove * share * moves))
}

// BestPromotion returns the strongest of what a pawn may become: in ordinary chess, the queen.
func BestPromotion(rules chess.Rules) chess.Role {
	return slices.MaxFunc(rules.Promotions(), func(a, b chess.Role) int { return cmp.Compare(PieceValue(rules, a), PieceValue(rules, b)) })
}
