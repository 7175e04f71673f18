package store

import (
	"context"
	"time"

	"github.com/verdict-solver/verdict/internal/table"
)

// Spec names a table of any game, and says how it is made. Specs are comparable with ==.
type Spec interface {
	// String returns the name that people read.
	String() string
	ID() table.ID
	Request() table.Request
	// CheckReach returns a *table.ReachError if no machine can build the table.
	// The methods below it need a table within reach.
	CheckReach() error
	// Needs returns the tables that one move leads to.
	Needs() []Spec
	Estimate(threads int) table.Cost
	// MemoryToRead returns the most bytes that a pass over the stored table takes, without the cache.
	MemoryToRead(pass Pass, threads int) int64
	// LayOut returns the table's contents, to be read from a file or built.
	LayOut(cache *Cache) Contents
}

// Pass is some work that reads every value of a table, also those that its file leaves out. Its text says what it is doing.
type Pass string

// The passes: Census, a game's Finder, Verify of all values, and Compare.
const (
	Counting  Pass = "counting"
	Searching Pass = "searching"
	Verifying Pass = "verifying"
	Comparing Pass = "converting"
)

// Contents is the values of a table. It is safe for concurrent use once it is read from a file or built.
type Contents interface {
	Blocks() int
	ReadFrom(file *File)
	// Supports returns the tables from which it works out what its file does not say.
	Supports() []Spec
	// Build solves the table. It leaves the output to be committed.
	Build(ctx context.Context, b Build) error
	// Census counts the positions with White and with Black to move, or with swap set, those of the mirrored table.
	Census(ctx context.Context, w Work, swap bool) ([2]table.Side, error)
	// Verify checks about sample values, or all if that is 0, against the values of their moves.
	// A value that fails is a *table.MismatchError. Progress is as in a Build, and need not be told of a sample.
	Verify(ctx context.Context, w Work, sample int, progress func(done float64)) (checked uint64, err error)
	// Compare checks every value against the same table in format 1. A value that differs is a *table.MismatchError.
	Compare(ctx context.Context, w Work, old Contents) error
}

// Work is what any work on a whole table takes.
type Work struct {
	// Find returns the contents of another table, or ErrMissing. It must be safe for concurrent use.
	Find    func(Spec) (Contents, error)
	Threads int
}

// Build is what solving a table takes.
type Build struct {
	Work
	// Output receives the blocks. A chess table can do without, if it fits the cache.
	Output *Writer
	// Progress is told, from any thread, about what share of the work is done.
	Progress func(done float64)
	// IsReadNext is set if all of the table is about to be read, so that it is worth keeping in the cache.
	IsReadNext bool
}

// Named is a table as someone named it. In the placing phase of Morris each
// side to move is stored apart, so a name may stand for two parts.
type Named struct {
	Name  string
	Board string // empty in a game that has only one
	Parts []Part
}

// Part is a stored table that a name stands for.
type Part struct {
	Spec
	// Swapped is set if the name gives White the men that Black has in the stored table.
	Swapped bool
}

// LackError is why a position cannot be looked up.
type LackError struct {
	// Tables starts with the position's table. Any others are wanted along with it.
	Tables []Spec
	// Refusal is nil if the table is missing and may yet be built. Otherwise table.IsRefusal holds for it.
	Refusal error
	// Within, if above 0, is the longest estimated build that the tables are worth.
	Within time.Duration
	// Task is set if the table is there, and what lacks is some long work on it.
	Task *Task
}

// Task is work that a source needs done, and that is too long to start without a budget. It stores nothing.
type Task struct {
	Name string // such as "castling in KRRvKRB"
	Time time.Duration
	Do   func(context.Context) error
}

func (l *LackError) Error() string {
	if l.Refusal != nil {
		return l.Refusal.Error()
	}
	return l.Tables[0].String() + " is not stored"
}

// Closure returns the targets and all that they need, however indirectly, each after those that it needs.
func Closure(targets ...Spec) (all []Spec) {
	seen := map[Spec]bool{}
	var visit func(specs []Spec)
	visit = func(specs []Spec) {
		for _, spec := range specs {
			if !seen[spec] {
				seen[spec] = true
				visit(spec.Needs())
				all = append(all, spec)
			}
		}
	}
	visit(targets)
	return all
}
