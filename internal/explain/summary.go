package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// This file puts a finished tree into a few sentences. It asks the solver nothing.

// telling lists the kinds of fact that make a point, those that teach most first.
var telling = []game.FactKind{
	game.FactStalemate, game.FactUnderPromotion, game.FactLostMove, game.FactKeySquare, game.FactSpareMove, game.FactPerpetualCheck, game.FactShield,
	game.FactFreeMove, game.FactZugzwang, game.FactNoShelter, game.FactDoubleMill, game.FactBlockade, game.FactPromotes, game.FactFalls,
}

// closing lists those that only say how a line ends, which is told where there is nothing better.
var closing = []game.FactKind{game.FactCheckmate, game.FactSimplification, game.FactGameOver, game.FactRepetition}

// point is a fact of a line.
type point struct {
	*step
	kind game.FactKind
}

// pointsOf returns the most telling facts of some steps, in the order of play: at most so many, and one of a kind or a step.
func pointsOf(steps []*step, most int) (points []point) {
	for _, kind := range slices.Concat(telling, closing) {
		i := slices.IndexFunc(steps, func(s *step) bool { return s.has(kind) })
		if i < 0 || len(points) == most || len(points) > 0 && slices.Contains(closing, kind) {
			continue
		}
		// That a pawn promotes is no news once its king stands on a key square, or is shielded.
		isTold := func(p point) bool {
			return p.step == steps[i] || (p.kind == game.FactKeySquare || p.kind == game.FactShield) && kind == game.FactPromotes
		}
		if !slices.ContainsFunc(points, isTold) {
			points = append(points, point{steps[i], kind})
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return a.ply - b.ply })
	return points
}

// mostQuoted is the most plies that a sentence quotes.
const mostQuoted = 8

// after returns a clause for a point, with the moves that lead to it from an earlier step.
func (p point) after(earlier *step) string {
	switch moves := p.since(earlier); {
	case len(moves) == 0:
		return p.clauses[p.kind]
	case len(moves) > mostQuoted:
		return fmt.Sprintf("later, after %s, %s", p.written(), p.clauses[p.kind])
	default:
		return fmt.Sprintf("after %s, %s", writtenLine(moves), p.clauses[p.kind])
	}
}

// refutationOf says in a clause what is wrong with a mistake.
func refutationOf(mistake *step) string {
	line := mistake.line()
	if len(line) > 1 && line[1].captures() && line[1].at.ending == game.Playing && winsMen(line[1].edge) {
		if victim := manOn(mistake.at, line[1].Move.Places().To); victim.Role != "" {
			return fmt.Sprintf("the %s on %s is left to be taken: %s", victim.Role, victim.Place, sequelOf(line))
		}
	}
	return sequelOf(line)
}

// sequelOf says where a line leads from its first step, which is a mistake or the root.
func sequelOf(line []*step) string {
	first := line[0]
	if points := pointsOf(line[:min(len(line), mostQuoted+1)], 1); len(points) > 0 {
		return points[0].after(first)
	}
	hero, verb := phrase.Capital(first.hero), verbOf(first.heroResult())+"s"
	// The sentence ends on a move of the hero's.
	upTo := func(plies int) []*step {
		quoted := line[1:min(len(line), plies+1)]
		if len(quoted) > 0 && !quoted[len(quoted)-1].isHeros() {
			return quoted[:len(quoted)-1]
		}
		return quoted
	}
	quoted := upTo(mostQuoted - 1)
	if len(quoted) == 0 {
		return hero + " now " + verb
	}
	way := hero + " " + verb + " with"
	if !line[1].isHeros() {
		way = hero + " " + verb + ", as after"
	} else if plies, hasLength := line[1].edge.Value.Plies(); hasLength && line[len(line)-1].has(game.FactCheckmate) {
		return fmt.Sprintf("%s mates in %d, starting with %s", hero, (plies+1)/2, line[1].written())
	}
	if points := pointsOf(line, 1); len(points) > 0 && slices.Contains(telling, points[0].kind) {
		quoted = upTo(3)
		return fmt.Sprintf("%s %s, and %s", way, writtenLine(quoted), points[0].after(quoted[len(quoted)-1]))
	}
	return way + " " + writtenLine(quoted)
}

// summaryOf gives the result, the idea, and what to avoid.
func summaryOf(root *step, a solve.Analysis) string {
	if root.at.ending != game.Playing {
		return root.Facts[0].Text
	}
	line := root.line()
	clauses, told := openingOf(line)
	if a.WithFifty != nil && a.WithFifty.Possible.Result() == outcome.Draw {
		clauses = append(clauses, "that is without the 50-move rule, under which it is a draw")
	}
	for _, kind := range [...]game.FactKind{game.FactWrongColour, game.FactDoubleMill} {
		clauses = append(clauses, root.clauses[kind])
	}
	if root.at.Game().IsDrawless {
		// In a race that is the idea.
		clauses = append(clauses, root.clauses[game.FactZone])
	}
	try := mainTry(line)
	for _, p := range pointsOf(line[1:], 2) {
		// The try says it better.
		if p.kind != game.FactUnderPromotion || try == nil || try.parent != p.parent {
			clauses = append(clauses, p.after(line[min(told, p.ply)]))
			told = max(told, p.ply)
		}
	}
	clauses = append(clauses, sidePointOf(root), bestTrapOf(root), root.clauses[game.FactNoTrap])
	if root.has(game.FactCorrespondingSquares) {
		clauses = append(clauses, fmt.Sprintf("the numbers on the board show squares on which the kings put %s in zugzwang", phrase.Capital(root.hero.Other())))
	}
	if try != nil {
		lead := "not"
		if try.ply > 2 {
			lead = "in the main line, not"
		}
		clauses = append(clauses, fmt.Sprintf("%s %s, which %s: %s", lead, try.written(), failureOf(try.edge), sequelOf(try.line())))
	}
	var sentences []string
	for _, clause := range where(clauses, func(clause string) bool { return clause != "" }) {
		sentences = append(sentences, sentenceOf(clause))
	}
	return strings.Join(sentences, " ")
}

// sentenceOf is phrase.Sentence, but a move's mark ends one as well as a full stop does.
func sentenceOf(clause string) string {
	if strings.HasSuffix(clause, "!") {
		return phrase.Capital(clause)
	}
	return phrase.Sentence(clause)
}

// sidePointOf tells of a resource that only a variation shows, or returns "".
func sidePointOf(root *step) string {
	kinds := []game.FactKind{game.FactStalemate, game.FactLostMove, game.FactPerpetualCheck, game.FactNoShelter}
	if root.heroResult().Worst == outcome.Draw {
		kinds = append(kinds, game.FactFalls)
	}
	for _, kind := range kinds {
		s := firstOf(root, func(s *step) bool { return s.has(kind) && !s.refutes() })
		if s == nil {
			continue
		}
		if s.isMain {
			return ""
		}
		if moves := s.since(s.earlier(func(before *step) bool { return before.isMain })); len(moves) <= mostQuoted {
			return fmt.Sprintf("if %s, %s", writtenLine(moves), s.clauses[kind])
		}
	}
	return ""
}

// bestTrapOf names the trap after which the largest share of the replies lose, or returns "".
func bestTrapOf(root *step) string {
	share := func(s *step) float64 { return losingShare(s.at) }
	for _, s := range highest(where(root.next, func(s *step) bool { return s.has(game.FactTrap) }), 1, share) {
		return fmt.Sprintf("the best trap is %s, after which %s", s.written(), s.clauses[game.FactTrap])
	}
	return ""
}

// firstOf returns the first step of a tree that meets a test, or nil.
func firstOf(s *step, meets func(*step) bool) *step {
	if meets(s) {
		return s
	}
	for _, next := range s.next {
		if found := firstOf(next, meets); found != nil {
			return found
		}
	}
	return nil
}

// mainTry returns the mistake beside the main line that matters most, or nil.
func mainTry(line []*step) *step {
	var tries []*step
	for _, s := range line {
		tries = append(tries, where(s.next, func(next *step) bool { return next.Mark.IsMistake() })...)
	}
	if len(tries) == 0 {
		return nil
	}
	return highest(tries, 1, func(try *step) float64 { return offer{try.parent, try.edge, try.weight}.worth() })[0]
}

// openingOf gives the result and the hero's first move. It returns the plies that it has quoted.
func openingOf(line []*step) (clauses []string, plies int) {
	root := line[0]
	hero, possible := phrase.Capital(root.hero), root.heroResult()
	result := hero + " wins"
	switch {
	case possible.Worst == outcome.Loss:
		return []string{"the result is unknown"}, 0
	case possible.Best == outcome.Draw:
		result = hero + " draws"
	case possible.Worst == outcome.Draw:
		result = hero + " at least draws"
	}
	if len(line) > 1 && line[1].isHeros() {
		return []string{result + " " + wayOf(line[1])}, 1
	}
	if possible.Result() == outcome.Draw {
		result = "it is a draw"
	}
	clauses = []string{result, root.clauses[game.FactZugzwang]}
	if len(line) <= 2 {
		return clauses, 0
	}
	if possible.Worst == outcome.Win {
		return append(clauses, fmt.Sprintf("after %s, %s wins %s", line[1].written(), hero, wayOf(line[2]))), 2
	}
	// A test that nearly any move meets is not worth a sentence.
	if 2*len(line[2].Others) >= len(line[1].at.edges) {
		return clauses, 0
	}
	try := line[1].written() + threatOf(line[1])
	return append(clauses, fmt.Sprintf("%s can try %s, but %s holds %s", root.mover(), try, hero, wayOf(line[2]))), 2
}

// wayOf names a move of the hero's, with the others that would do, and what it threatens.
func wayOf(s *step) string {
	const mostNamed = 3
	way := "with " + s.written() + threatOf(s)
	switch {
	case s.Mark == game.OnlyMove && len(s.Others) == 0:
		return "only " + way
	case s.Mark == game.OnlyMove || len(s.Others) == 0:
		// Detours are not worth a word.
		return way
	case len(s.Others) > mostNamed:
		return way + " (other moves work too)"
	}
	var names []string
	for _, m := range s.Others {
		names = append(names, m.Notation())
	}
	return fmt.Sprintf("%s (%s %s too)", way, phrase.List(names), english.PluralWord(len(names), "works", "work"))
}

// threatOf says what a move threatens, in words that follow it.
func threatOf(s *step) string {
	if !s.has(game.FactThreat) {
		return ""
	}
	return ", which" + strings.TrimPrefix(s.clauses[game.FactThreat], s.waiter())
}
