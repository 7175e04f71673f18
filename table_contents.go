package verdict

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// FindQuery says which positions of a table are wanted, as the flags of `verdict tables find` do. They must meet all of it.
type FindQuery struct {
	// Zugzwangs wants the mutual ones: each side's result is worse if it has the move. Each comes with a side to move that loses.
	// Where both would, it comes once, unless a turn or a distance is asked for.
	Zugzwangs bool
	// OnlyMove wants the wins that just one move keeps.
	OnlyMove bool
	// Underpromotion wants the positions that a promotion to less than the strongest piece wins, and in which the winner
	// gets nowhere without one: it can force no mate, and no capture or other pawn's move that keeps the win.
	Underpromotion bool
	// Longest keeps, of each table's positions that meet the rest, those of the greatest distance. They are wins, unless the rest wants losses.
	Longest bool
	// Result is for the side to move. The zero Result is any.
	Result outcome.Result
	// MinPlies and MaxPlies, where they are not nil, bound the distance, and so leave out the draws.
	MinPlies, MaxPlies *int
	// Turn is the side to move, or empty for either.
	Turn Side
	// At has men with their places. In chess that is a FEN's letter and a square, a file or a rank: "Ke1", "pa", "P7". In Morris it is such as "Wd6" or "Ba1".
	At []string
}

func (q FindQuery) inner() catalog.Query {
	return catalog.Query{
		Zugzwangs: q.Zugzwangs, OnlyMove: q.OnlyMove, Underpromotion: q.Underpromotion, Longest: q.Longest,
		Result: q.Result, MinPlies: q.MinPlies, MaxPlies: q.MaxPlies, Turn: game.Side(q.Turn), At: q.At,
	}
}

// Found is a position of a table. Its JSON is that of `verdict tables find`.
type Found struct {
	// Table is the name, as in [TableStats].
	Table    string
	Position Position
	// Worth has the distance to mate, or from a table for the 50-move rule, that to zeroing.
	Worth
	// OtherResult is set in a zugzwang: the result for the other side if that had the move, a draw or a loss.
	OtherResult outcome.Result
}

func foundOf(f catalog.Found) Found {
	return Found{f.Table, positionOf(f.Position), Worth(f.Worth), f.OtherResult}
}

// MarshalJSON writes "table", "game", "position", "turn", the worth, and in a zugzwang "other_result".
func (f Found) MarshalJSON() ([]byte, error) {
	if f.Position == nil {
		return json.Marshal(nil)
	}
	return json.Marshal(report.NewFoundJSON(catalog.Found{Table: f.Table, Position: f.Position.inner(), Worth: solve.Worth(f.Worth), OtherResult: f.OtherResult}))
}

// UnmarshalJSON reads what MarshalJSON writes.
func (f *Found) UnmarshalJSON(data []byte) error {
	var shaped *report.FoundJSON
	if err := json.Unmarshal(data, &shaped); err != nil || shaped == nil {
		return err
	}
	read, err := shaped.Found()
	*f = foundOf(read)
	return err
}

// Find yields the positions of a set's tables that meet a query, as it reads them, after building a table if need be. Of each set of
// mirror images it yields one, always in the same order. Where both sides have the same men, exchanging the colours is a mirror too.
// The positions have no castling or en passant right, and a clock of 0. An error is the last thing that it yields.
// A search must fit the limit on memory, but work that is started beside it, as from the loop, has the whole limit too.
func (t *Tables) Find(ctx context.Context, set TableSet, q FindQuery) iter.Seq2[Found, error] {
	return func(yield func(Found, error) bool) {
		for found, err := range catalog.Find(ctx, t.supplier, catalog.Set(set), q.inner()) {
			if !yield(foundOf(found), err) {
				return
			}
		}
	}
}

// TableStats counts every legal placement of a table's men, without castling or en passant rights, not reduced
// by symmetry, and with like men unordered. Its JSON is that of `verdict tables stats`.
type TableStats struct {
	// Name is as in [Table], but has the colours as they were asked for.
	Name string `json:"table"`
	Game Game   `json:"game"`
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
		all, err := catalog.Admit(ctx, t.supplier, store.Counting, catalog.Set(set))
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
	return TableStats{named.Name, Game(named.Parts[0].ID().Game), cmp.Or(named.Board, "-"), named.Parts[0].ID().Metric, statsOf(sides[0]), statsOf(sides[1])}, nil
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
