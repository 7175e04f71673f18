package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// goal is something that the hero may be able to force, whatever the tester does, with moves that keep its result.
type goal struct {
	// follow says what a move does to the goal, given the place of the man that it is about. It returns where that man then stands.
	follow func(e *edge, place string) (string, progress)
	// isEndless is set if the goal is to go on for ever. Any other must be reached.
	isEndless bool
}

type progress uint8

const (
	goesOn progress = iota
	reached
	missed
)

// pursuit is the search of the moves that force a goal. The hero tries few of its moves, and the search gives up
// after some positions, so it may miss a way. But it tries every move of the tester's, so a way that it finds is proved.
type pursuit struct {
	*explainer
	goal
	hero game.Side
	// settled has the states that are known either way, and open those that the pass has met besides.
	settled, open map[state]bool
	left          int
}

type state struct {
	at    *spot
	place string
}

func (x *explainer) pursue(hero game.Side, g goal) *pursuit {
	const mostPositions = 150
	return &pursuit{explainer: x, goal: g, hero: hero, settled: map[state]bool{}, left: min(mostPositions, x.lookUps/20)}
}

// forces reports whether it is proved that the hero forces the goal from a position.
//
// A state that comes back counts as a success for an endless goal, and as a failure for any other. Only the opposite
// finding is then certain, and is settled. So an endless goal is proved by a pass that has had to settle nothing.
func (p *pursuit) forces(at *spot, place string) bool {
	for {
		p.open = map[state]bool{}
		before := len(p.settled)
		succeeds := p.visit(state{at, place})
		if !p.isEndless || !succeeds || len(p.settled) == before {
			return succeeds && p.err == nil
		}
	}
}

func (p *pursuit) visit(s state) bool {
	if succeeds, ok := p.settled[s]; ok {
		return succeeds
	}
	if p.open[s] {
		return p.isEndless
	}
	p.open[s] = true
	succeeds := p.visitMoves(s)
	if succeeds != p.isEndless {
		p.settled[s] = succeeds
	}
	return succeeds
}

func (p *pursuit) visitMoves(s state) bool {
	const width = 3
	if s.at.ending != game.Playing || p.left <= 0 && s.at.edges == nil {
		return false
	}
	if s.at.edges == nil {
		p.left--
	}
	succeeds := func(e *edge) bool {
		place, made := p.follow(e, s.place)
		return made == reached || made == goesOn && p.visit(state{p.after(e), place})
	}
	if s.at.Turn() != p.hero {
		return !slices.ContainsFunc(p.moves(s.at), func(e *edge) bool { return !succeeds(e) })
	}
	var tries []*edge
	for _, e := range p.answers(s.at) {
		switch _, made := p.follow(e, s.place); made {
		case reached:
			return true
		case goesOn:
			tries = append(tries, e)
		}
	}
	return slices.ContainsFunc(tries[:min(width, len(tries))], succeeds)
}

// takes reports whether a move takes the man on a place.
func (x *explainer) takes(e *edge, place string) bool {
	victim := e.from.Turn().Other()
	return x.after(e).Men() < e.from.Men() && manOn(e.from, place).Side == victim && manOn(e.to, place).Side != victim
}

// fate returns the goal that a man promotes, or else that it is taken before it does.
func (x *explainer) fate(promotes bool) goal {
	ifPromoted, ifTaken := reached, missed
	if !promotes {
		ifPromoted, ifTaken = missed, reached
	}
	return goal{follow: func(e *edge, place string) (string, progress) {
		switch places := e.Move.Places(); {
		case x.takes(e, place):
			return place, ifTaken
		case places.From != place && manOn(x.after(e), place) != manOn(e.from, place):
			return place, missed // by castling
		case places.From != place:
			return place, goesOn
		case places.Promotion != "":
			return places.To, ifPromoted
		default:
			return places.To, goesOn
		}
	}}
}

// addFate looks for the last promotion or win of a man in a line, and says at which step that is first forced.
func (x *explainer) addFate(line []*step) {
	// The end of the game says more.
	if line[len(line)-1].at.ending == game.Lost && (len(line) <= mostQuoted || line[0].at.Game().IsDrawless) {
		return
	}
	for i, s := range slices.Backward(line) {
		if !s.isHeros() {
			continue
		}
		places := s.Move.Places()
		if places.Promotion != "" {
			if first, pawn := x.firstForced(line[:i], places.From, x.fate(true)); first != nil {
				first.state(game.Fact{Kind: game.FactPromotes, Man: pawn.Place}, fmt.Sprintf("%s cannot stop the pawn on %s from promoting", first.mover(), pawn.Place))
			}
			return
		}
		// A recapture is no news, and in Morris one stone is as good as another.
		if s.captures() && !s.parent.captures() && places.Taken == "" {
			victim := where(game.EditorOf(s.parent.at.Position).Lineup(), func(man game.Man) bool { return x.takes(s.edge, man.Place) })[0]
			if first, man := x.firstForced(line[:i], victim.Place, x.fate(false)); first != nil {
				first.state(game.Fact{Kind: game.FactFalls, Man: man.Place}, fmt.Sprintf("%s cannot save the %s on %s", first.mover(), man.Role, man.Place))
			}
			return
		}
	}
}

// firstForced goes back along some steps for as long as a goal is forced for the man that ends on a place. It returns the earliest such step of the hero's, or nil.
func (x *explainer) firstForced(steps []*step, place string, g goal) (first *step, man game.Man) {
	if len(steps) == 0 {
		return nil, man
	}
	p := x.pursue(steps[0].hero, g)
	for _, s := range slices.Backward(steps) {
		if s.at.Turn() != s.hero {
			// A rook that has castled is lost track of.
			if manOn(s.at, place).Role == "" || !p.forces(s.at, place) {
				break
			}
			first, man = s, manOn(s.at, place)
		}
		if places := s.Move.Places(); places.To == place && places.Promotion != "" {
			break
		} else if places.To == place {
			place = places.From
		}
	}
	return first, man
}

// checking returns the goal that each move of the hero's gives check: for ever, or until a position is good enough.
func (x *explainer) checking(hero game.Side, isEnough func(*spot) bool) goal {
	return goal{isEndless: true, follow: func(e *edge, _ string) (string, progress) {
		switch after := x.after(e); {
		case e.from.Turn() == hero && !after.InCheck():
			return "", missed
		case e.from.Turn() != hero && isEnough(after):
			return "", reached
		default:
			return "", goesOn
		}
	}}
}

// addChecks is for the first check of a drawn line from which the hero can go on checking.
func (x *explainer) addChecks(line []*step) {
	const near = 2
	hero := line[0].hero
	// The clock makes each position new, so under the 50-move rule the checks are followed without it.
	if x.fifty {
		x = &explainer{graph: x.unruled(), size: x.size}
	}
	isSaid := func(s *step) bool {
		return s.hero == hero && (s.has(game.FactPerpetualCheck) || s.has(game.FactNoShelter))
	}
	if line[0].earlier(isSaid) != nil {
		return
	}
	isStalemate := func(at *spot) bool { return at.ending == game.Stalemate }
	hasLeftPawns := func(at *spot) bool {
		king := kingOf(at, hero.Other())
		return !slices.ContainsFunc(menOf(at, hero.Other(), game.Pawn), func(pawn game.Man) bool { return game.Steps(king, pawn.Place) <= near })
	}
	perpetual := x.pursue(hero, x.checking(hero, func(*spot) bool { return false }))
	desperate := x.pursue(hero, x.checking(hero, isStalemate))
	harrying := x.pursue(hero, x.checking(hero, hasLeftPawns))
	name := phrase.Capital(hero)
	for _, s := range line {
		endsAtOnce := s.at.ending != game.Playing || len(s.next) > 0 && s.next[0].at.ending != game.Playing
		if !s.isHeros() || !s.at.InCheck() || s.at.possible.Result() != outcome.Draw || endsAtOnce {
			continue
		}
		switch at := x.spotOf(s.at.Position, outcome.Anything()); {
		case x.lookUp(at).Result() != outcome.Draw:
			continue
		case perpetual.forces(at, ""):
			s.state(game.Fact{Kind: game.FactPerpetualCheck, Gist: "perpetual check"}, name+" has perpetual check")
		case desperate.forces(at, ""):
			s.state(game.Fact{Kind: game.FactPerpetualCheck, Gist: "perpetual check"}, name+" has perpetual check, which only stalemate can end")
		case !hasLeftPawns(s.at) && manOn(s.at, s.Move.Places().To).Role != game.Pawn && harrying.forces(at, ""):
			s.state(game.Fact{Kind: game.FactNoShelter, Gist: "no shelter"},
				fmt.Sprintf("%s's king has no shelter from the checks%s, unless it leaves its %s", s.mover(), directionOf(s), english.PluralWord(len(menOf(s.at, hero.Other(), game.Pawn)), "pawn", "")))
		default:
			continue
		}
		return
	}
}

// directionOf says from where a check comes, if that is along the rank, or up the file behind the king's pawns.
func directionOf(check *step) string {
	from, king := check.Move.Places().To, kingOf(check.at, check.at.Turn())
	files, ranks := game.Apart(from, king)
	switch {
	case ranks == 0:
		return " from the side"
	case files == 0 && (game.RankOf(from) < game.RankOf(king)) == (check.at.Turn() == game.White):
		return " from behind"
	default:
		return ""
	}
}
