package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// otherFirstMoves returns the stations after each first move but the key.
func (a *claimTree) otherFirstMoves() (others []*station) {
	if a.beforeKey == nil {
		return nil
	}
	isListed := map[game.Move]bool{game.Pass: true}
	if a.key != nil {
		isListed[a.key.move.Code] = true
	}
	for _, s := range slices.Concat(a.beforeKey.given, a.beforeKey.omitted) {
		if !isListed[s.move.Code] {
			isListed[s.move.Code] = true
			others = append(others, s)
		}
	}
	return others
}

// kindOfDual says whether a move that keeps the result has a way of its own, beside the key or the first that the record has in its place.
func (c *checker) kindOfDual(ctx context.Context, s *station) (DualKind, error) {
	if s.played().Worst != outcome.Win || c.stipulation.Result == outcome.Draw {
		return RealDual, nil
	}
	barred := returnable(func(yield func(game.Position) bool) {
		for before := s.parent; before != nil && yield(c.positionOf(before)); {
			before = before.parent
		}
	})
	first := c.key
	if s.parent != c.beforeKey {
		first = s.parent.given[0]
	}
	if first != nil && first.move.Code != s.move.Code {
		barred = append(barred, c.positionOf(first))
	}
	duals := []Dual{{MoveWorth: solve.MoveWorth{Move: s.move}}}
	err := c.reviewer.sortDuals(ctx, duals, barred, solve.KeptProofs)
	return duals[0].Kind, err
}

// explainRivals sorts the first moves that are newly proved to work, and explains the first few cooks.
func (c *checker) explainRivals(ctx context.Context, withTime func() solve.Request) error {
	const mostExplained = 3
	others := c.otherFirstMoves()
	slices.SortStableFunc(others, func(a, b *station) int { return a.value.Compare(b.value) })
	explained := 0
	for _, s := range others {
		if c.key == nil && c.isProvedTo(met, s) {
			c.key = s
		} else if c.rivals[s] == nil && c.isProvedTo(met, s) {
			kind, err := c.kindOfDual(ctx, s)
			rival := &Rival{Dual: Dual{Kind: kind}}
			if err == nil && kind == RealDual && explained < mostExplained {
				rival.Point, err = explain.Way(ctx, c.reviewer.solver, c.positionOf(s), c.moveNumberAt(s), s.possible, c.stipulation.Side, withTime())
			}
			if err != nil {
				return err
			}
			c.rivals[s] = rival
		}
		if c.rivals[s] != nil && c.rivals[s].Reason != "" {
			explained++
		}
	}
	return nil
}

// listRivals returns the other first moves that work, and those that may.
func (c *checker) listRivals() (rivals []Rival, open []*station) {
	for _, s := range c.otherFirstMoves() {
		if c.isProvedTo(met, s) {
			rival := *cmp.Or(c.rivals[s], &Rival{})
			rival.MoveWorth = solve.MoveWorth{Move: s.move, Worth: solve.Worth{Value: cmp.Or(s.value, outcome.Of(s.possible.Result())).Back()}, Possible: s.played()}
			rivals = append(rivals, rival)
		} else if !c.isProvedTo(failed, s) {
			open = append(open, s)
		}
	}
	slices.SortStableFunc(rivals, func(a, b Rival) int { return cmp.Or(a.Kind.Place()-b.Kind.Place(), b.Compare(a.Worth)) })
	return rivals, open
}

func (c *checker) verdict(rivals []Rival, open []*station) Verdict {
	has := func(kind DualKind) bool {
		return slices.ContainsFunc(rivals, func(r Rival) bool { return r.Kind == kind })
	}
	switch {
	case !c.stipulation.isSet():
		return Undecided
	case c.isProvedTo(failed, c.stations[0]):
		return NoSolution
	case has(RealDual):
		return Cooked
	case c.firstFailing() != nil:
		return NoSolution
	case c.key == nil, len(open) > 0, has(UnsureDual), slices.ContainsFunc(c.mainLine, func(s *station) bool { return !c.isProvedTo(met, s) }), c.isCutShort:
		return Undecided
	default:
		return Sound
	}
}

// isChecked reports whether it is proved if the move to a station does what the author says, or where the author does not say, if it changes the result.
func (s *station) isChecked() bool {
	return !s.isOpen() && (s.claim != outcome.Anything() || !s.isLinked || s.isMistake() || s.keeps())
}

func (a *claimTree) countChecked() (count int) {
	for _, s := range a.stations[1:] {
		if s.isChecked() {
			count++
		}
	}
	return count
}

// gapAt returns the gap at a station, given any moves that are all that keep it open.
func (c *checker) gapAt(s *station, open []*station) Gap {
	gap := Gap{Path: s.path(), Position: c.positionOf(s), Claim: s.claim}
	for _, next := range open {
		gap.Open = append(gap.Open, next.move)
	}
	// The station's own table would settle all its moves.
	gap.Missing = solve.MissingOf(s.lack)
	if gap.Missing != nil && !gap.Missing.Buildable {
		gap.Missing = nil
	}
	gap.Limit = cmp.Or(s.limit, game.OutOfTime)
	for _, next := range open {
		gap.Limit = gap.Limit.Or(next.limit)
	}
	if !c.plain.MayProve(gap.Position, solve.Request{Sources: solve.NewProofs}) {
		gap.Limit = game.OutOfReach
	}
	return gap
}

// study returns the findings as they stand.
func (c *checker) study() *Study {
	study := &Study{Root: c.Root, Stipulation: c.stipulation, IsDisputed: c.isDisputed, IsCutShort: c.isCutShort, Possible: c.stations[0].possible, Moves: len(c.stations) - 1}
	study.IsMet = c.stipulation.isSet() && c.isProvedTo(met, c.stations[0])
	rivals, openRivals := c.listRivals()
	study.Rivals, study.Verdict = rivals, c.verdict(rivals, openRivals)
	if c.key != nil {
		study.Key = c.key.path()
	}
	var list listing
	for _, f := range c.findings() {
		if list.takes(f.station) {
			study.Faults = append(study.Faults, c.faultOf(f))
		}
	}
	isBust := func(f Fault) bool {
		plies := len(f.Path.Nodes)
		return f.Path.IsMain() && plies < len(c.mainLine) && c.isProvedTo(failed, c.mainLine[plies]) && slices.Contains([]FaultKind{BadMove, MissedDefence, FailedLine}, f.Kind)
	}
	if i := slices.IndexFunc(study.Faults, isBust); i >= 0 && c.stipulation.isSet() {
		study.Bust = &study.Faults[i]
	}
	if !c.isMateProblem {
		study.Checked = c.countChecked()
		study.Gaps = c.gaps(rivals, openRivals, &list)
	}
	study.Unlisted = list.unlisted
	return study
}

func (c *checker) gaps(rivals []Rival, openRivals []*station, list *listing) (gaps []Gap) {
	for _, s := range c.stations {
		if !s.isOpen() || s.waits() || !list.takes(s) {
			continue
		}
		var open []*station
		if s.restsOnOmitted() {
			open = slices.DeleteFunc(slices.Clone(s.omitted), func(next *station) bool { return !next.isOpen() })
		}
		gaps = append(gaps, c.gapAt(s, open))
	}
	if len(openRivals) > 0 && (c.key != nil || c.isProvedTo(met, c.beforeKey)) {
		gap := c.gapAt(c.beforeKey, openRivals)
		gap.Kind = OpenRivals
		gaps = append(gaps, gap)
	}
	var unsure []game.BoundMove
	for _, r := range rivals {
		if r.Kind == UnsureDual {
			unsure = append(unsure, r.Move)
		}
	}
	// Beside a cook they do not matter.
	if len(unsure) > 0 && rivals[0].Kind != RealDual {
		gap := c.gapAt(c.beforeKey, nil)
		gap.Kind, gap.Open = OpenDetours, unsure
		gaps = append(gaps, gap)
	}
	return gaps
}
