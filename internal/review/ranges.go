package review

import (
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// This file reckons with ranges of results: those that are not ruled out, and those that a claim allows.

var drawn = exactly(outcome.Draw)

func exactly(r outcome.Result) outcome.Range { return outcome.Range{Worst: r, Best: r} }

// seenBy turns the results of one side into those of another, or the same.
func seenBy(side, owner game.Side, results outcome.Range) outcome.Range {
	if side != owner {
		return results.Opposite()
	}
	return results
}

func proves(possible, claim outcome.Range) bool { return possible.Intersect(claim) == possible }

func refutes(possible, claim outcome.Range) bool {
	left := possible.Intersect(claim)
	return left.Worst > left.Best
}

// boundsOf splits a claim that is a draw into the two that prove it.
func boundsOf(claim outcome.Range) []outcome.Range {
	if claim == drawn {
		return []outcome.Range{{Worst: outcome.Loss, Best: outcome.Draw}, {Worst: outcome.Draw, Best: outcome.Win}}
	}
	return []outcome.Range{claim}
}

// denialOf returns the bound that holds where another does not.
func denialOf(bound outcome.Range) outcome.Range {
	if bound.Best == outcome.Win {
		return outcome.Range{Worst: outcome.Loss, Best: bound.Worst - 1}
	}
	return outcome.Range{Worst: bound.Best + 1, Best: outcome.Win}
}

// linksResults reports whether the results before and after a move bound one another.
// They do not across a null move, or once the clock has drawn the game.
func linksResults(from game.Position, m game.Move, fifty bool) bool {
	return m != game.Pass && (!fifty || from.Clock() < game.ClockLimit)
}
