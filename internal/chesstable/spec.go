package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Spec names a table. Its material is canonical.
type Spec struct {
	Material
	Metric kernel.Metric
}

// SpecOf returns the table that holds a material.
func SpecOf(m Material, metric kernel.Metric) Spec { return Spec{m.canonical(), metric} }

// String returns such a name as "KQvKR", "KRvK on 26x26" or "KQvKR (50-move rule)".
func (s Spec) String() string { return s.Request().String() }

// ID implements store.Spec.
func (s Spec) ID() table.ID {
	rules := [...]string{kernel.DTM: "chess", kernel.DTZ: "chess with the 50-move rule"}[s.Metric]
	return table.ID{Game: "chess", Rules: rules, Board: s.Size.String(), Name: s.Material.String(), Metric: s.Metric.String()}
}

// Request implements store.Spec.
func (s Spec) Request() table.Request {
	r := table.Request{Name: s.Material.String(), Fifty: s.Metric == kernel.DTZ}
	if s.Size != chess.Standard() {
		r.Board = s.Size.String()
	}
	return r
}

// CheckReach implements store.Spec.
func (s Spec) CheckReach() error {
	const smallBoard = 64
	// Five men on more squares could have more words in a set than the kernel counts, and would take over 100 GB.
	const largeBoard = 225
	men, squares := s.Men(), s.Size.Files*s.Size.Ranks
	if men > kernel.MaxMen || men == kernel.MaxMen && squares > smallBoard || men == kernel.MaxMen-1 && squares > largeBoard {
		return &table.ReachError{Table: s.String(), Men: men, MaxMen: kernel.MaxMen, MaxSquares: [2]int{smallBoard, largeBoard}}
	}
	return nil
}

// Needs implements store.Spec.
func (s Spec) Needs() (needs []store.Spec) {
	for _, material := range s.successors() {
		needs = append(needs, Spec{material, s.Metric})
	}
	return needs
}

// LayOut implements store.Spec.
func (s Spec) LayOut(cache *store.Cache) store.Contents { return newTable(s, cache) }

// WithCompanion adds to a table of distance to zeroing that of distance to mate, since the 50-move rule asks both.
func (s Spec) WithCompanion() []store.Spec {
	if s.Metric == kernel.DTZ {
		return []store.Spec{s, s.companion()}
	}
	return []store.Spec{s}
}

func (s Spec) companion() Spec { return Spec{s.Material, kernel.DTM} }
