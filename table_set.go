package verdict

import (
	"errors"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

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

func tablesOf(specs []store.Spec) (tables []Table) {
	for _, spec := range specs {
		tables = append(tables, tableOf(spec))
	}
	return tables
}

// String returns such text as "KQvKR on 10x8 (50-move rule)".
func (t Table) String() string { return table.Request(t).String() }

// Set returns the set of this table alone.
func (t Table) Set() TableSet {
	set := TableSet{Names: []string{t.Name}, Fifty: t.Fifty}
	if t.Board != "" {
		size, _ := chess.ParseSize(t.Board) // a wrong one is refused when the set is used
		set.Boards = []chess.Size{size}
	}
	return set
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

func (set TableSet) validate() error {
	switch {
	case set.All == (len(set.Names) > 0 || set.Men != 0):
		return errors.New("a set of tables has Names or Men, or else is All")
	case set.Men != 0 && (set.Men < adapter.MinChessMen || set.Men > adapter.MaxChessMen):
		return fmt.Errorf("tables have %d to %d men, not %d", adapter.MinChessMen, adapter.MaxChessMen, set.Men)
	default:
		return nil
	}
}

// named returns the set's tables, name by name and then size by size.
func (set TableSet) named(folder store.Folder) (all []store.Named, err error) {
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
func (set TableSet) stored(folder store.Folder, unfinishedToo bool) (all []store.Named, err error) {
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

// specs returns the set's stored parts. It fails if one is out of reach.
func (set TableSet) specs(folder store.Folder) ([]store.Spec, error) {
	named, err := set.named(folder)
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

// targets is specs for a build, which under the 50-move rule makes both kinds of table.
func (set TableSet) targets(folder store.Folder) ([]store.Spec, error) {
	plain := set
	plain.Fifty = set.Fifty && set.All
	specs, err := plain.specs(folder)
	if err != nil || plain.Fifty == set.Fifty {
		return specs, err
	}
	ruled, err := set.specs(folder)
	return append(specs, ruled...), err
}
