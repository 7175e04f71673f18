package cli

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict"
)

// tableFlags say where tables are kept and what building them may use.
type tableFlags struct {
	Tables  string      `placeholder:"DIR" help:"Where tables are kept. Default: $$VERDICT_TABLES, else verdict in your cache folder."`
	Memory  byteSize    `placeholder:"SIZE" help:"The most memory to use, such as 4GB. Default: three quarters of what there is."`
	Threads threadCount `placeholder:"N" help:"Threads for builds and proofs. Default: all."`
}

// noTableFlags let a script pass the same flags to every command. These commands use no tables.
type noTableFlags struct {
	Tables  string      `hidden:""`
	Memory  byteSize    `hidden:""`
	Threads threadCount `hidden:""`
}

type sideName verdict.Side

func (s *sideName) UnmarshalText(text []byte) error {
	for _, side := range []sideName{sideName(verdict.White), sideName(verdict.Black)} {
		*s = side
		if strings.EqualFold(string(text), string(side)) || strings.EqualFold(string(text), string(side[:1])) {
			return nil
		}
	}
	return fmt.Errorf("%q is not a side, want white or black", text)
}

type gameName verdict.Game

func (g *gameName) UnmarshalText(text []byte) error {
	*g = gameName(strings.ToLower(string(text)))
	return verdict.ReadOptions{Game: verdict.Game(*g)}.Validate()
}

type languageName string

func (l languageName) Validate() error { return verdict.ReadOptions{Language: string(l)}.Validate() }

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
	const programText = 12 << 20
	if f.Memory > 0 {
		debug.SetMemoryLimit(max(int64(f.Memory)-programText, programText) + ballast)
	}
}

// options returns the flags as the library takes them, with warnings and a progress bar.
func (f tableFlags) solverOptions(out *console) []verdict.Option {
	return []verdict.Option{
		verdict.WithTables(f.Tables), verdict.WithMemory(int64(f.Memory)), verdict.WithThreads(int(f.Threads)),
		verdict.WithWarnings(out.warn), verdict.WithProgress(out.showBuild),
	}
}

// withTables runs a command on the tables. Later options override the flags'.
func (f tableFlags) withTables(out *console, command func(*verdict.Tables) error, options ...verdict.Option) error {
	f.limitHeap()
	tables, err := verdict.OpenTables(append(f.solverOptions(out), options...)...)
	if err != nil {
		return err
	}
	return errors.Join(command(tables), tables.Close())
}
