package verdict

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Tables builds and manages a folder of tables. It is safe for concurrent use, also beside solvers and other processes
// that share the folder. A solver that may not build, and has just missed a table, takes up to two seconds to see it.
type Tables struct{ supplier *supply.Supplier }

// OpenTables takes the options of [Open]. No budget applies, and a folder that cannot be written is an error.
func OpenTables(options ...Option) (*Tables, error) {
	set, err := settingsOf(options)
	if err != nil {
		return nil, err
	}
	set.Borrow = false
	return &Tables{supply.New(set.Config).Reporting(set.onBuild)}, nil
}

// Close releases the files. No call may be under way.
func (t *Tables) Close() error { return t.supplier.Close() }

// Folder returns where the tables are.
func (t *Tables) Folder() string { return string(t.folder()) }

func (t *Tables) folder() store.Folder { return t.supplier.Shelf.Folder }

// Table is one stored table.
type Table struct {
	// Name is such as "KQvKR" or "morris:6v4". It needs no rules beside it: "K(WF)vK" has a defined piece, and "KPvK=QCARBN" other promotions.
	Name string `json:"table"`
	// Board is such as "10x8", or empty for the game's usual one.
	Board string `json:"board,omitempty"`
	// Fifty is set for a table of the distance to zeroing.
	Fifty bool `json:"fifty,omitempty"`
}

func tableOf(spec store.Spec) Table {
	return Table{adapter.NameOf(spec.ID()), spec.Request().Board, spec.Request().Fifty}
}

// String returns such text as "KQvKR on 10x8 (50-move rule)".
func (t Table) String() string {
	return table.Request{Name: t.Name, Board: t.Board, Fifty: t.Fifty}.String()
}

// TableSet chooses some tables, as the arguments of `verdict tables` do.
type TableSet struct {
	// Names are such as "KQvKR", with White first, or "morris:6v4", "morris:6+2v5+2", "morris:moving" and "morris:all".
	Names []string
	// Men adds every chess table of queens, rooks, bishops, knights and pawns with up to so many men.
	Men int
	// All stands in place of those two for every table that has a file, narrowed by any Boards and by Fifty.
	All bool
	// Boards has the size of each chess table that is named. The default is 8×8.
	Boards []chess.Size
	// Fifty chooses the chess tables of the distance to zeroing, under the 50-move rule.
	Fifty bool
	// Rules say what the letters of the names stand for, and what a pawn may become. Men then also takes in their pieces.
	Rules chess.Rules
}

// Cost is an estimate for a build: its time on the clock, and in bytes its memory at the peak and its disk.
// The memory of a [Plan] is all that the process takes. That of a [Step] is its work alone, without the program and the cache.
type Cost struct {
	Time         time.Duration
	Memory, Disk int64
}

// Plan is the tables that a build would make, each after those that it needs.
type Plan struct {
	Cost
	// Scratch is the most disk that a step takes besides, until it is done.
	Scratch int64
	Steps   []Step
}

// Step is one table of a plan.
type Step struct {
	Table Table
	Cost
	// Threads is how many its time is for.
	Threads int
	// Needs is the tables that one move leads to, stored or not.
	Needs []Table
	// After is the earlier steps that must have ended, for a Build of this table alone to make no other.
	After []Table
}

// Plan says what Build would do. If that does not fit the memory, it returns the plan and an error.
func (t *Tables) Plan(set TableSet) (Plan, error) {
	targets, err := catalog.Set(set).Targets(t.folder())
	if err != nil {
		return Plan{}, err
	}
	inner, err := t.supplier.PlanAll(context.Background(), targets...)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Cost: Cost{inner.Time(), t.supplier.Peak(inner), inner.Cost().Disk}, Scratch: inner.Cost().Scratch}
	isPlanned := map[Table]bool{}
	for _, s := range inner.Steps {
		step := Step{Table: tableOf(s.Table), Cost: Cost{s.Time(), s.Memory, s.Disk}, Threads: s.Threads, Needs: each(s.Table.Needs(), tableOf), After: each(s.After, tableOf)}
		// A build under the 50-move rule makes both kinds.
		if plain := (Table{Name: step.Table.Name, Board: step.Table.Board}); isPlanned[plain] {
			step.After = append(step.After, plain)
		}
		isPlanned[step.Table] = true
		plan.Steps = append(plan.Steps, step)
	}
	return plan, t.supplier.CheckMemory(inner)
}

// Build makes those of a set that are missing or damaged, with all that they need. With Fifty it makes both kinds.
// If it is cancelled or killed, the tables that it finished are kept, and a large one goes on from where it was.
func (t *Tables) Build(ctx context.Context, set TableSet) error {
	return catalog.Build(ctx, t.supplier, catalog.Set(set))
}

// Convert brings those of a set that are stored in an older format to the newest, which is smaller. With Fifty it converts both kinds.
// It builds each again, with any smaller table that is missing, and replaces the old file only once all their values agree.
// If it is cancelled or fails, each table is whole, in one format or the other.
func (t *Tables) Convert(ctx context.Context, set TableSet) error {
	targets, err := catalog.Set(set).Targets(t.folder())
	if err != nil {
		return err
	}
	return t.supplier.Convert(ctx, targets...)
}

// TableFormat is the format of the files that this release writes. It reads the older ones too.
const TableFormat = store.Version

// TableFile is a table as its file's name and first bytes describe it. Its JSON is that of `verdict tables list`.
type TableFile struct {
	// Name is as in [Table]. Board is such as "8x8", and "standard" in Morris.
	Name  string `json:"table"`
	Game  Game   `json:"game"`
	Board string `json:"board"`
	// Metric is "dtm" or "dtz" in chess, and "plies" in Morris.
	Metric string `json:"metric"`
	Bytes  int64  `json:"bytes"`
	// Format is 0 if the file does not start as a table does.
	Format int `json:"format"`
}

// List returns the tables that are stored. It checks none.
func (t *Tables) List() ([]TableFile, error) { return t.list(false) }

// Unfinished returns the tables whose builds are under way or were stopped, with the disk that they take so far.
// [Tables.Build] finishes one, and [Tables.Remove] deletes it.
func (t *Tables) Unfinished() ([]TableFile, error) { return t.list(true) }

func (t *Tables) list(unfinished bool) (files []TableFile, err error) {
	entries, err := t.folder().List()
	for _, e := range entries {
		if e.Unfinished == unfinished {
			files = append(files, TableFile{adapter.NameOf(e.ID), Game(e.ID.Game), e.ID.Board, e.ID.Metric, e.Bytes, t.folder().Version(e.ID)})
		}
	}
	return files, err
}

// Verified is what was checked of a table.
type Verified struct {
	Table Table
	// Values counts those that were held to their moves.
	Values uint64
	// Lacking, if not nil, is a table without which only the checksums could be checked.
	Lacking *Table
}

// Verify yields each table of a set once it has checked every checksum, and a sample of the values, or with full all of
// them, against their moves. A table that is missing, damaged or wrong comes with an error, and the rest go on.
// An error that is about no one table comes with the zero Verified, and is the last.
func (t *Tables) Verify(ctx context.Context, set TableSet, full bool) iter.Seq2[Verified, error] {
	return func(yield func(Verified, error) bool) {
		sample := 4096
		if full {
			sample = 0
		}
		specs, err := catalog.Set(set).Specs(t.folder())
		if err == nil && full {
			isAbsent := func(spec store.Spec) bool { return !t.folder().Has(spec.ID()) }
			err = t.supplier.Admit(ctx, store.Verifying, slices.DeleteFunc(slices.Clone(specs), isAbsent))
		}
		if err != nil {
			yield(Verified{}, err)
			return
		}
		for _, spec := range specs {
			found, err := t.supplier.Verify(ctx, spec, sample)
			if ctx.Err() != nil {
				yield(Verified{}, ctx.Err())
				return
			}
			verified := Verified{Table: tableOf(spec), Values: found.Values}
			if found.Lacking != nil {
				verified.Lacking = new(tableOf(found.Lacking))
			}
			if !yield(verified, t.explain(spec, err)) {
				return
			}
		}
	}
}

// explain puts what Verify has found, which may be nil, into words.
func (t *Tables) explain(spec store.Spec, fault error) error {
	switch {
	case fault == nil || table.IsForeign(fault):
		return fault
	case errors.Is(fault, fs.ErrNotExist):
		return &table.AbsentError{Table: spec.String(), Folder: t.Folder()}
	default:
		return fmt.Errorf("%s: %w; `%s` drops it, and it is built again when needed", spec, fault, phrase.Command("remove", spec.Request()))
	}
}

// Remove deletes a set's tables, and returns those that it has removed and those that were not stored. It leaves
// a file of a newer format or of other rules alone, and goes on. The error joins one for each such table.
func (t *Tables) Remove(ctx context.Context, set TableSet) (removed, absent []Table, err error) {
	specs, err := catalog.Set(set).Files(t.folder())
	if err != nil {
		return nil, nil, err
	}
	var failures []error
	for _, spec := range specs {
		wasStored := set.All || t.folder().Has(spec.ID())
		err := t.supplier.Remove(ctx, spec)
		switch {
		case err != nil && ctx.Err() != nil:
			return removed, absent, ctx.Err()
		case err != nil:
			failures = append(failures, err)
		case wasStored:
			removed = append(removed, tableOf(spec))
		default:
			absent = append(absent, tableOf(spec))
		}
	}
	return removed, absent, errors.Join(failures...)
}
