package verdict

import (
	"cmp"
	"context"
	"iter"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// TableStats counts every legal placement of a table's men, without castling or en passant rights, not reduced
// by symmetry, and with like men unordered. Its JSON is that of `verdict tables stats`.
type TableStats struct {
	// Name is as in [Table], but has the colours as they were asked for.
	Name string `json:"table"`
	// Board is "-" in a game that has only one.
	Board string `json:"board"`
	// Metric is as in [TableFile].
	Metric string `json:"metric"`
	// White and Black are the positions with that side to move.
	White SideStats `json:"white"`
	Black SideStats `json:"black"`
}

// Counts is a number of positions by result, for the side to move.
type Counts struct {
	Win  uint64 `json:"win"`
	Draw uint64 `json:"draw"`
	Loss uint64 `json:"loss"`
}

// Total returns the number of positions.
func (c Counts) Total() uint64 { return table.Counts(c).Total() }

// SideStats counts a table's positions with one side to move.
type SideStats struct {
	Counts
	// LongestWin is in plies, from LongestPosition. Both are nil if the side wins nowhere.
	LongestWin      *int    `json:"longest_win"`
	LongestPosition *string `json:"longest_position"`
	// Depths has each distance that occurs, the shortest first.
	Depths []Depth `json:"depths"`
	// DoubleMills counts the Morris positions in which the side has one, and DoubleMillLoss is one of those that is lost, if any is.
	DoubleMills    *Counts `json:"double_mills,omitempty"`
	DoubleMillLoss string  `json:"double_mill_loss,omitempty"`
}

// Depth counts the wins and the losses of one distance.
type Depth struct {
	Plies int    `json:"plies"`
	Win   uint64 `json:"win"`
	Loss  uint64 `json:"loss"`
}

// Stats yields the counts of each table of a set, after building it if need be. An error is the last thing that it yields.
func (t *Tables) Stats(ctx context.Context, set TableSet) iter.Seq2[TableStats, error] {
	return func(yield func(TableStats, error) bool) {
		all, err := catalog.Set(set).Named(t.folder())
		if err != nil {
			yield(TableStats{}, err)
			return
		}
		for _, named := range all {
			stats, err := t.count(ctx, named, set.Rules)
			if !yield(stats, err) || err != nil {
				return
			}
		}
	}
}

func (t *Tables) count(ctx context.Context, named store.Named, rules chess.Rules) (TableStats, error) {
	sides, err := t.supplier.Census(ctx, named)
	if err != nil {
		return TableStats{}, err
	}
	for i, side := range sides {
		if longest, _, err := adapter.Parse(side.LongestPosition); err == nil {
			sides[i].LongestPosition = adapter.InLettersOf(rules, longest).String()
		}
	}
	return TableStats{named.Name, cmp.Or(named.Board, "-"), named.Parts[0].ID().Metric, statsOf(sides[0]), statsOf(sides[1])}, nil
}

func statsOf(side table.Side) SideStats {
	s := SideStats{Counts: Counts(side.Counts), Depths: []Depth{}, DoubleMills: (*Counts)(side.DoubleMills), DoubleMillLoss: side.DoubleMillLoss}
	if plies := side.LongestWin(); plies > 0 {
		s.LongestWin = &plies
		s.LongestPosition = &side.LongestPosition
	}
	for plies, counts := range side.Depths {
		if counts.Total() > 0 {
			s.Depths = append(s.Depths, Depth{plies, counts.Win, counts.Loss})
		}
	}
	return s
}
