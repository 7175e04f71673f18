package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
)

// tableNames is the arguments that name tables.
type tableNames struct {
	Names []string   `arg:"" optional:"" name:"table" help:"Such as KQvKR, White first${others=; or morris:6v4, morris:6+2v5+2, morris:moving, morris:all}."`
	Men   int        `placeholder:"N" help:"Every chess table with up to N men, of Q, R, B, N, P and any --piece or --promote."`
	Board boardSizes `placeholder:"SIZE" help:"Files by ranks, such as 10x8, or a range such as 4x4..12x12, which grows by a file and a rank at a time. Default: 8x8."`
	Fifty bool       `help:"The tables of distance to zeroing, under the 50-move rule."`
	rulesFlags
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

// named returns the tables that the arguments name.
func (n tableNames) named() (verdict.TableSet, error) {
	takesFlags := func(name string) bool { return adapter.OfEnding(name).HasClock }
	set := verdict.TableSet{Names: n.Names, Men: n.Men, Boards: n.Board, Fifty: n.Fifty, Rules: n.rules}
	switch {
	case n.isEmpty():
		return set, usageError("name a table, such as KQvKR, or pass --men")
	case n.Men != 0 && (n.Men < adapter.MinChessMen || n.Men > adapter.MaxChessMen):
		return set, usageError(fmt.Sprintf("--men is %d, and tables have %d to %d men", n.Men, adapter.MinChessMen, adapter.MaxChessMen))
	case n.Men == 0 && (n.Fifty || len(n.Board) > 0 || set.Rules != chess.Rules{}) && !slices.ContainsFunc(n.Names, takesFlags):
		return set, usageError("--board, --fifty, --piece and --promote are for chess tables")
	default:
		return set, nil
	}
}

// orStored returns the named tables, or with no name all that have a file and that the flags admit.
func (n tableNames) orStored() (verdict.TableSet, error) {
	if n.isEmpty() {
		return verdict.TableSet{All: true, Boards: n.Board, Fifty: n.Fifty}, nil
	}
	return n.named()
}

// isSingle reports whether the arguments name one table.
func (n tableNames) isSingle() bool {
	if n.Men != 0 || len(n.Names) != 1 || len(n.Board) > 1 {
		return false
	}
	named, err := adapter.Tables(table.Request{Name: n.Names[0]}, n.rules)
	return err != nil || len(named) == 1
}
