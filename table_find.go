package verdict

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/wire"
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

// Validate says what no position of any table could meet, or returns nil. What At means depends on the table, so Find checks that.
func (q FindQuery) Validate() error {
	_, err := q.search()
	return err
}

func (q FindQuery) search() (s table.Search, err error) {
	s = table.Search{
		Zugzwang: q.Zugzwangs, OnlyMove: q.OnlyMove, Underpromotion: q.Underpromotion, Result: q.Result,
		LeastPlies: *cmp.Or(q.MinPlies, new(0)), MostPlies: *cmp.Or(q.MaxPlies, new(table.AnyPlies)), SkipsTurn: [2]bool{q.Turn == Black, q.Turn == White},
		NeedsDistance: q.MinPlies != nil || q.MaxPlies != nil || q.Longest,
	}
	wantsWins := q.OnlyMove || q.Underpromotion
	switch {
	case q.Zugzwangs:
		s.Result = cmp.Or(s.Result, outcome.Loss)
	case wantsWins || q.Longest:
		s.Result = cmp.Or(s.Result, outcome.Win)
	}
	switch {
	case q.Zugzwangs && wantsWins:
		return s, errors.New("only moves and under-promotions are sought in wins, and a zugzwang is none")
	case q.Zugzwangs && s.Result != outcome.Loss:
		return s, errors.New("a zugzwang comes with the side to move that loses, so it is no win and no draw")
	case wantsWins && s.Result != outcome.Win:
		return s, errors.New("only moves and under-promotions are sought in wins")
	case s.NeedsDistance && s.Result == outcome.Draw:
		return s, errors.New("a draw has no distance")
	case s.LeastPlies < 0 || s.LeastPlies > s.MostPlies:
		return s, fmt.Errorf("no distance is from %d to %d plies", s.LeastPlies, s.MostPlies)
	default:
		return s, ReadOptions{Turn: q.Turn}.Validate()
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

type foundJSON struct {
	Table string `json:"table"`
	wire.Position
	wire.Worth
	OtherResult outcome.Result `json:"other_result,omitempty"`
}

// MarshalJSON writes "table", "game", "position", "turn", the worth, and in a zugzwang "other_result".
func (f Found) MarshalJSON() ([]byte, error) {
	if f.Position == nil {
		return json.Marshal(nil)
	}
	return json.Marshal(foundJSON{f.Table, wire.NewPosition(game.Of(f.Position)), wire.NewWorth(f.Value, f.Zeroing, game.IsKnown(f.Zeroing)), f.OtherResult})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (f *Found) UnmarshalJSON(data []byte) error {
	var shaped *foundJSON
	if err := json.Unmarshal(data, &shaped); err != nil || shaped == nil {
		return err
	}
	p, _, err := ParsePosition(shaped.Position.Position)
	worth, errWorth := worthFrom(shaped.Worth, false)
	*f = Found{shaped.Table, p, worth, shaped.OtherResult}
	return cmp.Or(err, errWorth)
}

// errEnough ends a search whose caller wants no more.
var errEnough = errors.New("no more positions are wanted")

// Find yields the positions of a set's tables that meet a query, as it reads them, after building a table if need be. Of each set of
// mirror images it yields one, always in the same order. Where both sides have the same men, exchanging the colours is a mirror too.
// The positions have no castling or en passant right, and a clock of 0. An error is the last thing that it yields.
func (t *Tables) Find(ctx context.Context, set TableSet, q FindQuery) iter.Seq2[Found, error] {
	return func(yield func(Found, error) bool) {
		all, err := set.named(t.folder())
		for i := 0; i < len(all) && err == nil; i++ {
			err = t.findIn(ctx, all[i], q, set.Rules, func(found Found) error {
				if !yield(found, nil) {
					return errEnough
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(Found{}, err)
		}
	}
}

func (t *Tables) findIn(ctx context.Context, named store.Named, q FindQuery, rules chess.Rules, give func(Found) error) error {
	search, err := q.search()
	if err != nil {
		return err
	}
	run := func(give func(Found) error) error {
		for _, part := range named.Parts {
			finder, err := adapter.Named(part.ID().Game).Finder(part, &search, q.At, rules)
			if err != nil {
				return &table.SearchError{Cause: err}
			}
			if err := t.findInPart(ctx, named.Name, part, finder, give); err != nil {
				return err
			}
		}
		return nil
	}
	if q.Longest {
		return giveLongest(&search, run, give)
	}
	return run(give)
}

// findInPart starts anew after it has met a damaged table, and then passes over what it has given.
func (t *Tables) findInPart(ctx context.Context, name string, part store.Part, finder game.Finder, give func(Found) error) error {
	given, fifty := 0, part.Request().Fifty
	return t.supplier.Read(ctx, part.Spec, func(contents store.Contents, work store.Work) error {
		met := 0
		return finder(ctx, contents, work, func(p game.Position, hit table.Hit) error {
			met++
			if met <= given {
				return nil
			}
			given++
			found := Found{name, public(p), Worth{Value: hit.Value}, hit.OtherResult}
			if fifty {
				found.Worth = Worth{Value: outcome.Of(hit.Value.Result()), Zeroing: hit.Value}
			}
			return give(found)
		})
	})
}

// giveLongest runs a search that holds back the longest positions so far. If those are too many, it runs it again for them.
func giveLongest(search *table.Search, run func(func(Found) error) error, give func(Found) error) error {
	const mostHeld = 2000
	var held []Found
	longest := -1
	err := run(func(found Found) error {
		plies, _ := cmp.Or(found.Zeroing, found.Value).Plies()
		if plies > longest {
			longest = plies
			held = held[:0]
		}
		held = append(held, found)
		search.LeastPlies = longest
		if len(held) > mostHeld {
			search.LeastPlies++
		}
		return nil
	})
	if err == nil && len(held) > mostHeld {
		search.LeastPlies = longest
		return run(give)
	}
	for i := 0; i < len(held) && err == nil; i++ {
		err = give(held[i])
	}
	return err
}
