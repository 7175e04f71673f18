package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// addZone marks the squares from which a king gets the better of the two results at stake. That king is the one that has a pawn to stop.
// Of several such zones it shows the nearest, and none unless every square is proved.
func (x *explainer) addZone(root *step, attacker game.Side) {
	side, aim, verb := attacker.Other(), outcome.Draw, "holds"
	switch {
	case root.at.Game().IsDrawless:
		side, aim = game.Black, outcome.Win
	case len(menOf(root.at, attacker, game.Pawn)) == 0:
		side, aim, verb = attacker, outcome.Win, "wins"
	}
	king := kingOf(root.at, side)
	if king == "" || len(menOf(root.at, side.Other(), game.Pawn)) == 0 || root.has(game.FactZugzwang) {
		return
	}
	// Against a piece, only a fortress has a zone that is worth its look-ups.
	if piecesOf(root.at, side.Other()) > 0 && root.at.possible.Result() != outcome.Draw && !root.at.Game().IsDrawless {
		return
	}
	var inside, outside []string
	for _, moved := range game.Relocations(root.at.Position, king) {
		switch possible := x.resultFor(side, moved.Position); {
		case possible.Worst >= aim:
			inside = append(inside, moved.Place)
		case possible.Best < aim:
			outside = append(outside, moved.Place)
		default:
			return
		}
	}
	// A race may start with the king attacked, which no rearranging can bring about.
	if !slices.Contains(inside, king) && !slices.Contains(outside, king) {
		return
	}
	if len(inside) == 0 && root.at.Game().IsDrawless {
		root.state(game.Fact{Kind: game.FactZone, Man: king}, "the king is too late, and would be so from any square")
	}
	// A few odd squares outside it make no zone.
	const leastOutside = 6
	if len(inside) == 0 || len(outside) < leastOutside {
		return
	}
	nearest := highest(inside, 1, func(place string) float64 { return -float64(game.Steps(king, place)) })[0]
	zone, steps := touching(inside, nearest), game.Steps(king, nearest)
	if !bearsOnPlay(root, side, side == attacker, len(zone), steps) {
		return
	}
	clause := fmt.Sprintf("here %s %s only with its king on %s", phrase.Capital(side), verb, listOf(zone))
	switch {
	case root.at.Game().IsDrawless && steps == 0:
		clause = "the king is in time, as it would be from any marked square"
	case root.at.Game().IsDrawless:
		clause = "the king is too late, and would be in time from a marked square"
	case len(zone) < len(inside):
		clause = fmt.Sprintf("here %s %s with its king on %s, but on no square beside those", phrase.Capital(side), verb, listOf(zone))
	}
	if steps > 0 {
		clause += fmt.Sprintf(": on %s it is %s too far", king, phrase.Count(steps, "step"))
	}
	root.state(game.Fact{Kind: game.FactZone, Man: king, Squares: zone}, clause)
}

// touching returns those of some places that a king can walk to from one of them, by way of no other.
func touching(places []string, first string) []string {
	reached := []string{first}
	for i := 0; i < len(reached); i++ {
		for _, place := range places {
			if game.Steps(place, reached[i]) == 1 && !slices.Contains(reached, place) {
				reached = append(reached, place)
			}
		}
	}
	return where(places, func(place string) bool { return slices.Contains(reached, place) })
}

// bearsOnPlay guesses whether a zone of so many squares, which is some steps from a side's king, teaches anything.
// It does if a defender's king must keep to a few squares, or if the play is a race between that king and a pawn.
func bearsOnPlay(root *step, side game.Side, isAttacker bool, squares, steps int) bool {
	const few, least, near = 8, 3, 2
	line := root.line()[1:]
	kingMoves := slices.ContainsFunc(line, func(s *step) bool { return s.at.Turn() != side && s.Move.Places().To == kingOf(s.at, side) })
	switch pieces := piecesOf(root.at, side); {
	case root.at.Game().IsDrawless:
		return steps > 0 || kingMoves
	case steps == 0 && squares <= few && !isAttacker:
		return true
	case squares < least, pieces > 1, piecesOf(root.at, side.Other()) > 0, slices.ContainsFunc(line, func(s *step) bool { return s.has(game.FactZugzwang) }):
		return false
	case pieces == 1:
		return isAttacker || kingMoves
	default:
		return steps <= near && (steps > 0 || kingMoves) && len(menOf(root.at, side.Other(), game.Pawn)) == 1
	}
}

// listOf names some squares, or where there are many, points to the diagram.
func listOf(squares []string) string {
	const mostNamed = 8
	if len(squares) > mostNamed {
		return "a marked square"
	}
	return english.WordSeries(squares, "or")
}
