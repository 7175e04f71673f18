package report

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/problems/stress"
	"github.com/verdict-solver/verdict/judge"
)

// WriteFailure gives the fault, the input ready to paste, both answers and the explained board.
func WriteFailure(ctx context.Context, w io.Writer, test stress.Test, passed int, f *stress.Failure, style draw.Style) error {
	want, err := f.Case.Output(ctx, judge.Options{})
	if err != nil {
		return err
	}
	explained, err := f.Case.Output(ctx, judge.Options{Explain: true, Color: style == draw.Colored})
	if err != nil {
		return err
	}
	origin := map[string]string{"sample": "a sample", "random": "a random case"}[f.Case.Name]
	if origin == "" {
		origin = "the trap " + f.Case.Name
	}
	fmt.Fprintf(w, "%s on case %d, %s (seed %d).\n", style.Paint(draw.Bad, phrase.Capital(f.Fault)), passed+1, origin, test.Seed)
	const compileFirst = "A compiler in the command counts too, so build the program first. "
	fmt.Fprint(w, map[stress.Fault]string{
		stress.WrongFormat: "The output is not in the judge's form: compare its spelling, spaces and lines.\n",
		stress.CaseOrSpace: "The output differs only so, and its answer is right. Kattis's default validator accepts it,\nthough other judges may not. Pass --lenient to compare in that way.\n",
		stress.Crash:       fmt.Sprintf("The solution ended with %s.\n", f.Exit),
		stress.TimeOut:     fmt.Sprintf("The solution was still running after %s.\n", test.Limits.Time) + compileFirst + "--time-limit allows more.\n",
		stress.OutOfMemory: fmt.Sprintf("The solution took %d MiB, and the limit is %d.\n", f.Memory>>20, test.Limits.Memory>>20) + compileFirst + "--memory-limit allows more.\n",
		stress.Flood:       fmt.Sprintf("The solution wrote more than %d MiB.\n", stress.MaxOutput>>20),
	}[f.Fault])
	if f.Case.Remedy != "" {
		fmt.Fprint(w, phrase.Paragraph("The trap: "+f.Case.Remedy))
	}
	section := func(title, body string) { fmt.Fprintf(w, "\n%s\n%s", style.Paint(draw.Bold, title), body) }
	section("Input:", strings.TrimSuffix(f.Case.Input(), "\n")+"\n")
	section("Right output:", want)
	section("The solution's output:", excerpt(f.Output))
	if f.Errors != "" {
		section("Its standard error:", excerpt(f.Errors))
	}
	section("Why:", explained)
	return nil
}

// excerpt returns the start of another program's text, made safe for a terminal.
func excerpt(output string) string {
	const maxLines = 20
	if output == "" {
		return "(nothing)\n"
	}
	var shown strings.Builder
	for i, line := range strings.SplitN(strings.TrimSuffix(output, "\n"), "\n", maxLines+1) {
		if i == maxLines {
			line = "..."
		}
		fmt.Fprintf(&shown, "%.200s\n", text.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    ")))
	}
	return shown.String()
}
