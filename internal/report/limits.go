package report

import (
	"fmt"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report/phrase"
)

// ProofAdvice says what has kept a proof from a result, and what may help, given the budget that it had. It is empty if there is nothing to say.
func ProofAdvice(a verdict.Analysis, budget time.Duration) string {
	longer := phrase.LongerBudget(budget)
	// A table says all that a proof would, so one that is quick to build is the better advice.
	if a.Missing != nil && a.Missing.Buildable && a.Missing.Time <= longer {
		return ""
	}
	switch a.ProofLimit {
	case verdict.OutOfTime:
		flags := fmt.Sprintf("--budget %.0fm", longer.Minutes())
		if a.Query.Fifty {
			flags += " --fifty"
		}
		return fmt.Sprintf("a proof may find more with more time: run `verdict solve %s %q`", flags, a.Position)
	case verdict.OutOfMemory:
		return "a proof needs more memory (--memory)"
	case verdict.OutOfReach:
		return "no proof is in reach"
	default:
		return ""
	}
}
