package plan

import (
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/store"
)

// Named is a table as someone named it.
type Named struct {
	Table
	Name  string
	Board string
	// Swapped is set if the name gives White the men that Black has in the stored table.
	Swapped bool
}

// Parse returns the tables that a name stands for. The size and metric apply to chess.
func Parse(name string, size chess.Size, metric chesstable.Metric) ([]Named, error) {
	material, err := chesstable.ParseMaterial(name, size)
	if err != nil {
		return nil, err
	}
	if material.Men() == 2 {
		return nil, errors.New("KvK needs no table: bare kings draw")
	}
	spec := chesstable.SpecOf(material, metric)
	return []Named{{Chess{spec}, material.String(), size.String(), spec.Material != material}}, nil
}

// FromLabel returns the table that a file's name stands for, if this release knows it.
func FromLabel(label store.Label) (Table, bool) {
	size, err := chess.ParseSize(label.Board)
	if err != nil {
		size = chess.Standard() // for another game
	}
	for _, metric := range []chesstable.Metric{chesstable.ToMate, chesstable.ToZeroing} {
		named, err := Parse(label.Name, size, metric)
		if err != nil || len(named) != 1 || named[0].CheckReach() != nil {
			continue
		}
		known := named[0].Label()
		if known.Rules = label.Rules; known == label {
			return named[0].Table, true
		}
	}
	return nil, false
}
