package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/outcome"
)

type findCommand struct {
	tableNames
	Zugzwangs      bool       `help:"The mutual zugzwangs, each with a side to move that loses."`
	Longest        bool       `help:"The longest wins, or the longest of what the other flags find."`
	OnlyMove       bool       `help:"The wins that just one move keeps."`
	Underpromotion bool       `help:"The wins that need an under-promotion now: other moves at best put it off."`
	Result         resultName `placeholder:"RESULT" help:"win, draw or loss, for the side to move."`
	Plies          plyRange   `placeholder:"RANGE" help:"The distance to the end, or with --fifty to zeroing: such as 9, 40.., ..5 or 10..20."`
	Turn           sideName   `placeholder:"SIDE" help:"white or black: the side to move."`
	At             []string   `placeholder:"MAN" help:"A man and its square, file or rank, such as Ke1, pa or P7. Capitals are White's. In Morris Wd6 or Ba1. May be repeated."`
	Limit          uint       `placeholder:"N" help:"Stop after so many positions. Default: no limit."`
	JSON           bool       `name:"json" xor:"format" help:"Write one JSON object a line."`
	PGN            bool       `name:"pgn" xor:"format" help:"Write a game for each, with its solution."`
	tableFlags
}

func (findCommand) Help() string {
	return `It prints a position a line, one of each set of mirror images, and builds the table if need be. A position must meet all the flags.

Examples:

	verdict tables find KRvKN --zugzwangs
	verdict tables find KBNvK --longest --limit 1 --pgn
	verdict tables find KPvKR --underpromotion --at Pc7 --at ka1 --json
	verdict tables find KQvKR --only-move --plies 61..
	verdict tables find morris:4v4 --zugzwangs`
}

type resultName outcome.Result

func (r *resultName) UnmarshalText(text []byte) error {
	for _, result := range []outcome.Result{outcome.Win, outcome.Draw, outcome.Loss} {
		*r = resultName(result)
		if strings.EqualFold(string(text), result.String()) {
			return nil
		}
	}
	return fmt.Errorf("%q is not a result, want win, draw or loss", text)
}

// plyRange has nil for an end that is open.
type plyRange struct{ least, most *int }

func (r *plyRange) UnmarshalText(text []byte) error {
	from, to, isRange := strings.Cut(string(text), "..")
	if !isRange {
		to = from
	}
	least, errFrom := strconv.Atoi(cmp.Or(from, "0"))
	most, errTo := strconv.Atoi(cmp.Or(to, strconv.Itoa(math.MaxInt16)))
	if cmp.Or(errFrom, errTo) != nil || from+to == "" {
		return fmt.Errorf("%q is not a number of plies or a range, want one such as 9, 40.., ..5 or 10..20", text)
	}
	r.least = &least
	if to != "" {
		r.most = &most
	}
	return nil
}

func (c findCommand) query() catalog.Query {
	return catalog.Query{
		Zugzwangs: c.Zugzwangs, OnlyMove: c.OnlyMove, Underpromotion: c.Underpromotion, Longest: c.Longest,
		Result: outcome.Result(c.Result), MinPlies: c.Plies.least, MaxPlies: c.Plies.most, Turn: game.Side(c.Turn), At: c.At,
	}
}

func (c findCommand) Run(ctx context.Context, out *console) error {
	set, err := c.named()
	if err != nil {
		return err
	}
	q := c.query()
	if err := q.Validate(); err != nil {
		return usageError(err.Error())
	}
	if reflect.DeepEqual(q, catalog.Query{}) && c.Limit == 0 {
		return usageError("say what to find, such as --zugzwangs, --longest or --result win")
	}
	solver := c.openSolver(out.warn, false)
	return errors.Join(c.printAll(ctx, out, solver, catalog.Set(set)), solver.Close())
}

func (c findCommand) printAll(ctx context.Context, out *console, solver *solve.Solver, set catalog.Set) error {
	supplier := solver.Supplier.Reporting(out.showBuild)
	// A line under the 50-move rule reads both kinds of table.
	if c.PGN {
		if err := catalog.Build(ctx, supplier, set); err != nil {
			return err
		}
	}
	count := 0
	for found, err := range catalog.Find(ctx, supplier, set, c.query()) {
		count++
		if err == nil {
			err = c.print(ctx, out, solver, count, found)
		}
		if err != nil || out.writeErr != nil || uint(count) == c.Limit {
			return err
		}
		if out.isTerminal {
			out.flush()
		}
	}
	if count == 0 {
		out.say("no position meets that")
	}
	return nil
}

// print takes the positions' numbers from 1.
func (c findCommand) print(ctx context.Context, out *console, solver *solve.Solver, number int, found catalog.Found) error {
	switch {
	case c.JSON:
		out.printJSON(report.NewFoundJSON(found))
	case c.PGN:
		solution, err := solver.Solve(ctx, found.Position, solve.Request{Detail: solve.FullLine, Fifty: solve.FiftyIf(game.IsKnown(found.Zeroing))})
		if err != nil {
			return err
		}
		report.WriteFound(out, number, c.query(), found, solution)
	default:
		fmt.Fprintln(out, found.Position)
	}
	return nil
}
