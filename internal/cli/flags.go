package cli

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime/debug"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// tableFlags say where tables are kept and what building them may use.
type tableFlags struct {
	Tables  tablesFolder `placeholder:"DIR" help:"Where tables are kept. Default: $$VERDICT_TABLES, else verdict in your cache folder."`
	Syzygy  folderList   `placeholder:"DIRS" help:"Folders of Syzygy files, listed as in PATH. Default: $$VERDICT_SYZYGY."`
	Memory  byteSize     `placeholder:"SIZE" help:"The most memory to use, such as 4GB. Default: three quarters of what there is."`
	Threads threadCount  `placeholder:"N" help:"Threads for builds and proofs. Default: all."`
}

type tablesFolder string

// AfterApply is called by the parser, before the command runs.
func (f tablesFolder) AfterApply(out *console) error {
	out.tables = string(f)
	return nil
}

// noTableFlags let a script pass the same flags to every command. These commands use no tables.
type noTableFlags struct {
	Tables  string      `hidden:""`
	Syzygy  string      `hidden:""`
	Memory  byteSize    `hidden:""`
	Threads threadCount `hidden:""`
}

// folderList gathers the folders of a flag that may be repeated.
type folderList []string

func (l *folderList) UnmarshalText(text []byte) error {
	*l = append(*l, supply.SplitFolders(string(text))...)
	return supply.CheckFolders(*l)
}

type sideName game.Side

func (s *sideName) UnmarshalText(text []byte) error {
	for _, side := range []sideName{sideName(game.White), sideName(game.Black)} {
		*s = side
		if strings.EqualFold(string(text), string(side)) || strings.EqualFold(string(text), string(side[:1])) {
			return nil
		}
	}
	return fmt.Errorf("%q is not a side, want white or black", text)
}

type gameName struct{ *game.Game }

func (g *gameName) UnmarshalText(text []byte) (err error) {
	g.Game, err = input.ParseGame(strings.ToLower(string(text)))
	return err
}

type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	if err == nil && bytes < 1<<20 {
		return fmt.Errorf("%q is too little memory, want 1MiB at least", text)
	}
	if err != nil || bytes > math.MaxInt64/2 {
		return fmt.Errorf("%q is not a size of memory, want one such as 512MB or 4GB", text)
	}
	*b = byteSize(bytes)
	return nil
}

// decodeDuration reads any flag that takes a time.
func decodeDuration(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("time", &text); err != nil {
		return err
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return fmt.Errorf("%q is not a time, want one such as 30s, 10m or 2h", text)
	}
	target.SetInt(int64(duration))
	return nil
}

type threadCount int

func (t threadCount) Validate() error {
	const most = 1024
	if t < 0 || t > most {
		return fmt.Errorf("want 1 to %d, or 0 for all", most)
	}
	return nil
}

// limitHeap makes the garbage collector keep to --memory, if that is given.
func (f tableFlags) limitHeap() {
	const programText = 20 << 20
	if f.Memory > 0 {
		machine.LimitHeap(max(int64(f.Memory)-programText, programText) + ballast)
	}
	// That limit is soft, and a burst of garbage can pass it by more than a small one has to spare.
	if 0 < f.Memory && f.Memory < 256<<20 {
		debug.SetGCPercent(15)
	}
}

// openSolver returns a solver within the flags' limits. With mayBorrow it builds
// in a temporary folder if the folder of tables cannot be written.
func (f tableFlags) openSolver(warn func(string), mayBorrow bool) *solve.Solver {
	f.limitHeap()
	return solve.New(supply.Config{
		Folder: string(f.Tables), Syzygy: f.Syzygy, Memory: int64(f.Memory), Threads: int(f.Threads), Borrow: mayBorrow,
		Warn: func(w table.Warning) { warn(phrase.Warning(w)) },
	})
}

// withTables runs a command on the tables. Later options override the flags'.
func (f tableFlags) withTables(out *console, command func(*verdict.Tables) error, options ...verdict.Option) error {
	f.limitHeap()
	own := []verdict.Option{
		verdict.WithTables(string(f.Tables)), verdict.WithSyzygy(f.Syzygy...), verdict.WithMemory(int64(f.Memory)), verdict.WithThreads(int(f.Threads)),
		verdict.WithWarnings(out.warn), verdict.WithProgress(func(p verdict.Progress) { out.showBuild(supply.Progress(p)) }),
	}
	tables, err := verdict.OpenTables(append(own, options...)...)
	if err != nil {
		return err
	}
	return errors.Join(command(tables), tables.Close())
}

// rulesFlags change the rules of chess.
type rulesFlags struct {
	Piece   []string `placeholder:"M=WF" help:"A chess piece: its letter, and its moves in Betza's notation, such as WF, NN or R3. May be repeated."`
	Promote string   `placeholder:"LETTERS" help:"What a pawn may become. Default: QRBN."`

	rules chess.Rules // what the two say
}

// AfterApply is called by the parser, before the command runs.
func (f *rulesFlags) AfterApply() (err error) {
	f.rules, err = input.ParseRules(f.Piece, f.Promote)
	return err
}
