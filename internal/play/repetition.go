package play

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Only a position that has stood twice matters: the next time it is a draw. The quickest
// win never comes to a position twice, so one that has stood once cannot stop it.

// repeats holds some positions by their identities.
type repeats map[string]game.Position

// stoodTwice returns the positions that have stood at least twice since the last move that cannot be undone.
func stoodTwice(h *game.History) repeats {
	once, twice := map[string]bool{}, repeats{}
	for _, p := range h.Reversible() {
		identity := p.Identity()
		if once[identity] {
			twice[identity] = p
		}
		once[identity] = true
	}
	return twice
}

func (r repeats) has(p game.Position) bool { return len(r) > 0 && r[p.Identity()] != nil }

// heedRepetitions turns the worths of some candidates, which come best first, into those in the game.
func (e *engine) heedRepetitions(ctx context.Context, candidates []Candidate) {
	twice := stoodTwice(e.Game)
	if len(twice) == 0 {
		return
	}
	doubts := map[outcome.Result][]*doubt{}
	for i := range candidates {
		c := &candidates[i]
		after := c.Move.After()
		switch result := c.Value.Result(); {
		case result == outcome.Draw || after.Game().HasClock && after.Clock() == 0 || c.Value == outcome.WinIn(1):
		case twice.has(after):
			c.narrowTo(only(outcome.Draw))
		case c.Possible.Best == outcome.Win && slices.ContainsFunc(after.Moves(), func(m game.Move) bool { return twice.has(after.After(m)) }):
			c.narrowTo(outcome.Range{Worst: min(c.Possible.Worst, outcome.Draw), Best: outcome.Draw})
		case result != outcome.Unknown:
			doubts[result] = append(doubts[result], &doubt{candidate: c, untouched: *c})
			c.narrowTo(outcome.Range{Worst: min(result, outcome.Draw), Best: max(result, outcome.Draw)})
		}
	}
	const leastTime = 100 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, max(e.leftOf(e.ProofTime)/2, leastTime))
	defer cancel()
	wins := 0
	for _, result := range []outcome.Result{outcome.Win, outcome.Loss} {
		if wins < e.Lines {
			wins += e.settle(ctx, e.barring(twice, result, solve.NoFifty), doubts[result])
		}
		// A mate that is too slow for the 50-move rule may still reset the clock in time.
		if wins < e.Lines && e.Fifty.Applies() {
			wins += e.settle(ctx, e.barring(twice, result, solve.UnderFifty), doubts[result])
		}
	}
}

// barring returns the game in which some positions are draws, for the side that a result makes the winner.
// Its distances are to mate (DTM), or under the 50-move rule to zeroing (DTZ).
func (e *engine) barring(draws repeats, result outcome.Result, fifty solve.Fifty) *search.BarredGame {
	// This is far more than the repetitions of real games take.
	const mostPositions = 10_000
	g := &search.BarredGame{Winner: e.position.Turn(), Barred: slices.Collect(maps.Values(draws)), ToZeroing: fifty.Applies(), MostPositions: mostPositions}
	if result == outcome.Loss {
		g.Winner = g.Winner.Other()
	}
	if g.ToZeroing && e.opinion.Source == game.Syzygy {
		g.Slack = 1
	}
	g.Probe = func(ctx context.Context, p game.Position) (outcome.Range, outcome.Value, error) {
		own, _, err := e.solver.Narrow(ctx, p, outcome.Anything(), solve.Request{Fifty: fifty})
		possible, distance := own.Range(), distanceIn(g, solve.Worth{Value: own.Value(), Zeroing: own.Zeroing})
		// A win that is too late on this path may be in time on another, and the search's limit heeds the clock.
		if plies, isCursed := own.CursedZeroing.Plies(); isCursed && plies <= game.ClockLimit {
			possible, distance = only(own.CursedZeroing.Result()), own.CursedZeroing
		}
		if plies, _ := distance.Plies(); own.Rounded && g.ToZeroing {
			distance = decidedIn(distance.Result(), plies+1)
		}
		return possible, distance, err
	}
	return g
}

// decidedIn returns the value of a win or a loss that takes some plies.
func decidedIn(result outcome.Result, plies int) outcome.Value {
	if result == outcome.Loss {
		return outcome.LossIn(plies)
	}
	return outcome.WinIn(plies)
}

// distanceIn returns the one of a worth's values that a game counts by.
func distanceIn(g *search.BarredGame, w solve.Worth) outcome.Value {
	if g.ToZeroing {
		return w.Zeroing
	}
	return w.Value
}

// narrowTo gives a candidate the results that repetitions leave it.
func (c *Candidate) narrowTo(r outcome.Range) {
	c.Worth = solve.Worth{Value: outcome.Of(r.Result())}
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
func (e *engine) settle(ctx context.Context, g *search.BarredGame, doubts []*doubt) (wins int) {
	var open []*doubt
	for _, d := range doubts {
		plies, hasDistance := distanceIn(g, d.untouched.Worth).Plies()
		d.least = plies - 1
		if !d.isSettled && hasDistance {
			open = append(open, d)
		}
	}
	limit := search.AnyPlies - 1
	if e.Fifty.Applies() {
		limit = game.ClockLimit - e.position.Clock() - 1
	}
	for len(open) > 0 && wins < e.Lines {
		d := slices.MinFunc(open, func(x, y *doubt) int { return cmp.Compare(x.least, y.least) })
		found, least, err := g.WinsWithin(ctx, d.untouched.Move.After(), d.least)
		switch {
		case err != nil || found == search.Unsure:
			return wins
		case found == search.Proved:
			d.settleAtLeast(g.ToZeroing)
			if g.Winner == e.position.Turn() {
				wins++
			}
		case least == search.Never && !e.Fifty.Applies(), least-g.Slack > limit && g.ToZeroing:
			d.isSettled = true
			d.candidate.narrowTo(only(outcome.Draw))
		}
		d.least = least
		open = slices.DeleteFunc(open, func(d *doubt) bool { return d.isSettled || d.least > limit })
	}
	return wins
}

// settleAtLeast gives the move its result again, with the least distance as its own.
func (d *doubt) settleAtLeast(toZeroing bool) {
	result := d.untouched.Value.Result()
	value := decidedIn(result, d.least+1)
	d.isSettled = true
	d.candidate.narrowTo(only(result))
	switch {
	case toZeroing:
		d.candidate.Zeroing = value
	case value == d.untouched.Value:
		*d.candidate = d.untouched
	default:
		d.candidate.Value = value
	}
}
