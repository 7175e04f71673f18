package review

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// finding is a fault before it is explained. unplayable is nil unless it is an illegal move.
type finding struct {
	kind FaultKind
	*station
	unplayable *input.Unplayable
}

// findings returns all that are proved so far, in the order of the text.
func (c *checker) findings() (all []finding) {
	unplayable := map[*game.Node][]*input.Unplayable{}
	for i, u := range c.Unplayable {
		unplayable[u.After] = append(unplayable[u.After], &c.Unplayable[i])
	}
	endsFailure, isDefended := c.failures(), map[*knowledge]bool{}
	// A position may stand in the record more than once, with other defences each time.
	for _, s := range c.stations {
		isDefended[s.knowledge] = isDefended[s.knowledge] || slices.ContainsFunc(s.given, c.mayDefend)
	}
	for _, s := range c.stations {
		lacksDefence := c.stipulation.isSet() && s.turn != c.stipulation.Side && len(s.given) > 0 && c.isProvedTo(failed, s) && !isDefended[s.knowledge]
		note := func(kind FaultKind, holds bool) {
			if holds && !c.isMateProblem {
				all = append(all, finding{kind, s, nil})
			}
		}
		note(BadMove, c.isBadMove(s))
		note(FalseTry, c.isFalseTry(s))
		note(WrongSign, s.sign != outcome.Unknown && s.isRefuted(s.claim))
		note(MissedDefence, lacksDefence)
		note(FailedLine, endsFailure[s] && !lacksDefence)
		for _, u := range unplayable[s.node] {
			all = append(all, finding{Illegal, s, u})
		}
	}
	return all
}

// isMistake reports whether the move to a station is proved to change the result, and keeps whether it is proved not to.
func (s *station) isMistake() bool { return s.isLinked && s.played().Best < s.parent.possible.Worst }
func (s *station) keeps() bool     { return s.isLinked && s.played().Worst >= s.parent.possible.Best }

func (a *claimTree) isBadMove(s *station) bool {
	return s.isMistake() && a.isSolvers(s) && !hasMark(s.node, game.HalfPoint, game.WholePoint, "?!")
}

// isFalseTry reports whether a move that is marked as a mistake works. Where the author has the stipulation as met, a move that falls short of it does not.
func (a *claimTree) isFalseTry(s *station) bool {
	switch {
	case !s.isLinked || !a.isSolvers(s) || !isMarkedBad(s.node) || s.isMistake():
		return false
	case s.parent.belief == met:
		return a.isProvedTo(met, s)
	default:
		return s.keeps() && s.played().Worst > outcome.Loss
	}
}

// fails reports whether the author has the stipulation as met at a station, and it is proved not to be.
func (a *claimTree) fails(s *station) bool { return s.belief == met && a.isProvedTo(failed, s) }

// failures returns the stations at which to show that a line fails, where no bad move does.
func (a *claimTree) failures() map[*station]bool {
	ends := map[*station]bool{}
	for _, s := range a.stations {
		if a.startsFailure(s) {
			ends[a.endOfFailure(s)] = true
		}
	}
	// A mark excuses a move, but not a main line that fails by it.
	if s := a.firstFailing(); s != nil && !a.startsFailure(s) && !a.isBadMove(s) {
		ends[s] = true
	}
	return ends
}

// firstFailing returns the first station of a study's main line that is proved not to meet the stipulation, or nil.
func (a *claimTree) firstFailing() *station {
	if i := slices.IndexFunc(a.mainLine, func(s *station) bool { return a.isProvedTo(failed, s) }); i >= 0 && a.stipulation.isSet() {
		return a.mainLine[i]
	}
	return nil
}

// startsFailure reports whether a line fails from a station on, and no one move is proved to be the cause.
func (a *claimTree) startsFailure(s *station) bool {
	return a.fails(s) && (s.parent == nil || !a.fails(s.parent) && a.isSolvers(s) && !s.isMistake())
}

// endOfFailure follows a line that fails for as long as it does. There the defender has a better move than the author's, or the line stops.
func (a *claimTree) endOfFailure(s *station) *station {
	for {
		next := slices.IndexFunc(s.given, a.fails)
		if next < 0 || s.isMain && next > 0 {
			return s
		}
		s = s.given[next]
	}
}

// mayDefend is false for a move of the defender's that is proved to fail, and is not marked so.
func (a *claimTree) mayDefend(s *station) bool {
	return !s.isLinked || isMarkedBad(s.node) || !a.isProvedTo(met, s)
}

// listing keeps the lists of a study in step with its size, since each item has its whole path.
type listing struct{ spent, unlisted int }

// takes reports whether there is room for an item at a station.
func (l *listing) takes(s *station) bool {
	const eachItem, most = 1000, 1_000_000
	if l.spent >= most {
		l.unlisted++
		return false
	}
	l.spent += eachItem + s.ply
	return true
}

// explainNews explains the faults and the cooks that are new. Their proofs may take some time in all.
func (c *checker) explainNews(ctx context.Context, allowed time.Duration) error {
	request := c.reviewer.using(solve.Search|solve.KeptProofs|solve.NewProofs, nil)
	deadline := time.Now().Add(allowed)
	withTime := func() solve.Request {
		request.Budget = solve.Allow(max(0, time.Until(deadline)/3))
		return request
	}
	if err := c.explainRivals(ctx, withTime); err != nil {
		return err
	}
	var list listing
	for _, f := range c.findings() {
		if list.takes(f.station) && c.faults[f] == nil {
			fault, err := c.explainFault(ctx, f, withTime)
			if err != nil {
				return err
			}
			c.faults[f] = fault
		}
	}
	return nil
}

func (c *checker) explainFault(ctx context.Context, f finding, withTime func() solve.Request) (fault *Fault, err error) {
	s, p, solver := f.station, c.positionOf(f.station), c.reviewer.solver
	fault = &Fault{}
	switch f.kind {
	case BadMove:
		played := solve.MoveWorth{Move: s.move, Possible: s.played()}
		_, moves, errRank := solver.Rank(ctx, s.parent.possible, played, withTime())
		fault.Instead = slices.DeleteFunc(moves, func(m solve.MoveWorth) bool { return m.Possible.Worst < s.parent.possible.Worst })
		fault.Point, err = explain.Mistake(ctx, solver, s.parent.possible, played, c.moveNumberAt(s.parent), withTime())
		err = cmp.Or(errRank, err)
	case FalseTry:
		kind, errKind := c.kindOfDual(ctx, s)
		fault.IsDetour = kind == Detour
		fault.Point, err = explain.Way(ctx, solver, p, c.moveNumberAt(s), s.possible, s.parent.turn, withTime())
		err = cmp.Or(errKind, err)
	case WrongSign:
		// The hero is the side that the sign gives too little.
		hero := s.turn
		if s.possible.Best < s.claim.Worst {
			hero = hero.Other()
		}
		fault.Point, err = explain.Way(ctx, solver, p, c.moveNumberAt(s), s.possible, hero, withTime())
	case MissedDefence, FailedLine:
		fault.Point, err = explain.Way(ctx, solver, p, c.moveNumberAt(s), s.possible, c.stipulation.Side.Other(), withTime())
	case Illegal:
	}
	return fault, err
}

// faultOf adds to any explanation of a finding what is proved by now.
func (c *checker) faultOf(f finding) Fault {
	fault := *cmp.Or(c.faults[f], &Fault{})
	fault.Kind, fault.Path, fault.Position, fault.Possible = f.kind, f.path(), c.positionOf(f.station), f.possible
	if f.kind == BadMove || f.kind == FalseTry {
		fault.Before = f.parent.possible
	}
	if f.kind == WrongSign {
		fault.Claimed = f.sign
	}
	if f.unplayable != nil {
		fault.Written, fault.Cause = f.unplayable.Move, f.unplayable.Cause
	}
	return fault
}
