package supply

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Census builds a table if need be, and counts its positions with White and with Black to move.
func (s *Supplier) Census(ctx context.Context, named store.Named) (sides [2]table.Side, err error) {
	for _, part := range named.Parts {
		var found [2]table.Side
		err := s.Read(ctx, store.Counting, part.Spec, func(contents store.Contents, work store.Work) (err error) {
			found, err = contents.Census(ctx, work, part.Swapped)
			return err
		})
		if err != nil {
			return sides, err
		}
		for turn, side := range found {
			if side.Total() > 0 {
				sides[turn] = side
			}
		}
	}
	return sides, nil
}

// Report is what Verify found in a sound table.
type Report struct {
	Values uint64 // how many were held to their moves
	// Lacking is a table without which no value could be checked, or nil.
	Lacking store.Spec
}

// Verify checks every block of a table's file, and then about sample values,
// or all if that is 0, against one ply of the ordinary move generator. It builds nothing.
func (s *Supplier) Verify(ctx context.Context, spec store.Spec, sample int) (report Report, err error) {
	contents, file, err := s.openChecked(ctx, s.Shelf.Folder, spec)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	contents.ReadFrom(file)
	// Damage met from here on is another table's, which then counts as lacking.
	err = s.retry(func() (err error) {
		if _, err := s.plan(ctx, survey{onlyReads: true}, spec.Needs()); err != nil {
			return err
		}
		if sample == 0 {
			report.Values, err = s.verifyAll(ctx, spec, contents)
		} else {
			report.Values, err = contents.Verify(ctx, store.Work{Find: s.Shelf.Find, Threads: s.Pool.Threads}, sample, func(float64) {})
		}
		return err
	})
	if lack, ok := errors.AsType[*store.LackError](err); ok {
		return Report{Lacking: lack.Tables[0]}, nil
	}
	return report, err
}

// verifyAll checks every value of a table, and tells the progress.
func (s *Supplier) verifyAll(ctx context.Context, spec store.Spec, contents store.Contents) (values uint64, err error) {
	const timesTheBuild = 200
	err = s.runPass(ctx, store.Verifying, spec, func(work store.Work) (err error) {
		step := Step{Table: spec, Threads: work.Threads, Cost: table.Cost{CPU: timesTheBuild * spec.Estimate(1).CPU}, verifies: true}
		meter := s.newMeter(Plan{Targets: []store.Spec{spec}, Steps: []Step{step}})
		defer meter.end()
		values, err = contents.Verify(ctx, work, 0, func(done float64) { meter.advance(0, done) })
		return err
	})
	return values, err
}

// Remove deletes a table, after any build of it that is under way. It leaves a foreign file alone.
func (s *Supplier) Remove(ctx context.Context, spec store.Spec) error {
	folder, err := s.writable()
	if err != nil {
		return err
	}
	lock, err := folder.Lock(ctx, spec.ID(), func() { s.Warn(table.Warning{Awaited: spec}) })
	if err != nil {
		return err
	}
	return errors.Join(lock.Remove(), lock.Unlock())
}
