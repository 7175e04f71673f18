package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/outcome"
)

// Stipulation is what a study asks: that the side which solves gets at least a result. The zero Stipulation asks nothing.
type Stipulation struct {
	Side   game.Side      `json:"side"`
	Result outcome.Result `json:"result"`
}

func (s Stipulation) isSet() bool { return s != Stipulation{} }

// meaning returns the results that a belief allows a side.
func (s Stipulation) meaning(b belief, side game.Side) outcome.Range {
	results := outcome.Anything()
	switch b {
	case met:
		results.Worst = s.Result
	case failed:
		results.Best = s.Result - 1
	case unsaid:
	}
	return seenBy(side, s.Side, results)
}

// isSetUp reports whether a record starts from a position of its own, as a study does.
func isSetUp(r input.Record) bool { return r.Tag("FEN") != "" }

var (
	stipulationWords = text.RarePattern(`(?i)\b(white|black)(?: to (?:move|play) and)? (win|draw)`)
	bareStipulations = map[string]outcome.Result{"+": outcome.Win, "win": outcome.Win, "=": outcome.Draw, "draw": outcome.Draw}
)

// stipulationOf reads it from the result, or else from a Stipulation tag or the sign that ends the main line.
// It also reports whether that tag is overruled.
func stipulationOf(r input.Record, mainLine []*game.Node) (s Stipulation, isDisputed bool) {
	if !isSetUp(r) || r.MateIn() > 0 {
		return s, false
	}
	tag := strings.ToLower(strings.TrimSpace(r.Tag("Stipulation")))
	var worded Stipulation
	tagged := bareStipulations[tag] // for White
	if words := stipulationWords().FindStringSubmatch(tag); words != nil {
		worded = Stipulation{game.Side(words[1]), bareStipulations[words[2]]}
		tagged = seenBy(game.White, worded.Side, exactly(worded.Result)).Result()
	}
	signed := outcome.Unknown
	if len(mainLine) > 0 {
		signed = signOf(mainLine[len(mainLine)-1], true)
	}
	forWhite := cmp.Or(whitesResult(r.Score()), tagged, signed)
	switch forWhite {
	case outcome.Win:
		s = Stipulation{game.White, outcome.Win}
	case outcome.Loss:
		s = Stipulation{game.Black, outcome.Win}
	case outcome.Draw:
		s = Stipulation{cmp.Or(worded.Side, drawingSide(r.Start, mainLine)), outcome.Draw}
	case outcome.Unknown:
	}
	// A bare "win" does not say whose.
	return s, cmp.Or(worded.Result, tagged, s.Result) != s.Result || worded.isSet() && worded != s
}

// drawingSide is the side to move. But a study may start with a move of Black's, and still be White's to solve.
// White then has the more moves that are marked as good, or where the marks do not tell, the less material.
func drawingSide(start game.Position, mainLine []*game.Node) game.Side {
	praise := map[game.Side]int{}
	for i, n := range mainLine {
		if hasMark(n, "!", "!!") {
			praise[game.MoverAt(start, i+1)]++
		}
	}
	if cmp.Or(praise[game.White]-praise[game.Black], eval.Of(start).Material().Lead()) > 0 {
		return game.White
	}
	return start.Turn()
}

// whitesResult is unknown for a game that is unfinished.
func whitesResult(score pgn.Score) outcome.Result {
	return outcome.Result(max(0, slices.Index(scores[:], score)))
}
