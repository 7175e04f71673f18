package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// addSquares gives the root the one set of squares that bears most on the play, since a diagram can show no more.
func (x *explainer) addSquares(root *step) {
	if root.at.possible.Result() == outcome.Unknown || root.at.ending != game.Playing {
		return
	}
	attacker := root.hero
	if root.at.possible.Result() == outcome.Draw {
		attacker = attacker.Other()
	}
	x.addWrongColour(root, attacker)
	_ = x.addKeySquares(root, attacker) || x.addCorrespondingSquares(root) || x.addZone(root, attacker)
}

// resultFor returns what is proved of a side's result in a position.
func (x *explainer) resultFor(side game.Side, p game.Position) outcome.Range {
	possible := x.settle(x.spotOf(p, outcome.Anything()))
	if p.Turn() != side {
		return possible.Opposite()
	}
	return possible
}

// addKeySquares is for king and pawn against king, unless the pawn wins by running.
func (x *explainer) addKeySquares(root *step, attacker game.Side) bool {
	const men = 3
	pawns := menOf(root.at, attacker, game.Pawn)
	if !isPawnEnding(root.at) || root.at.Men() != men || len(pawns) == 0 || runsThrough(root) {
		return false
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
			fmt.Sprintf("the key squares of the pawn on %s are %s: %s wins if its king reaches one, whoever is to move, unless the pawn is taken at once",
				pawn, listOf(squares, "and"), phrase.Capital(attacker)))
	}
	return len(squares) > 0
}

// listOf names some squares, or where there are many, points to the diagram.
func listOf(squares []string, conjunction string) string {
	const mostNamed = 8
	if len(squares) > mostNamed {
		return "the marked squares"
	}
	return english.WordSeries(squares, conjunction)
}

// runsThrough reports whether the main line is a win in which the winner moves only a pawn, up to its promotion.
func runsThrough(root *step) bool {
	for _, s := range root.line() {
		if s.isHeros() && s.Move.Places().Promotion != "" {
			return s.Possible.Worst == outcome.Win
		}
		if s.isHeros() && manOn(s.at, s.Move.Places().To).Role != game.Pawn {
			break
		}
	}
	return false
}

func (x *explainer) isKeySquare(at *spot, attacker game.Side, square, pawn string, places []string) bool {
	own, other := kingOf(at, attacker), kingOf(at, attacker.Other())
	for _, place := range places {
		for _, turn := range [...]game.Side{attacker.Other(), attacker} {
			p, ok := game.EditorOf(at.Position).Rearranged(turn, game.Shift{From: own, To: square}, game.Shift{From: other, To: place})
			isTakenAtOnce := turn != attacker && game.Steps(place, pawn) == 1 && game.Steps(square, pawn) > 1
			if ok && !isTakenAtOnce && x.resultFor(attacker, p).Worst != outcome.Win {
				return false
			}
		}
	}
	return true
}

// addCorrespondingSquares is for a pawn ending. It follows the kings for as long as the hero can answer each move with a zugzwang.
func (x *explainer) addCorrespondingSquares(root *step) bool {
	const leastNumbers, mostPairs = 3, 40
	if !isPawnEnding(root.at) {
		return false
	}
	var pairs []game.Pair
	met := map[*spot]bool{root.at: true}
	for queue := []*spot{root.at}; len(queue) > 0 && len(pairs) < mostPairs; queue = queue[1:] {
		at := queue[0]
		if at.Turn() != root.hero && x.isZugzwang(at) {
			pairs = append(pairs, game.Pair{White: kingOf(at, game.White), Black: kingOf(at, game.Black)})
		} else if at.Turn() != root.hero && at != root.at {
			continue
		}
		king := kingOf(at, at.Turn())
		for _, e := range x.moves(at) {
			if e.Move.Places().From == king && x.after(e).Men() == at.Men() && !met[e.to] && !x.isRuledOut(e) && x.settle(e.to) == root.resultAt(e.to) {
				met[e.to] = true
				queue = append(queue, e.to)
			}
		}
	}
	if number(pairs, root.hero) < leastNumbers {
		return false
	}
	root.state(game.Fact{Kind: game.FactCorrespondingSquares, Pairs: pairs},
		"squares with the same number correspond: with the kings on them, the side to move is in zugzwang. With White's first, they are "+legendOf(pairs))
	return true
}

// resultAt returns the root's result, for the side that is to move in another position.
func (s *step) resultAt(at *spot) outcome.Range {
	if at.Turn() != s.at.Turn() {
		return s.at.possible.Opposite()
	}
	return s.at.possible
}

// number gives some pairs their numbers, and returns the last. As in the books, 1 is where the kings are nearest. A number
// has one square of the tester's, and the hero's squares that answer it. A square has one number, so some pairs get none.
func number(pairs []game.Pair, hero game.Side) (last int) {
	const mostNumbers = 9
	squaresOf := func(p game.Pair) (heros, testers string) {
		both := game.BySide[string]{White: p.White, Black: p.Black}
		return both.Of(hero), both.Of(hero.Other())
	}
	answers, nearest := map[string]int{}, map[string]int{}
	slices.SortStableFunc(pairs, func(a, b game.Pair) int { return game.Steps(a.White, a.Black) - game.Steps(b.White, b.Black) })
	for _, pair := range pairs {
		_, testers := squaresOf(pair)
		answers[testers]++
		nearest[testers] = cmp.Or(nearest[testers], game.Steps(pair.White, pair.Black))
	}
	slices.SortStableFunc(pairs, func(a, b game.Pair) int {
		_, first := squaresOf(a)
		_, second := squaresOf(b)
		return cmp.Or(nearest[first]-nearest[second], answers[second]-answers[first], strings.Compare(second, first))
	})
	numbers, isTesters := map[string]int{}, map[string]bool{}
	for i, pair := range pairs {
		heros, testers := squaresOf(pair)
		if numbers[heros] == 0 && numbers[testers] == 0 && last < mostNumbers {
			last++
			numbers[testers] = last
			isTesters[testers] = true
		}
		if numbers[heros] == 0 && isTesters[testers] {
			numbers[heros] = numbers[testers]
			pairs[i].Number = numbers[testers]
		}
	}
	return last
}

// legendOf writes pairs as in "(1) c4-b6, (2) d3-c7 b3-c7, and also b1-a7".
func legendOf(pairs []game.Pair) string {
	const mostOthers = 6
	var names [10][]string
	for _, pair := range pairs {
		names[pair.Number] = append(names[pair.Number], pair.White+"-"+pair.Black)
	}
	var entries []string
	for i, numbered := range names[1:] {
		if len(numbered) > 0 {
			entries = append(entries, fmt.Sprintf("(%d) %s", i+1, strings.Join(numbered, " ")))
		}
	}
	if others := names[0]; len(others) > 0 && len(others) <= mostOthers {
		entries = append(entries, "and also "+strings.Join(others, " "))
	}
	return strings.Join(entries, ", ")
}

// addZone marks the squares from which a king gets the better of the two results at stake. That king is the one that has a pawn to stop.
// Of several such zones it shows the nearest, and none unless every square is proved.
func (x *explainer) addZone(root *step, attacker game.Side) bool {
	side, aim, verb := attacker.Other(), outcome.Draw, "holds"
	switch {
	case root.at.Game().IsDrawless:
		side, aim = game.Black, outcome.Win
	case len(menOf(root.at, attacker, game.Pawn)) == 0:
		side, aim, verb = attacker, outcome.Win, "wins"
	}
	king := kingOf(root.at, side)
	if king == "" || len(menOf(root.at, side.Other(), game.Pawn)) == 0 || root.has(game.FactZugzwang) {
		return false
	}
	var inside, outside []string
	for _, moved := range game.Relocations(root.at.Position, king) {
		switch possible := x.resultFor(side, moved.Position); {
		case possible.Worst >= aim:
			inside = append(inside, moved.Place)
		case possible.Best < aim:
			outside = append(outside, moved.Place)
		default:
			return false
		}
	}
	if len(inside) == 0 && root.at.Game().IsDrawless {
		root.state(game.Fact{Kind: game.FactZone, Man: king}, "the king is too late, and would be so from any square")
	}
	if len(inside) == 0 || len(outside) == 0 {
		return false
	}
	nearest := highest(inside, 1, func(place string) float64 { return -float64(game.Steps(king, place)) })[0]
	zone, steps := touching(inside, nearest), game.Steps(king, nearest)
	if !bearsOnPlay(root, side, side == attacker, len(zone), steps) {
		return false
	}
	clause := fmt.Sprintf("here %s %s only with its king on %s", phrase.Capital(side), verb, listOf(zone, "or"))
	switch {
	case root.at.Game().IsDrawless && steps == 0:
		clause = "the king is in time, as it would be from any marked square"
	case root.at.Game().IsDrawless:
		clause = "the king is too late, and would be in time from a marked square"
	case len(zone) < len(inside):
		clause = fmt.Sprintf("here %s %s with its king on %s, but on no square beside those", phrase.Capital(side), verb, listOf(zone, "or"))
	}
	if steps > 0 {
		clause += fmt.Sprintf(": on %s it is %s too far", king, phrase.Count(steps, "step"))
	}
	root.state(game.Fact{Kind: game.FactZone, Man: king, Squares: zone}, clause)
	return true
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
		lastRank := game.BySide[int]{White: game.DisplayOf(root.at.Position).Picture().Ranks, Black: 1}.Of(attacker)
		goal := fmt.Sprint(pawns[0].Place[:1], lastRank)
		if files, ranks := game.Apart(goal, bishops[0].Place); (files+ranks)%2 == 1 {
			clause += ", which can never attack the promotion square " + goal
		}
	}
	root.state(game.Fact{Kind: game.FactWrongColour, Man: bishops[0].Place}, fmt.Sprintf("%s: one on %s would win", clause, winning[0]))
}
