package uci

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// reporter writes the "info" of one search.
type reporter struct {
	out      *output
	settings settings
	position game.Position
	started  time.Time
}

// bestMove returns the first move of a line, and if the GUI lets it ponder, any reply.
func (r *reporter) bestMove(line []game.BoundMove) string {
	if !r.settings.ponder {
		line = line[:1]
	}
	return strings.Join(names(line[:min(2, len(line))], r.settings.chess960), " ponder ")
}

// tablebaseWin is the score that engines give a win that is certain, but has no distance to mate.
const tablebaseWin = 20000

// score returns the fields for a worth, each after a space. An unknown one has none.
func (r *reporter) score(w solve.Worth) string {
	result := w.Value.Result()
	if result == outcome.Unknown {
		return ""
	}
	plies, hasLength := w.Value.Plies()
	zeroing, _ := w.Zeroing.Plies()
	sign := cmp.Compare(result, outcome.Draw)
	score := fmt.Sprint(" score cp ", sign*(tablebaseWin-zeroing))
	if hasLength {
		score = fmt.Sprint(" score mate ", sign*((plies+1)/2))
	}
	if !r.settings.showWDL {
		return score
	}
	return score + " wdl " + map[outcome.Result]string{outcome.Win: "1000 0 0", outcome.Draw: "0 1000 0", outcome.Loss: "0 0 1000"}[result]
}

// tellOfEnd is for a position that has no move.
func (r *reporter) tellOfEnd(ending game.Ending) {
	value := outcome.Of(outcome.Draw)
	if ending == game.Lost {
		value = outcome.LossIn(0)
	}
	r.out.send("info depth 0" + r.score(solve.Worth{Value: value}))
}

// tell sends the best lines. The depth is that of the line, since there is no other.
func (r *reporter) tell(o play.Opinion) {
	for place, c := range o.Candidates[:min(r.settings.lines, len(o.Candidates))] {
		line := strings.Join(names(c.Line, r.settings.chess960), " ")
		r.out.send(fmt.Sprintf("info depth %d multipv %d%s time %d pv %s", len(c.Line), place+1, r.score(o.WorthAt(place)), time.Since(r.started).Milliseconds(), line))
	}
}

// explain says why the best line has no score, if it has none, and what is known all the same.
func (r *reporter) explain(o play.Opinion) {
	if o.WorthAt(0).Value.Result() != outcome.Unknown {
		return
	}
	possible := o.Candidates[0].Possible
	for _, c := range o.Candidates {
		possible.Best = max(possible.Best, c.Possible.Best)
	}
	sentences := []string{report.Proved(r.position, possible)}
	if o.IsAimless() && !o.IsInDoubt() {
		sentences = []string{report.Proved(r.position, o.Possible), "But without a .rtbz file, no move is known to be in time for the 50-move rule."}
	}
	switch {
	case o.IsInDoubt():
		sentences = append(sentences, "It turns on the positions that have stood twice.")
	case o.Missing == nil:
	case o.Missing.Buildable:
		sentences = append(sentences, fmt.Sprintf("`%s` builds its table in %s.", o.Missing.Command, report.Estimate(o.Missing)))
	case game.IsCrowded(r.position):
		sentences = append(sentences, "No table holds so many men.")
	default:
		sentences = append(sentences, strings.ReplaceAll(phrase.Sentence(o.Missing.Reason), "--memory", "Hash"))
	}
	if o.ProofEstimate > 0 {
		sentences = append(sentences, report.MoreTime(o.ProofEstimate)+".")
	} else if limit := proofLimits[o.ProofLimit]; limit != "" {
		sentences = append(sentences, limit)
	}
	r.out.say(strings.Join(sentences, " "))
}

var proofLimits = map[game.Limit]string{
	game.OutOfTime:   "No proof was found in the time.",
	game.OutOfMemory: "A proof needs a larger Hash.",
	game.OutOfReach:  "No proof is in reach.",
}
