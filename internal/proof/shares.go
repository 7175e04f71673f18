package proof

import (
	"math"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/outcome"
)

// guess is who seems to be ahead, by an ordinary search that goes deeper as the question's time goes on.
type guess struct {
	lead   [2]eval.Centipawns // by side
	search *eval.Search
	nodes  int
	spent  time.Duration
}

// refine searches further, if that has had less than its share of the time so far.
func (g *guess) refine(p *chess.Position, elapsed time.Duration) {
	const firstNodes, mostNodes, growth, share, tableBits = 2_500, 640_000, 4, 40, 17
	if g.nodes >= mostNodes || share*g.spent > elapsed {
		return
	}
	started := time.Now()
	if g.search == nil {
		g.search = eval.NewSearch(p.Rules(), tableBits)
	}
	g.nodes = max(firstNodes, growth*g.nodes)
	g.lead[p.Turn()] = g.search.Guess(p, g.nodes)
	g.lead[p.Turn().Other()] = -g.lead[p.Turn()]
	g.spent += time.Since(started)
}

// likelihood turns a guess at a side's lead into its claim's share of the time: a little more than the claim's chance, so that long shots get some.
func likelihood(lead eval.Centipawns, wins bool) float64 {
	const least, power = 0.01, 0.8
	winChance, lossChance := lead.WinOdds().Chance(), (-lead).WinOdds().Chance()
	if wins {
		return math.Pow(max(least, winChance), power)
	}
	// The claim that a side does not lose is weighed by the chance of a draw, since only a draw needs it.
	return math.Pow(max(least, 1-winChance-lossChance), power)
}

// weightOf returns a candidate's share of the time, which is 0 if it could not do better than another.
func (c *scheduler) weightOf(e *candidate) float64 {
	const (
		halfPawn  = 50
		unlikely  = 0.15
		lateClock = 60
	)
	lead := c.guess.lead[e.Side]
	weight := e.share * likelihood(lead, e.Wins)
	switch {
	case !e.isSecond:
	case e.Wins && !e.Fifty && c.wasCut(e.Side):
		return weight * unlikely / 4
	case e.Wins:
		return 0
	case c.q.Position.Clock() >= lateClock:
		return e.share
	case c.wasCut(e.Side.Other()):
		return e.share * unlikely
	default:
		return 0
	}
	// The side that seems ahead is unlikely to lose, so proving that first tells the user almost nothing.
	// It gets a quarter of its share of the time until some other claim is proved.
	if !e.Wins && lead > halfPawn && c.known == outcome.Anything() {
		weight /= 4
	}
	if e.forces {
		return c.forcingWeight(e, weight)
	}
	// A claim that takes far longer than it should is often false.
	overdue := e.spent.Seconds() / (4*e.cost + time.Second).Seconds()
	return weight * min(1, max(unlikely, c.q.Time.Seconds()/e.cost.Seconds())) / math.Sqrt(1+overdue)
}

// forcingWeight is weightOf for forcing play, given the weight of its claim.
func (c *scheduler) forcingWeight(e *candidate, weight float64) float64 {
	// It is most often a win by the side to move, and the point of a study is just what a guess does not see.
	const surprise = 0.3
	if e.Wins && e.Side == c.q.Position.Turn() {
		weight = max(weight, e.share*surprise)
	} else {
		weight /= 3
	}
	// To add to slices that have had much time is mostly quicker than any forcing play that takes more than a glance. Those of a short first try count for little.
	const besideSlices, glance = 10, 20 * time.Millisecond
	if e.spent > glance {
		weight /= 1 + besideSlices*min(1, 2*c.invested.Seconds()/c.q.Time.Seconds())
	}
	// With many men, its leaves cost nearly as much as the position itself.
	const fewMen = 8
	weight /= float64(1 + max(0, c.q.Position.Count()-fewMen))
	// It is mostly found soon or never. It keeps its share for longer where the slices are dear.
	patience := min(max(e.cost/40, c.q.Time/20, time.Second/4), 10*time.Second)
	return 0.5 * weight / (1 + e.spent.Seconds()/patience.Seconds())
}

// wasCut reports whether the 50-move rule may have kept a side from a win.
func (c *scheduler) wasCut(side chess.Color) bool {
	b := c.ledgers[claimsOf(&c.q.Position, side, true, true)[0]]
	return b != nil && (b.WasCut() || c.q.Position.Clock() > 0)
}

// dueAt is lowest for the candidate whose turn it is: its time spent, divided by its share. All start as if they had spent a
// little, so the likeliest runs alone at first, and an easy proof ends before the others begin. Forcing play gets a short turn before that.
func (c *scheduler) dueAt(e *candidate) float64 {
	start := min(200*time.Millisecond, c.q.Time/8)
	if e.forces && e.Wins {
		start /= 4
	}
	// No turn ends within a slice, so a plan with the largest ones pays for a hard one beforehand.
	const hard = 4
	if e.plans[0].pieces == kernel.MaxPieces {
		start += hard * solveTime(e.Size, kernel.MaxPieces, 1)
	}
	return float64(e.spent+start) / c.weightOf(e)
}
