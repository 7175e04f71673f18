package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Only a position that has stood twice matters: the next time it is a draw. The quickest
// win never comes to a position twice, so one that has stood once cannot stop it.

// repeats holds some positions by their identities.
type repeats map[string]verdict.Position

// stoodTwice returns the positions that have stood at least twice since the last move that cannot be undone.
func stoodTwice(h *verdict.History) repeats {
	once, twice := repeats{}, repeats{}
	for ply := h.Plies(); ply >= max(0, h.Plies()-game.Of(h.Position()).Clock()); ply-- {
		p := h.Start()
		if ply > 0 {
			p = h.Move(ply).After()
		}
		identity := game.Of(p).Identity()
		if later, ok := once[identity]; ok {
			twice[identity] = later
		}
		once[identity] = p
	}
	return twice
}

func (r repeats) has(p verdict.Position) bool { return len(r) > 0 && r[game.Of(p).Identity()] != nil }

// heedRepetitions turns the worths of some candidates, which come best first, into those in the game.
func (t *thought) heedRepetitions(ctx context.Context, candidates []Candidate) {
	twice := stoodTwice(t.Game)
	if len(twice) == 0 {
		return
	}
	doubts := map[outcome.Result][]*doubt{}
	for i := range candidates {
		c := &candidates[i]
		after := c.Move.After()
		switch result := c.Value.Result(); {
		case result == outcome.Draw || game.Of(after).Clock() == 0 || c.Value == outcome.WinIn(1):
		case twice.has(after):
			c.narrowTo(only(outcome.Draw))
		case c.Possible.Best == outcome.Win && slices.ContainsFunc(after.Moves(), func(m verdict.Move) bool { return twice.has(m.After()) }):
			c.narrowTo(outcome.Range{Worst: min(c.Possible.Worst, outcome.Draw), Best: outcome.Draw})
		case result != outcome.Unknown:
			doubts[result] = append(doubts[result], &doubt{candidate: c, untouched: *c})
			c.narrowTo(outcome.Range{Worst: min(result, outcome.Draw), Best: max(result, outcome.Draw)})
		}
	}
	// Each search gets only so much, which is far more than the repetitions of real games take.
	const mostVisits, leastTime = 200_000, 100 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, max(t.leftOf(t.Time)/2, leastTime))
	defer cancel()
	wins := 0
	for _, result := range []outcome.Result{outcome.Win, outcome.Loss} {
		for _, by := range []metric{toMate, toZeroing} {
			if wins >= t.Lines || by == toZeroing && !t.Fifty {
				continue
			}
			wins += t.settle(ctx, t.newAvoider(ctx, twice, result, by, mostVisits), doubts[result], result)
		}
	}
}

// narrowTo gives a candidate the results that repetitions leave it.
func (c *Candidate) narrowTo(r outcome.Range) {
	c.Worth = verdict.Worth{Value: outcome.Of(r.Result())}
	c.Possible = r
	c.isTouched = true
}

// doubt is a winning or losing move after which the loser may be able to reach a draw by repetition.
type doubt struct {
	candidate *Candidate
	untouched Candidate
	// least is the fewest plies after the move that the win can take.
	least     int
	isSettled bool
}

// settle works out the worths of some moves that all have one result, the quickest first. Of wins it
// needs only the task's number, and returns how many it has found. What it cannot settle stays in doubt.
func (t *thought) settle(ctx context.Context, a *avoider, doubts []*doubt, result outcome.Result) (wins int) {
	var open []*doubt
	for _, d := range doubts {
		plies, hasDistance := a.metric.of(d.untouched.Worth).Plies()
		d.least = plies - 1
		if !d.isSettled && hasDistance {
			open = append(open, d)
		}
	}
	limit := never - 1
	if t.Fifty {
		limit = game.ClockLimit - game.Of(t.position).Clock() - 1
	}
	for len(open) > 0 && wins < t.Lines {
		d := slices.MinFunc(open, func(x, y *doubt) int { return cmp.Compare(x.least, y.least) })
		needed, isSure := a.need(ctx, d.untouched.Move.After(), d.least)
		switch {
		case !isSure:
			return wins
		case needed <= d.least:
			d.settleAt(a.metric, result)
			wins += map[outcome.Result]int{outcome.Win: 1}[result]
		case needed == never && !t.Fifty, needed > limit && a.metric == toZeroing:
			d.isSettled = true
			d.candidate.narrowTo(only(outcome.Draw))
		}
		d.least = needed
		open = slices.DeleteFunc(open, func(d *doubt) bool { return d.isSettled || d.least > limit })
	}
	return wins
}

// settleAt gives the move its result again, with the least distance as its own.
func (d *doubt) settleAt(by metric, result outcome.Result) {
	value := outcome.WinIn(d.least + 1)
	if result == outcome.Loss {
		value = outcome.LossIn(d.least + 1)
	}
	d.isSettled = true
	switch {
	case by == toMate && value == d.untouched.Value:
		*d.candidate = d.untouched
	case by == toMate:
		d.candidate.narrowTo(only(result))
		d.candidate.Value = value
	default:
		d.candidate.narrowTo(only(result))
		d.candidate.Zeroing = value
	}
}
