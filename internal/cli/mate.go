package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

type mateCommand struct {
	Within *int           `placeholder:"N" help:"The most moves that the mate may take. Default: each problem's own length, from a stipulation such as #2, or EPD's dm."`
	Budget *time.Duration `placeholder:"TIME" help:"The longest to work on one position, such as 30s. Default: no limit."`
	positionFlags
	jsonFlag
	noTableFlags
}

func (mateCommand) Help() string {
	return `It lists every key, so that a cook shows, or proves that there is no mate. It needs no tables. Each extra move takes some tens of times as long. Past --budget it says how deep it has proved, and exits with 3. A problem's own length and an EPD line's bm are checked, and the last line counts those that fail.

Examples:

	verdict mate --within 3 "kbK5/pp6/1P6/8/8/8/8/R7 w"
	verdict mate "kbK5/pp6/1P6/8/8/8/8/R7 w #2"
	verdict mate --within 20 --budget 2s startpos`
}

func (c mateCommand) Run(ctx context.Context, out *console) error {
	if c.Within != nil && (*c.Within < 1 || *c.Within > solve.MaxMateMoves) {
		return usageError(fmt.Sprintf("--within is %d, want 1 to %d", *c.Within, solve.MaxMateMoves))
	}
	if c.Budget != nil && *c.Budget < 0 {
		return usageError("--budget cannot be negative")
	}
	var count report.ProblemCount
	err := c.each(ctx, out, c.JSON, func(e entry) error { return c.answer(ctx, out, e, &count) })
	if total := count.Sentence(); total != "" && c.JSON {
		out.say(total)
	} else if total != "" {
		out.printf("\n%s\n", total)
	}
	return err
}

// problemOf gives an entry its length. The flag's takes the place of its own, which is then not checked.
func (c mateCommand) problemOf(e entry) (report.Problem, error) {
	problem := report.Problem{Position: e.Position, Within: e.Problem.MateIn, Stated: e.Problem}
	switch {
	case c.Within != nil:
		problem.Within = *c.Within
		problem.Stated.MateIn, problem.Stated.IsComposed = 0, false
	case problem.Within == 0:
		return problem, errors.New("the position has no length, such as #2 or dm 2: pass --within")
	case problem.Within < 0:
		return problem, fmt.Errorf("its length is %d, so the side to move is the one that is mated: `verdict solve` answers that", problem.Within)
	case problem.Within > solve.MaxMateMoves:
		return problem, fmt.Errorf("its length is %d moves, want at most %d", problem.Within, solve.MaxMateMoves)
	}
	return problem, nil
}

func (c mateCommand) answer(ctx context.Context, out *console, e entry, count *report.ProblemCount) error {
	problem, err := c.problemOf(e)
	if err == nil {
		err = c.solve(ctx, out, &problem)
	}
	isCut := errors.Is(err, context.DeadlineExceeded)
	if err != nil && !isCut {
		return err
	}
	if problem.IsChecked() {
		problem.Flaws, problem.WrongBest = review.FlawsOf(e.Position, problem.Stated, problem.Mate)
	}
	place := fmt.Sprint("line ", e.Line)
	if len(c.Inputs) > 1 || e.source.isMember {
		place = fmt.Sprintf("%s:%d", e.source.name, e.Line)
	}
	count.Add(problem, place)
	defer out.flush()
	if warnings := e.warnings(out); c.JSON {
		out.printJSON(problem.JSON(warnings))
	} else {
		out.startAnswer()
		problem.Write(out, out.style)
	}
	if problem.IsOpen() {
		out.unknown(e.source.at(e.Line, fmt.Sprintf("unknown: after %s, %s; pass a larger --budget", c.Budget, problem.Progress())))
	} else if isCut && problem.In > 0 {
		out.say(e.source.at(e.Line, "warning: the budget ran out before every defence was answered"))
	}
	return nil
}

// solve fills in as much of a problem as the budget allows.
func (c mateCommand) solve(ctx context.Context, out *console, problem *report.Problem) error {
	if c.Budget != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, *c.Budget)
		defer cancel()
	}
	if err := c.deepen(ctx, out, problem); err != nil || c.JSON || problem.In == 1 {
		return err
	}
	for _, key := range problem.Keys {
		var defences []report.Defence
		for _, defence := range game.BindAll(key.After(), key.After().Moves()) {
			answer, err := solve.ProveMate(ctx, defence.After(), problem.In-1)
			if err != nil {
				return err
			}
			defences = append(defences, report.Defence{Move: defence, Answer: answer})
		}
		problem.Defences = append(problem.Defences, defences)
	}
	return nil
}

// deepen finds the mate. It deepens a move at a time if there is a budget, which may run out,
// or a terminal to show progress on. Otherwise it asks for the whole depth at once.
func (c mateCommand) deepen(ctx context.Context, out *console, problem *report.Problem) (err error) {
	const quick = 100 * time.Millisecond
	started, first := time.Now(), problem.Within
	if c.Budget != nil || out.progress != nil {
		first = 1
	}
	for within := first; within <= problem.Within; within++ {
		if out.progress != nil && time.Since(started) > quick {
			out.say(fmt.Sprintf("%s; trying %d", problem.Progress(), within))
		}
		problem.Mate, err = solve.ProveMate(ctx, problem.Position, within)
		if err != nil || problem.In > 0 {
			return err
		}
		problem.Refuted = within
	}
	return nil
}
