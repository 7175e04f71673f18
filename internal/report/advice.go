package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Help says what may settle an unknown result, or the unknown moves of a known one, given the budget that it had.
// What is likeliest to help comes first. It is empty if there is nothing to say.
func Help(a solve.Analysis, budget time.Duration) string {
	if a.Missing == nil && a.ProofLimit == "" {
		return ""
	}
	longer := phrase.LongerBudget(budget)
	isPastTables := slices.ContainsFunc(game.TablesOf(a.Position, false), func(spec store.Spec) bool { return spec.CheckReach() != nil })
	var proof, table string
	switch {
	case a.Missing == nil:
	case !isPastTables:
		table = "A table would tell: " + a.Missing.Reason + "."
	case a.ProofLimit == game.OutOfReach:
		table = fmt.Sprintf("No table holds %d men on this board.", a.Position.Men())
	}
	switch {
	case a.Value.Result() != outcome.Unknown && a.Source != game.Proved:
	case a.Missing != nil && a.Missing.Buildable && a.Missing.Time <= longer:
		// A table says all that a proof would, so one that is quick to build is the better advice.
	case a.ProofLimit == game.OutOfTime && a.ProofEstimate == 0 && a.Value.Result() == outcome.Unknown:
		proof = MoreTime(0) + "."
	case a.ProofLimit == game.OutOfTime:
		longer = max(longer, phrase.LongerBudget(a.ProofEstimate/2))
		flags := fmt.Sprintf("--budget %.0fm", longer.Minutes())
		if a.IsUnderFifty {
			flags += " --fifty"
		}
		outlook := "A proof may settle more moves with more time"
		if a.ProofEstimate > 0 {
			outlook = MoreTime(a.ProofEstimate)
		}
		proof = fmt.Sprintf("%s: run `verdict solve %s %q`.", outlook, flags, a.Position)
	case a.ProofLimit == game.OutOfMemory:
		proof = "A proof needs more memory: raise --memory."
	case a.ProofLimit == game.OutOfReach && a.IsUnderFifty:
		proof = "No proof under the 50-move rule is in reach, though one without it may be."
	case a.ProofLimit == game.OutOfReach:
		return strings.TrimSpace(table + " No proof is in reach, but `verdict mate` can search for a longer mate than was tried.")
	}
	if a.Source == game.Syzygy && a.Missing != nil {
		return "It takes the .rtbz files, of the smaller endings too, or a table: " + a.Missing.Reason + "."
	}
	if proof+table == "" && a.Missing != nil {
		return phrase.Sentence(a.Missing.Reason)
	}
	return strings.TrimSpace(proof + " " + table)
}

// MoreTime says whether more time may prove an unknown result, given the estimate. It has no full stop.
func MoreTime(estimate time.Duration) string {
	if estimate == 0 {
		return "No proof was found, and more time is unlikely to find one"
	}
	return "A proof may find more with more time, perhaps " + phrase.TimeLeft(estimate)
}

// Goal tells someone who practises what to play for, given the results that are open to them.
func Goal(possible outcome.Range) string {
	switch possible {
	case outcome.Range{Worst: outcome.Win, Best: outcome.Win}:
		return "You can win: find the way."
	case outcome.Range{Worst: outcome.Draw, Best: outcome.Draw}:
		return "You can hold the draw."
	case outcome.Range{Worst: outcome.Loss, Best: outcome.Loss}:
		return "You are lost: resist as long as you can."
	case outcome.Range{Worst: outcome.Draw, Best: outcome.Win}:
		return "You can hold at least a draw. No more is proved, so the replies may not be the best."
	case outcome.Range{Worst: outcome.Loss, Best: outcome.Draw}:
		return "You cannot win. Whether you can hold is not proved, so your moves cannot be judged."
	default:
		return "Practice needs this position's result, which is not known."
	}
}

// Slip says what a move has thrown away, and why.
func Slip(m game.BoundMove, before, played outcome.Range, reason string) string {
	return m.Notation() + " " + changeOf(before, played) + " " + reason
}
