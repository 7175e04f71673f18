package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// tableNames is the arguments that name tables.
type tableNames struct {
	Names []string   `arg:"" optional:"" name:"table" help:"Such as KQvKR, White first; or morris:6v4, morris:6+2v5+2, morris:moving, morris:all."`
	Men   int        `placeholder:"N" help:"Every chess table of Q, R, B, N and P with up to N men."`
	Board boardSizes `placeholder:"SIZE" help:"Files by ranks, such as 10x8, or a range such as 4x4..12x12, which grows by a file and a rank at a time. Default: 8x8."`
	Fifty bool       `help:"The tables of distance to zeroing, under the 50-move rule."`
}

// boardSizes is one size, or a run of them that grows by a file and a rank at a time.
type boardSizes []chess.Size

func (b *boardSizes) UnmarshalText(text []byte) error {
	from, to, isRange := strings.Cut(string(text), "..")
	if !isRange {
		to = from
	}
	size, errFrom := chess.ParseSize(from)
	last, errTo := chess.ParseSize(to)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return fmt.Errorf("%w; a range is written 4x4..12x12", err)
	}
	if last.Files < size.Files || last.Ranks < size.Ranks {
		return fmt.Errorf("the range %s runs backward", text)
	}
	for *b = []chess.Size{size}; size != last; *b = append(*b, size) {
		size = chess.Size{Files: min(size.Files+1, last.Files), Ranks: min(size.Ranks+1, last.Ranks)}
	}
	return nil
}

func (n tableNames) isEmpty() bool { return len(n.Names) == 0 && n.Men == 0 }

// named returns the tables with or without the 50-move rule, name by name and then size by size.
func (n tableNames) named(fifty bool) ([]store.Named, error) {
	takesFlags := func(name string) bool { return adapter.OfEnding(name).HasClock }
	names := slices.Clone(n.Names)
	switch {
	case n.isEmpty():
		return nil, usageError("name a table, such as KQvKR or morris:4v4, or pass --men")
	case n.Men != 0 && (n.Men < adapter.MinChessMen || n.Men > adapter.MaxChessMen):
		return nil, usageError(fmt.Sprintf("--men is %d, and tables have %d to %d men", n.Men, adapter.MinChessMen, adapter.MaxChessMen))
	case n.Men == 0 && (n.Fifty || len(n.Board) > 0) && !slices.ContainsFunc(names, takesFlags):
		return nil, usageError("--board and --fifty are for chess tables")
	case n.Men != 0:
		names = append(names, adapter.ChessEndings(n.Men)...)
	}
	if len(n.Board) == 0 {
		n.Board = boardSizes{chess.Standard()}
	}
	var all []store.Named
	for _, name := range names {
		for _, size := range n.Board {
			named, err := adapter.Tables(table.Request{Name: name, Board: size.String(), Fifty: fifty})
			if err != nil {
				return nil, err
			}
			all = append(all, named...)
		}
	}
	return all, nil
}

func (n tableNames) specs(fifty bool) (specs []store.Spec, err error) {
	all, err := n.named(fifty)
	for _, named := range all {
		for _, part := range named.Parts {
			specs = append(specs, part.Spec)
		}
	}
	return specs, err
}

// admits holds for a table of the boards and the metric that were given, if any were.
func (n tableNames) admits(spec store.Spec) bool {
	isItsBoard := func(size chess.Size) bool { return size.String() == spec.ID().Board }
	return (len(n.Board) == 0 || slices.ContainsFunc(n.Board, isItsBoard)) && (!n.Fifty || spec.Request().Fifty)
}

// orStored returns the named tables, or with no name all that have a file and that the flags admit.
func (n tableNames) orStored(folder store.Folder, unfinishedToo bool) ([]store.Spec, error) {
	if !n.isEmpty() {
		specs, err := n.specs(n.Fifty)
		for i := 0; i < len(specs) && err == nil; i++ {
			err = specs[i].CheckReach()
		}
		if err != nil {
			return nil, err
		}
		return specs, nil
	}
	entries, err := folder.List()
	var specs []store.Spec
	for _, e := range entries {
		if spec, ok := adapter.SpecOf(e.ID); ok && n.admits(spec) && (unfinishedToo || !e.Unfinished) && !slices.Contains(specs, spec) {
			specs = append(specs, spec)
		}
	}
	return specs, err
}
