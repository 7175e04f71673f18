// Package phrase puts amounts, lists and the typed causes of the lower layers into words,
// with the flag or the command that helps. Those layers name none themselves.
package phrase

import (
	"errors"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/table"
)

// Table is one that a sentence names, and gives the command for.
type Table interface {
	fmt.Stringer
	Request() table.Request
}

// Error returns an error's text, with advice where there is some.
func Error(err error) string {
	if task, ok := errors.AsType[*table.TaskError](err); ok {
		return fmt.Sprintf("%s takes about %s to solve: pass --budget %s", task.Work, Roughly(task.Time), budgetFor(task.Spent+task.Time))
	}
	if old, ok := errors.AsType[*table.OldError](err); ok {
		return fmt.Sprintf("%v: run `%s`", err, Command("convert", old.Table))
	}
	return err.Error() + advice(err)
}

func advice(err error) string {
	switch {
	case errors.As(err, new(*table.NewerError)):
		return ": upgrade Verdict, or use another folder with --tables"
	case errors.As(err, new(*table.RulesError)):
		return ": move it away, or use another folder with --tables"
	case errors.As(err, new(*table.FolderError)):
		return ": name another folder with --tables"
	case errors.As(err, new(*table.KeptError)):
		return "; it is left as it is, and --force would replace it"
	case errors.As(err, new(*table.MemoryError)):
		return " (--memory)"
	case errors.Is(err, text.ErrZeroByte):
		return "; an archive must be a .gz, .bz2, .zst or .zip file with text inside, and UTF-16 without a byte order mark needs --encoding utf-16le or utf-16be"
	default:
		return ""
	}
}

// Warning says what the supplier got past.
func Warning(w table.Warning) string {
	switch {
	case w.Dropped != nil:
		return Error(w.Dropped) + "; it is dropped, and built again when needed"
	case w.Unusable != nil:
		return Error(w.Unusable) + "; it is passed over"
	case w.Borrowed != nil:
		return Error(w.Borrowed) + "; for now they are built and not kept"
	default:
		return fmt.Sprintf("waiting for another process that is building %s", w.Awaited)
	}
}

// Command returns the command line that does something to a table, such as "build" or "remove".
func Command(verb string, r table.Request) string {
	command := "verdict tables " + verb + " " + quoted(r.Name)
	if r.Board != "" {
		command += " --board " + r.Board
	}
	if r.Fifty {
		command += " --fifty"
	}
	return command
}

// quoted protects the brackets of a defined piece, in a way that the shells of Windows know too. A name holds no other sign that a shell reads.
func quoted(name string) string {
	if strings.Contains(name, "(") {
		return `"` + name + `"`
	}
	return name
}

// TheTable returns such words as "the table KQvKR".
func TheTable(spec Table) string {
	if spec.Request().WholeGame != "" {
		return "the whole game of " + spec.Request().WholeGame
	}
	return "the table " + spec.String()
}

// PastBudget says what a table would cost, and how to get it.
func PastBudget(spec Table, e *table.BudgetError) string {
	cost, command := Build(len(e.Tables), e.Time, e.Disk), Command("build", spec.Request())
	if spec.Request().WholeGame != "" {
		return fmt.Sprintf("%s needs one build of %s, which can be stopped and resumed: run `%s`", TheTable(spec), cost, command)
	}
	return fmt.Sprintf("%s needs a build of %s: run `%s`, or pass --budget %s", spec, cost, command, budgetFor(e.Spent+e.Time))
}

// Refusal says why a table cannot be had. If a larger machine could build it, it names the command.
func Refusal(spec Table, err error) string {
	if past, ok := errors.AsType[*table.BudgetError](err); ok {
		return fmt.Sprintf("%s needs a build of more than %d tables, and `%s --dry-run` gives its cost", spec, past.MoreThan, Command("build", spec.Request()))
	}
	memory, isMemory := errors.AsType[*table.MemoryError](err)
	if isMemory && memory.IsBuild || errors.As(err, new(*table.DiskError)) {
		return fmt.Sprintf("%s; with that much, `%s` builds it", Error(err), Command("build", spec.Request()))
	}
	return Error(err)
}
