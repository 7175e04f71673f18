package morristable

import (
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Spec names a table. That is one sector of the placing phase, or two of the
// moving phase that lead to each other, of which the larger mover's names it.
type Spec struct{ first Sector }

// SpecOf returns the table that holds a valid sector.
func SpecOf(s Sector) Spec {
	if !s.isPlacing() && s.Mover.Board < s.Other.Board {
		s = s.afterQuiet()
	}
	return Spec{s}
}

// Sectors returns the table's one or two sectors.
func (s Spec) Sectors() []Sector {
	if s.first.isPlacing() || s.first.Mover == s.first.Other {
		return []Sector{s.first}
	}
	return []Sector{s.first, s.first.afterQuiet()}
}

// name returns such text as "6v4", or "6+2v5+2w" for a placing sector with White to move.
func (s Spec) name() string {
	mover, other := s.first.Mover, s.first.Other
	if !s.first.isPlacing() {
		return fmt.Sprintf("%dv%d", mover.Board, other.Board)
	}
	return fmt.Sprintf("%d+%dv%d+%dw", mover.Board, mover.Hand, other.Board, other.Hand)
}

// Prefix starts the name of every Morris table.
const Prefix = "morris:"

// String returns such a name as "morris:6v4".
func (s Spec) String() string { return Prefix + s.name() }

// ID implements store.Spec.
func (s Spec) ID() table.ID {
	return table.ID{Game: "morris", Rules: "nine men with flying", Board: "standard", Name: s.name(), Metric: "plies"}
}

// Request implements store.Spec. The empty board's table needs all the others.
func (s Spec) Request() table.Request {
	if s.first == Start() {
		return table.Request{Name: Prefix + "all", WholeGame: "Morris"}
	}
	return table.Request{Name: s.String()}
}

// CheckReach implements store.Spec. Every Morris table is within reach.
func (Spec) CheckReach() error { return nil }

// LayOut implements store.Spec.
func (s Spec) LayOut(cache *store.Cache) store.Contents { return newTable(s, cache) }

// Needs returns the other tables that one move leads to.
func (s Spec) Needs() []store.Spec {
	var next []store.Spec
	for _, sector := range s.Sectors() {
		if sector.isPlacing() {
			next = append(next, SpecOf(sector.afterQuiet()))
		}
		if after := sector.afterCapture(); sector.canCapture() && after.IsValid() && !slices.Contains(next, store.Spec(SpecOf(after))) {
			next = append(next, SpecOf(after))
		}
	}
	return next
}
