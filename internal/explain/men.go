package explain

import (
	"slices"
	"strconv"

	"github.com/verdict-solver/verdict/internal/game"
)

// manOn returns the zero Man for an empty place.
func manOn(at *spot, place string) game.Man {
	for _, man := range game.EditorOf(at.Position).Lineup() {
		if man.Place == place {
			return man
		}
	}
	return game.Man{}
}

// menOf returns a side's men of one role.
func menOf(at *spot, side game.Side, role game.Role) []game.Man {
	return where(game.EditorOf(at.Position).Lineup(), func(man game.Man) bool { return man.Side == side && man.Role == role })
}

// kingOf returns the place of a side's king, or "" if it has none.
func kingOf(at *spot, side game.Side) string {
	for _, king := range menOf(at, side, game.King) {
		return king.Place
	}
	return ""
}

// piecesOf counts a side's men that are neither king nor pawn.
func piecesOf(at *spot, side game.Side) int {
	return len(where(game.EditorOf(at.Position).Lineup(), func(man game.Man) bool { return man.Side == side && man.Role != game.King && man.Role != game.Pawn }))
}

// isPawnEnding reports whether there are two kings, and else only pawns.
func isPawnEnding(at *spot) bool {
	return piecesOf(at, game.White)+piecesOf(at, game.Black) == 0 && kingOf(at, game.White) != "" && kingOf(at, game.Black) != ""
}

func promotionSquareOf(at *spot, pawn game.Man) string {
	lastRanks := game.BySide[int]{White: game.DisplayOf(at.Position).Picture().Ranks, Black: 1}
	return pawn.Place[:1] + strconv.Itoa(lastRanks.Of(pawn.Side))
}

// hasFarPawn reports whether the side to move has a pawn within two steps of promoting.
func hasFarPawn(at *spot) bool {
	return slices.ContainsFunc(menOf(at, at.Turn(), game.Pawn), func(pawn game.Man) bool {
		return game.Steps(pawn.Place, promotionSquareOf(at, pawn)) <= 2
	})
}
