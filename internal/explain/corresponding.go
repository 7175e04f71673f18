package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
)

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
			if e.Move.Places().From == king && x.after(e).Men() == at.Men() && !met[e.to] && !x.isRuledOut(e) && x.settle(e.to) == root.at.resultFor(e.to.Turn()) {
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
