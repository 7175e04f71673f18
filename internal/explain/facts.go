package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// annotate proves the marks and the facts of a line.
func (x *explainer) annotate(line []*step) {
	for _, s := range line {
		if s.parent != nil {
			x.judge(s)
			x.addUnderPromotion(s)
		}
		if s.at.ending != game.Playing {
			addEnding(s)
			continue
		}
		if s.at.Turn() != s.hero {
			x.addLostMove(s)
			x.addZugzwang(s)
			x.addShield(s)
			x.addFreeMove(s)
		}
		addDoubleMill(s)
		x.addThreat(s)
	}
	x.addChecks(line)
	if first := line[0]; first.isMain || first.refutes() || first.at.possible.Result() == outcome.Draw {
		x.addFate(line)
	}
}

// addEnding says how the game has ended.
func addEnding(s *step) {
	switch s.at.ending {
	case game.Stalemate:
		s.state(game.Fact{Kind: game.FactStalemate, Gist: "stalemate"}, s.mover()+" is stalemated")
	case game.TooFewMen:
		s.state(game.Fact{Kind: game.FactGameOver, Gist: "with a draw"}, "too few men are left to mate")
	case game.FiftyMoves:
		s.state(game.Fact{Kind: game.FactGameOver, Gist: "a draw by the 50-move rule"}, "it is a draw by the 50-move rule")
	default:
		kind, clause := game.DisplayOf(s.at.Position).Defeat()
		if s.captures() && s.Move.Places().Taken == "" && manOn(s.parent.at, s.Move.Places().To).Role == "" && kind != game.FactCheckmate {
			clause += " en passant"
		}
		fact := game.Fact{Kind: kind}
		if kind != game.FactCheckmate {
			fact.Gist = "and " + clause
		}
		s.state(fact, clause)
	}
}

// addClosing says why a line stops though the game goes on, if there is a reason.
func (x *explainer) addClosing(s *step) {
	switch shown := x.shown[s.at]; {
	case s.at.ending != game.Playing || s.parent == nil:
	case s.repeats():
		s.state(game.Fact{Kind: game.FactRepetition, Gist: "repeating"}, "the position repeats")
	case shown != nil:
		name := "the main line"
		if !shown.isMain {
			name = "the line with " + shown.branch().written()
		}
		s.state(game.Fact{Kind: game.FactTransposition, Gist: "as in " + name}, fmt.Sprintf("the position is that after %s in %s", shown.written(), name))
	case x.isPlain(s):
		addSimplification(s)
	}
}

// addSimplification names the ending that is left.
func addSimplification(s *step) {
	kind := game.DisplayOf(s.at.Position).Kind()
	if strings.Contains(kind, " against ") {
		kind = "ending of " + kind
	}
	if s.at.possible.Best == outcome.Loss {
		s.state(game.Fact{Kind: game.FactSimplification, Gist: "and " + s.waiter() + " wins"}, fmt.Sprintf("%s has a won %s", s.waiter(), kind))
	} else if s.at.possible.Result() == outcome.Draw {
		s.state(game.Fact{Kind: game.FactSimplification, Gist: "with a draw"}, "it is a drawn "+kind)
	}
}

// isZugzwang reports whether it is proved that the side to move would have a better result if it could pass. The same then holds for the other side.
func (x *explainer) isZugzwang(at *spot) bool {
	passed := x.passed(at)
	if passed == nil || at.possible.Best == outcome.Win {
		return false
	}
	isBetter := func(ifPassed outcome.Range) bool { return ifPassed.Opposite().Worst > at.possible.Best }
	if known := x.lookUp(passed); isBetter(known) || known.Opposite().Best <= at.possible.Best {
		return isBetter(known)
	}
	return isBetter(x.settle(passed))
}

func (x *explainer) addZugzwang(s *step) {
	if !x.isZugzwang(s.at) {
		return
	}
	ifPassed := verbOf(x.passed(s.at).possible.Opposite())
	fact, clause := game.Fact{Kind: game.FactZugzwang, Gist: "zugzwang"}, fmt.Sprintf("%s is in zugzwang, and would %s if only it could pass", s.mover(), ifPassed)
	if hasOpposition(s.at) {
		fact.Gist = "opposition"
		clause = fmt.Sprintf("%s has the opposition, so %s is in zugzwang and must give way", s.waiter(), s.mover())
	} else if s.at.possible.Best == outcome.Loss && x.passed(s.at).possible.Best == outcome.Loss {
		clause = s.mover() + " is in zugzwang: whoever is to move loses"
	}
	s.state(fact, clause)
	// That a spare move decides is the zugzwang itself: with the pawn a step on already, the other side would be to move.
	if pawn := spareMoveOf(s); pawn != "" {
		s.state(game.Fact{Kind: game.FactSpareMove, Gist: "by a spare move", Man: pawn},
			fmt.Sprintf("a spare pawn move has put %s in zugzwang: had the pawn stood on %s already, %[1]s would %[3]s", s.mover(), pawn, ifPassed))
	}
}

// verbOf is what a side does that has at least a draw.
func verbOf(r outcome.Range) string {
	if r.Worst == outcome.Win {
		return "win"
	}
	return "hold"
}

// hasOpposition reports whether the kings of a pawn ending face one another, with one square between.
func hasOpposition(at *spot) bool {
	if !isPawnEnding(at) {
		return false
	}
	files, ranks := game.Apart(kingOf(at, game.White), kingOf(at, game.Black))
	return files*ranks == 0 && files+ranks == 2
}

// spareMoveOf returns the square of a pawn that has just stepped, far from the other king, or "".
func spareMoveOf(s *step) string {
	const far = 3
	if s.parent == nil || s.captures() {
		return ""
	}
	to, king := s.Move.Places().To, kingOf(s.at, s.at.Turn())
	if manOn(s.at, to).Role != game.Pawn || king == "" || game.Steps(to, king) < far {
		return ""
	}
	return to
}

func (x *explainer) addLostMove(s *step) {
	passed := x.passed(s.at)
	if passed == nil || s.at.possible.Best != outcome.Loss {
		return
	}
	if before := s.earlierAt(passed); before != nil {
		when := "at the start"
		if before.parent != nil {
			when = "after " + before.written()
		}
		const trianglePlies = 5
		gist := "losing a move"
		if s.ply-before.ply == trianglePlies {
			gist = "triangulation"
		}
		s.state(game.Fact{Kind: game.FactLostMove, Gist: gist}, fmt.Sprintf("the men stand as they did %s, but by %s %s has handed the move to %s", when, gist, s.waiter(), s.mover()))
	}
}

// addThreat is for the start of the main line and of a refutation, and for a mate that an only move threatens.
// It names a threat of the side that plays to win, if that would mate soon, win men, or change the result.
func (x *explainer) addThreat(s *step) {
	const soon = 3
	isEarly := s.isMain && s.ply == 1 || s.refutes() && s.parent == s.origin
	isAttackers := s.at.possible.Best == outcome.Loss || s.at.Turn() == s.hero && s.at.possible.Result() == outcome.Draw && !s.refutes()
	if s.has(game.FactZugzwang) || !isAttackers || !isEarly && (s.Mark != game.OnlyMove || !s.isMain) {
		return
	}
	passed := x.passed(s.at)
	if passed == nil || x.lookUp(passed).Worst != outcome.Win {
		return
	}
	wins := x.answers(passed)
	if len(wins) == 0 {
		return
	}
	e := wins[0]
	threat := e.Move.Notation()
	switch plies, hasLength := e.Value.Plies(); {
	case hasLength && plies == 1:
	case hasLength && plies <= soon && passed.Game().Mates:
		threat += " and mate"
	case !isEarly:
		return
	case s.at.possible.Worst > outcome.Loss:
		threat = "to win with " + threat
	case !winsMen(e):
		return
	}
	s.state(game.Fact{Kind: game.FactThreat, Gist: "threatening " + threat, Move: e.Move}, s.waiter()+" threatens "+threat)
}

func winsMen(e *edge) bool {
	before := e.from.Position
	return slices.Contains(eval.Of(before).Gains(), e.Move.Code) && eval.Gain(before, before.After(e.Move.Code)) > 0
}

// addShield is for a winning move that blocks the last of several checks, so that any further check costs the man that gives it.
func (x *explainer) addShield(s *step) {
	if s.ply < 4 || !s.parent.at.InCheck() || !s.parent.parent.parent.at.InCheck() || s.captures() || s.at.possible.Best != outcome.Loss {
		return
	}
	shield := manOn(s.at, s.Move.Places().To)
	isSafeCheck := func(e *edge) bool {
		takesIt := func(reply *edge) bool { return reply.keeps() && x.takes(reply, e.Move.Places().To) }
		return x.after(e).InCheck() && !slices.ContainsFunc(x.moves(e.to), takesIt)
	}
	if shield.Role == game.King || slices.ContainsFunc(x.moves(s.at), isSafeCheck) {
		return
	}
	clause := fmt.Sprintf("the %s shields the king, and %s has no safe check left", shield.Role, s.mover())
	if shield.Role == game.Rook && manOn(s.at, s.parent.Move.Places().To).Role == game.Rook && len(menOf(s.at, s.hero, game.Pawn)) > 0 {
		clause = s.waiter() + " has built a bridge: " + clause
	}
	from := s.Move.Places().From
	if arrival := s.earlier(func(before *step) bool { return before.isHeros() && before.Move.Places().To == from }); arrival != nil {
		clause += ", thanks to " + arrival.written()
	}
	s.state(game.Fact{Kind: game.FactShield, Gist: "shielding the king", Man: shield.Place}, clause)
}

// addFreeMove is for the first king's move of a win that a check has gained the time for: the winner could now pass, which it could not before the check.
func (x *explainer) addFreeMove(s *step) {
	if s.ply < 3 || !s.isHeros() || !s.parent.parent.at.InCheck() || s.parent.at.InCheck() || s.captures() || s.Move.Places().To != kingOf(s.at, s.hero) {
		return
	}
	now, before := x.passed(s.parent.at), x.passed(s.parent.parent.parent.at)
	isSaid := func(other *step) bool { return other.has(game.FactFreeMove) }
	if now != nil && before != nil && s.earlier(isSaid) == nil && x.lookUp(now).Best == outcome.Loss && x.lookUp(before).Worst > outcome.Loss {
		s.state(game.Fact{Kind: game.FactFreeMove, Gist: "a free move"},
			fmt.Sprintf("%s has gained a free move for its king: the check left %s without a threat", s.waiter(), s.mover()))
	}
}

// addUnderPromotion is for a promotion that keeps a result which the strongest piece on that square would not.
func (x *explainer) addUnderPromotion(s *step) {
	places := s.Move.Places()
	// It is not needed if a move that does not promote would do as well.
	isPlain := func(other game.BoundMove) bool { return other.Places().Promotion == "" }
	if places.Promotion == "" || s.edge.fails() || s.Mark != game.OnlyMove && (s.Unproved > 0 || slices.ContainsFunc(s.Others, isPlain)) {
		return
	}
	for _, e := range x.moves(s.edge.from) {
		other := e.Move.Places()
		isStronger := eval.Of(x.after(e).Position).Material().Waiter > eval.Of(s.at.Position).Material().Waiter
		if other.From != places.From || other.To != places.To || !isStronger || !slices.Contains(eval.Of(e.from.Position).Gains(), e.Move.Code) {
			continue
		}
		x.settle(e.to)
		if e.fails() {
			s.state(game.Fact{Kind: game.FactUnderPromotion, Move: s.Move.Sibling(e.Move.Code)},
				fmt.Sprintf("the under-promotion is needed, since %s %s", e.Move.Notation(), failureOf(e)))
		}
		return
	}
}

// failureOf says what a mistake does.
func failureOf(e *edge) string {
	switch possible := e.possible(); {
	case possible.Best == outcome.Loss:
		return "loses"
	case possible.Worst == outcome.Draw:
		return "only draws"
	default:
		return "does not win"
	}
}

// addDoubleMill is for the first position of a line in which the winner has one.
func addDoubleMill(s *step) {
	mills := game.DisplayOf(s.at.Position).Features().DoubleMills
	if mills == nil || s.at.possible.Result() == outcome.Draw || s.earlier(func(before *step) bool { return before.has(game.FactDoubleMill) }) != nil {
		return
	}
	if steps := mills.Of(s.hero); len(steps) > 0 {
		s.state(game.Fact{Kind: game.FactDoubleMill, Gist: "double mill"}, fmt.Sprintf("%s has a double mill: %s opens one mill and closes another", phrase.Capital(s.hero), steps[0]))
	}
}
