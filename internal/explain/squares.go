package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// addSquares gives the root the squares that bear on the play. A diagram shows the first set.
func (x *explainer) addSquares(root *step) {
	if root.at.possible.Result() == outcome.Unknown || root.at.ending != game.Playing {
		return
	}
	attacker := root.hero
	if root.at.possible.Result() == outcome.Draw {
		attacker = attacker.Other()
	}
	x.addWrongColour(root, attacker)
	const kingsAndPawn = 3
	if isPawnEnding(root.at) && root.at.Men() == kingsAndPawn {
		// Where the pawn runs alone, whether the king catches it matters more.
		if isRace(root, attacker) {
			x.addZone(root, attacker)
		}
		x.addKeySquares(root, attacker)
	} else if !x.addCorrespondingSquares(root) {
		x.addZone(root, attacker)
	}
}

// resultFor returns what is proved of a side's result in a position.
func (x *explainer) resultFor(side game.Side, p game.Position) outcome.Range {
	at := x.spotOf(p, outcome.Anything())
	x.settle(at)
	return at.resultFor(side)
}

// addKeySquares is for king and pawn against king.
func (x *explainer) addKeySquares(root *step, attacker game.Side) {
	pawns := menOf(root.at, attacker, game.Pawn)
	if len(pawns) == 0 {
		return
	}
	pawn := pawns[0].Place
	// The other king is likeliest to hold from near the pawn.
	places := game.EditorOf(root.at.Position).AllPlaces()
	nearFirst := highest(places, len(places), func(place string) float64 { return -float64(game.Steps(place, pawn)) })
	squares := where(places, func(place string) bool {
		return place != pawn && x.isKeySquare(root.at, attacker, place, pawn, nearFirst)
	})
	for _, s := range root.line() {
		if manOn(s.at, pawn).Role == game.Pawn && s.isHeros() && s.Possible.Worst == outcome.Win && slices.Contains(squares, s.Move.Places().To) {
			s.state(game.Fact{Kind: game.FactKeySquare, Gist: "a key square"}, s.waiter()+"'s king stands on a key square")
			break
		}
	}
	if len(squares) > 0 {
		root.state(game.Fact{Kind: game.FactKeySquares, Man: pawn, Squares: squares},
			fmt.Sprintf("the pawn on %s has the key %s %s: %s wins if its king gets there, whoever is to move, unless the pawn is taken at once",
				pawn, english.PluralWord(len(squares), "square", ""), phrase.List(squares), phrase.Capital(attacker)))
	}
}

// isRace reports whether the attacker's king plays no part in the main line, or is too far from its pawn to matter.
func isRace(root *step, attacker game.Side) bool {
	const far = 4
	king := kingOf(root.at, attacker)
	isNear := func(pawn game.Man) bool { return game.Steps(king, pawn.Place) < far }
	line := root.line()
	return kingOf(line[len(line)-1].at, attacker) == king || root.at.possible.Result() == outcome.Draw && !slices.ContainsFunc(menOf(root.at, attacker, game.Pawn), isNear)
}

func (x *explainer) isKeySquare(at *spot, attacker game.Side, square, pawn string, places []string) bool {
	own, other := kingOf(at, attacker), kingOf(at, attacker.Other())
	hasWon := false
	for _, place := range places {
		for _, turn := range [...]game.Side{attacker.Other(), attacker} {
			p, ok := game.EditorOf(at.Position).Rearranged(turn, game.Shift{From: own, To: square}, game.Shift{From: other, To: place})
			isTakenAtOnce := turn != attacker && game.Steps(place, pawn) == 1 && game.Steps(square, pawn) > 1
			if !ok || isTakenAtOnce {
				continue
			}
			if x.resultFor(attacker, p).Worst != outcome.Win {
				return false
			}
			hasWon = true
		}
	}
	return hasWon
}

// addWrongColour is for a draw with one bishop, which would win from each square of the other colour beside it, and from none of its own there.
func (x *explainer) addWrongColour(root *step, attacker game.Side) {
	bishops := menOf(root.at, attacker, game.Bishop)
	if len(bishops) != 1 || root.at.possible.Result() != outcome.Draw {
		return
	}
	var winning []string
	for _, moved := range game.Relocations(root.at.Position, bishops[0].Place) {
		files, ranks := game.Apart(moved.Place, bishops[0].Place)
		isOtherColour := (files+ranks)%2 == 1
		if max(files, ranks) > 1 {
			continue
		}
		if possible := x.resultFor(attacker, moved.Position); isOtherColour && possible.Worst != outcome.Win || !isOtherColour && possible.Best == outcome.Win {
			return
		}
		if isOtherColour {
			winning = append(winning, moved.Place)
		}
	}
	if len(winning) == 0 {
		return
	}
	clause := phrase.Capital(attacker) + " has the wrong bishop"
	if pawns := menOf(root.at, attacker, game.Pawn); len(pawns) == 1 {
		goal := promotionSquareOf(root.at, pawns[0])
		if files, ranks := game.Apart(goal, bishops[0].Place); (files+ranks)%2 == 1 {
			clause += ", which can never attack the promotion square " + goal
		}
	}
	root.state(game.Fact{Kind: game.FactWrongColour, Man: bishops[0].Place}, fmt.Sprintf("%s: one on %s would win", clause, winning[0]))
}
