// Package catalog finds the tables of any game by the names that people give them, and searches them for special positions.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Set chooses some tables. Its fields are those of verdict.TableSet, and are described there.
type Set struct {
	Names  []string
	Men    int
	All    bool
	Boards []chess.Size
	Fifty  bool
	Rules  chess.Rules
}

func (set Set) validate() error {
	switch {
	case set.All == (len(set.Names) > 0 || set.Men != 0):
		return errors.New("a set of tables has Names or Men, or else is All")
	case set.Men != 0 && (set.Men < adapter.MinChessMen || set.Men > adapter.MaxChessMen):
		return fmt.Errorf("tables have %d to %d men, not %d", adapter.MinChessMen, adapter.MaxChessMen, set.Men)
	default:
		return nil
	}
}

// Named returns the set's tables, name by name and then size by size.
func (set Set) Named(folder store.Folder) (all []store.Named, err error) {
	if err := set.validate(); err != nil {
		return nil, err
	}
	if set.All {
		return set.stored(folder, false)
	}
	names := slices.Clone(set.Names)
	if set.Men != 0 {
		names = append(names, adapter.ChessEndings(set.Men, set.Rules)...)
	}
	if len(set.Boards) == 0 {
		set.Boards = []chess.Size{chess.Standard()}
	}
	for _, name := range names {
		for _, size := range set.Boards {
			named, err := adapter.Tables(table.Request{Name: name, Board: size.String(), Fifty: set.Fifty}, set.Rules)
			if err != nil {
				return nil, err
			}
			all = append(all, named...)
		}
	}
	return all, nil
}

// stored returns the tables that have a file, of the set's boards and metric if it has any.
func (set Set) stored(folder store.Folder, unfinishedToo bool) (all []store.Named, err error) {
	entries, err := folder.List()
	seen := map[table.ID]bool{}
	for _, e := range entries {
		named, isKnown := adapter.NamedOf(e.ID)
		if !isKnown || seen[e.ID] || e.Unfinished && !unfinishedToo {
			continue
		}
		seen[e.ID] = true
		isItsBoard := func(size chess.Size) bool { return size.String() == e.ID.Board }
		if (len(set.Boards) == 0 || slices.ContainsFunc(set.Boards, isItsBoard)) && (!set.Fifty || named.Parts[0].Request().Fifty) {
			all = append(all, named)
		}
	}
	return all, err
}

// Specs returns the set's stored parts. It fails if one is out of reach.
func (set Set) Specs(folder store.Folder) ([]store.Spec, error) {
	named, err := set.Named(folder)
	if err != nil {
		return nil, err
	}
	specs := partsOf(named)
	for _, spec := range specs {
		if err := spec.CheckReach(); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

func partsOf(all []store.Named) (specs []store.Spec) {
	for _, named := range all {
		for _, part := range named.Parts {
			specs = append(specs, part.Spec)
		}
	}
	return specs
}

// Targets is Specs for a build, which under the 50-move rule makes both kinds of table.
func (set Set) Targets(folder store.Folder) ([]store.Spec, error) {
	plain := set
	plain.Fifty = set.Fifty && set.All
	specs, err := plain.Specs(folder)
	if err != nil || plain.Fifty == set.Fifty {
		return specs, err
	}
	ruled, err := set.Specs(folder)
	return append(specs, ruled...), err
}

// Files is Specs for a removal: All also takes in the tables whose builds have not ended.
func (set Set) Files(folder store.Folder) ([]store.Spec, error) {
	if !set.All || set.validate() != nil {
		return set.Specs(folder)
	}
	withUnfinished, err := set.stored(folder, true)
	return partsOf(withUnfinished), err
}

// Build makes those of a set that are missing or damaged, with all that they need.
func Build(ctx context.Context, supplier *supply.Supplier, set Set) error {
	targets, err := set.Targets(supplier.Shelf.Folder)
	if err != nil {
		return err
	}
	if err := supplier.Recheck(ctx, targets); err != nil {
		return err
	}
	return supplier.Complete(ctx, targets...)
}

// Admit returns a set's tables, unless a pass over them would not fit the memory.
func Admit(ctx context.Context, supplier *supply.Supplier, pass store.Pass, set Set) ([]store.Named, error) {
	all, err := set.Named(supplier.Shelf.Folder)
	if err != nil {
		return nil, err
	}
	return all, supplier.Admit(ctx, pass, partsOf(all))
}
