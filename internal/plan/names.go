package plan

import (
	"errors"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Named is a table as someone named it. In the placing phase of Morris each
// side to move is stored apart, so a name may stand for two parts.
type Named struct {
	Name  string
	Board string
	Parts []Part
}

// Part is a stored table that a name stands for.
type Part struct {
	Table
	// Swapped is set if the name gives White the men that Black has in the stored table.
	Swapped bool
}

// IsChessName reports whether Parse takes a name for that of a chess table.
func IsChessName(name string) bool { return !strings.HasPrefix(strings.ToLower(name), morrisPrefix) }

// Parse returns the tables that a name stands for. The size and metric apply to chess.
func Parse(name string, size chess.Size, metric chesstable.Metric) ([]Named, error) {
	if !IsChessName(name) {
		return parseMorris(strings.TrimPrefix(strings.ToLower(name), morrisPrefix))
	}
	material, err := chesstable.ParseMaterial(name, size)
	if err != nil {
		return nil, err
	}
	if material.Men() == 2 {
		return nil, errors.New("KvK needs no table: bare kings draw")
	}
	spec := chesstable.SpecOf(material, metric)
	return []Named{{material.String(), size.String(), []Part{{Chess{spec}, spec.Material != material}}}}, nil
}

// NameOf returns the name that Parse reads for a label.
func NameOf(label store.Label) string {
	if label.Game == "chess" {
		return label.Name
	}
	return label.Game + ":" + label.Name
}

// FromLabel returns the table that a file's name stands for, if this release knows it.
func FromLabel(label store.Label) (Table, bool) {
	size, err := chess.ParseSize(label.Board)
	if err != nil {
		size = chess.Standard() // for another game
	}
	for _, metric := range []chesstable.Metric{chesstable.ToMate, chesstable.ToZeroing} {
		named, err := Parse(NameOf(label), size, metric)
		if err != nil || len(named) != 1 || named[0].Parts[0].CheckReach() != nil {
			continue
		}
		known := named[0].Parts[0].Label()
		known.Rules = label.Rules
		if known == label {
			return named[0].Parts[0].Table, true
		}
	}
	return nil, false
}
