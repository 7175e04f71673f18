package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/table"
)

type verifyCommand struct {
	tableNames
	Full bool `help:"Check every value, not a sample. That takes hundreds of times as long as the build."`
	jsonFlag
	tableFlags
}

func (verifyCommand) Help() string {
	return `With no name it checks every stored table, and the checksum of every Syzygy file. The exit status is 1 if any is damaged or wrong.

Examples:

	verdict tables verify
	verdict tables verify KPvK --full`
}

func (c verifyCommand) Run(ctx context.Context, out *console) error {
	set, err := c.orStored()
	if err != nil {
		return err
	}
	return c.withTables(out, func(tables *verdict.Tables) error {
		set, count, err := c.checkBeyondTables(ctx, out, tables, set)
		if err != nil || count > 0 && len(set.Names) == 0 && set.Men == 0 {
			return err
		}
		verified, err := c.checkSyzygy(ctx, out, tables, set)
		if err != nil {
			return err
		}
		count += len(verified)
		for found, err := range tables.Verify(ctx, set, c.Full) {
			switch {
			case found.Table.Name == "":
				return err
			case errors.Is(err, fs.ErrNotExist) && verified[found.Table.Name]:
			case err != nil:
				c.fail(out, err)
			case c.JSON:
				out.printJSON(verifiedJSON{found.Table, found.Values, found.Lacking})
			case found.Lacking != nil:
				out.printf("%s: checksums ok; values not checked without %s\n", found.Table, found.Lacking)
			default:
				out.printf("%s: ok, %s values checked\n", found.Table, comma(found.Values))
			}
			out.flush()
			count++
		}
		if count == 0 && !c.JSON {
			out.printf("no tables in %s\n", tables.Folder())
		}
		return nil
	})
}

// verifiedJSON is a table that has passed.
type verifiedJSON struct {
	verdict.Table
	Values  uint64         `json:"values"`
	Lacking *verdict.Table `json:"lacking,omitempty"`
}

// fail reports a table or a file that has not passed.
func (c verifyCommand) fail(out *console, err error) {
	if c.JSON {
		out.printJSON(report.Failure{Error: phrase.Error(err)})
	}
	out.fail(err)
}

// checkSyzygy checks the Syzygy files of a set, and returns the names of their tables.
func (c verifyCommand) checkSyzygy(ctx context.Context, out *console, tables *verdict.Tables, set verdict.TableSet) (map[string]bool, error) {
	names := map[string]bool{}
	for file, err := range tables.VerifySyzygy(ctx, set) {
		switch {
		case file.Path == "":
			return nil, err
		case err != nil:
			c.fail(out, err)
		case c.JSON:
			out.printJSON(file)
		default:
			out.printf("%s: checksum ok\n", file.Path)
		}
		out.flush()
		names[file.Name] = true
	}
	return names, nil
}

// checkBeyondTables checks the names of a set that no table reaches, as those of seven men, which can only have Syzygy files.
// It returns the rest of the set, and the number of those names.
func (c verifyCommand) checkBeyondTables(ctx context.Context, out *console, tables *verdict.Tables, set verdict.TableSet) (rest verdict.TableSet, count int, err error) {
	rest = set
	rest.Names = nil
	for _, name := range set.Names {
		one := verdict.TableSet{Names: []string{name}, Boards: set.Boards, Fifty: set.Fifty, Rules: set.Rules}
		_, unreached := tables.Plan(one)
		if !errors.As(unreached, new(*table.ReachError)) {
			rest.Names = append(rest.Names, name)
			continue
		}
		verified, err := c.checkSyzygy(ctx, out, tables, one)
		if len(verified) == 0 {
			return rest, count, cmp.Or(err, unreached)
		}
		count++
	}
	return rest, count, nil
}
