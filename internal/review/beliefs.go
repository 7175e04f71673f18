package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/outcome"
)

// This file reads what an author means by the marks and signs.

// belief is what the author says of a position.
type belief uint8

const (
	unsaid belief = iota
	// met is for one in which the side that solves gets what is stipulated, and failed for one in which it does not.
	met
	failed
)

// beliefAfter reads what the author means by a move. A mark turns the line against its mover. A variation without one may say by its last sign what it is there for.
func (a *claimTree) beliefAfter(parent *station, n *game.Node) belief {
	isSolvers, startsVariation := parent.turn == a.stipulation.Side, len(parent.given) > 0
	switch {
	case !a.stipulation.isSet() || n.Move.Code == game.Pass:
		return unsaid
	case isMarkedBad(n) && isSolvers:
		return failed
	case isMarkedBad(n):
		return met
	case !startsVariation || !isSolvers && parent.belief == met:
		return parent.belief
	}
	line := game.Tree{n}.MainLine()
	if sign := signOf(line[len(line)-1], true); sign != outcome.Unknown && !slices.ContainsFunc(line, isMarkedBad) {
		if seenBy(a.stipulation.Side, game.White, exactly(sign)).Worst >= a.stipulation.Result {
			return met
		}
		return failed
	}
	// Beside the refutation of a try, an author also shows the defences that do not refute it.
	if !isSolvers && n.Mark != game.OnlyMove {
		return unsaid
	}
	return parent.belief
}

// hasMark reports whether a move has one of some marks, as its first or as a later one.
func hasMark(n *game.Node, marks ...game.Mark) bool {
	return slices.Contains(marks, n.Mark) || slices.ContainsFunc(n.NAGs, func(nag uint8) bool { return slices.Contains(marks, game.Mark(pgn.MarkOf(nag))) })
}

func isMarkedBad(n *game.Node) bool { return hasMark(n, game.HalfPoint, game.WholePoint) }

var scoreInBrackets = text.RarePattern(`\(([^()]{1,9})\)$`)

// signOf returns White's result by a sign after a move, which may also be a comment of its own.
// In a study a score is one too, also in brackets at the end of a comment. Elsewhere that is how some game has ended.
func signOf(n *game.Node, takesScores bool) (forWhite outcome.Result) {
	for _, nag := range n.NAGs {
		forWhite = cmp.Or(forWhite, whitesResult(pgn.ScoreOf(nag)))
	}
	for _, comment := range n.Comments {
		if nag, ok := pgn.NAGOf(comment); ok {
			forWhite = cmp.Or(forWhite, whitesResult(pgn.ScoreOf(nag)))
		}
		if !takesScores || isOwn(comment) {
			continue
		}
		if last := scoreInBrackets().FindStringSubmatch(comment[max(0, len(comment)-16):]); last != nil {
			comment = last[1]
		}
		// A lone number may be an engine's score.
		if strings.ContainsAny(comment, "-:") {
			forWhite = cmp.Or(forWhite, whitesResult(pgn.ParseScore(comment)))
		}
	}
	return forWhite
}

// OwnLead starts each comment that a check of variations adds to a game. A variation that starts with one is not checked again.
const OwnLead = "Verdict: "

func isOwn(comment string) bool { return strings.HasPrefix(comment, OwnLead) }
