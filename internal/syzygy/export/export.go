// Package export writes tables of distance to zeroing as Syzygy's files.
//
// It takes one part of a table and one side to move at a time. It fills a grid with those positions, tries some
// layouts on samples of it, and has package pairs compress the grid in the order of the best.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/syzygy/pairs"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Destination says where files go.
type Destination struct {
	Folder string
	// Force replaces the files that are there.
	Force bool
}

// Tables writes the files of some tables of distance to zeroing, and of all that those lead to, since no reader can do without them.
// It builds the tables that it lacks. A file that is there is kept, and if it is seen to be damaged, that is an error at the end.
func Tables(ctx context.Context, supplier *supply.Supplier, targets []store.Spec, to Destination) error {
	for _, spec := range targets {
		if _, err := materialOf(spec); err != nil {
			return err
		}
	}
	var chores []supply.Chore
	var damages []error
	for _, spec := range store.Closure(targets...) {
		m, _ := materialOf(spec) // those that a table leads to have its board and its pieces
		var wanted []syzygy.File
		for _, kind := range [...]format.Kind{format.WDL, format.DTZ} {
			file := syzygy.File{Path: filepath.Join(to.Folder, m.String()+kind.Extension()), Material: m, Kind: kind}
			if to.isFree(file) {
				wanted = append(wanted, file)
			} else if err := file.Glance(ctx); err != nil {
				damages = append(damages, &table.KeptError{Damage: err})
			}
		}
		if len(wanted) > 0 {
			chores = append(chores, to.choreOf(spec, wanted))
		}
	}
	if err := to.prepare(len(chores) > 0); err != nil {
		return err
	}
	if err := supplier.Attend(ctx, chores); err != nil {
		return err
	}
	return cmp.Or(ctx.Err(), errors.Join(damages...))
}

// materialOf returns the men of a table, unless the format cannot hold it.
func materialOf(spec store.Spec) (format.Material, error) {
	own, isChess := spec.(chesstable.Spec)
	m, isOrdinary := format.ParseMaterial(spec.ID().Name)
	var reason string
	switch {
	case !isChess:
		reason = "only chess"
	case own.Size != chess.Standard():
		reason = "only the 8x8 board"
	case !isOrdinary:
		reason = "only kings, queens, rooks, bishops, knights, and pawns that promote to those"
	default:
		return m, nil
	}
	name := spec.Request()
	name.Fifty = false
	return 0, fmt.Errorf("%s cannot be exported: Syzygy's format has %s", name, reason)
}

// choreOf returns the work that writes one or both of a table's files.
func (to Destination) choreOf(spec store.Spec, files []syzygy.File) supply.Chore {
	m := files[0].Material
	do := func(ctx context.Context, contents store.Contents, work store.Work, progress func(float64)) error {
		e := newExporter(m, contents.(*chesstable.Table), work, to.Folder, progress)
		defer e.release()
		writers, err := e.draftFiles(ctx)
		if errors.Is(err, errUncounted) {
			err = &table.OldError{Table: spec.Request()}
		}
		for i := 0; err == nil && i < len(files); i++ {
			err = to.write(ctx, files[i], writers[files[i].Kind])
		}
		if err != nil {
			return fmt.Errorf("exporting %s: %w", m, err)
		}
		return nil
	}
	return supply.Chore{Table: spec, Do: do, Estimate: func(threads int) table.Cost { return estimate(m, spec.Estimate(threads), threads) }}
}

// estimate returns the cost of an export, given that of the table's build. To derive the half that its file leaves out takes as much memory as that.
func estimate(m format.Material, build table.Cost, threads int) table.Cost {
	perPosition := 35 * time.Nanosecond
	if len(m.Men()) == kernel.MaxMen {
		perPosition = 100 * time.Nanosecond
	}
	var positions int64
	for part := range m.Parts() {
		positions += int64(len(moversOf(m)) * newGrid(m, part).size())
	}
	size := int64(newGrid(m, 0).size())
	own := int64(gridsOf(m))*size + pairs.Memory(size, threads)
	cost := table.Cost{CPU: time.Duration(positions) * perPosition, Memory: own + build.Memory}
	// Without pawns the table's own half is derived before its one grid takes up room, and those of five men need far less.
	if !m.HasPawns() && len(m.Men()) == kernel.MaxMen {
		cost.Memory = max(own+size/12, build.Memory)
	}
	return cost
}
