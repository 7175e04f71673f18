// Package plan says what to build, in which order and at what cost. It gives
// the tables of every game one face, so that nothing above it tells them apart.
package plan

import (
	"context"

	"github.com/verdict-solver/verdict/internal/census"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Table names a table of any game. Tables are comparable with ==.
type Table interface {
	// String returns the name that people read.
	String() string
	// Arguments returns what names the table to `verdict tables`.
	Arguments() string
	Label() store.Label
	// CheckReach says why no machine can build the table, or returns nil.
	// The methods below it need a table within reach.
	CheckReach() error
	// Needs returns the tables that one move leads to.
	Needs() []Table
	Estimate(threads int) census.Cost
	// LayOut returns the table's contents, to be read from a file or solved.
	LayOut(cache *store.Cache) Contents
}

// Contents is the values of a table. Wherever a method takes needs, they are the contents of the table's Needs.
type Contents interface {
	Blocks() int
	ReadFrom(file *store.File)
	// Build solves the table into a file, and tells progress the share that is done.
	Build(ctx context.Context, needs []Contents, out *store.Writer, threads int, progress func(float64)) error
	// Census counts the positions with White and with Black to move, or with swap set, those of the mirrored table.
	Census(ctx context.Context, threads int, swap bool) ([2]census.Side, error)
	// Check holds about sample values, or all if that is 0, to the values of their moves.
	Check(ctx context.Context, needs []Contents, threads, sample int) (checked uint64, err error)
}
