package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// Query says which positions of a table are wanted. Its fields are described at verdict.FindQuery.
type Query struct {
	Zugzwangs, OnlyMove, Underpromotion, Longest bool
	Result                                       outcome.Result
	MinPlies, MaxPlies                           *int
	Turn                                         game.Side
	At                                           []string
}

// Validate says what no position of any table could meet, or returns nil.
func (q Query) Validate() error {
	_, err := q.search()
	return err
}

func (q Query) search() (s table.Search, err error) {
	s = table.Search{
		Zugzwang: q.Zugzwangs, OnlyMove: q.OnlyMove, Underpromotion: q.Underpromotion, Result: q.Result,
		LeastPlies: *cmp.Or(q.MinPlies, new(0)), MostPlies: *cmp.Or(q.MaxPlies, new(table.AnyPlies)), SkipsTurn: [2]bool{q.Turn == game.Black, q.Turn == game.White},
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
		return s, q.Turn.Validate()
	}
}

// Found is a position of a table. See verdict.Found.
type Found struct {
	Table    string
	Position game.Position
	solve.Worth
	OtherResult outcome.Result
}

// errEnough ends a search whose caller wants no more.
var errEnough = errors.New("no more positions are wanted")

// Find yields the positions of a set's tables that meet a query, after building a table if need be. An error is the last thing that it yields.
func Find(ctx context.Context, supplier *supply.Supplier, set Set, q Query) iter.Seq2[Found, error] {
	return func(yield func(Found, error) bool) {
		all, err := Admit(ctx, supplier, store.Searching, set)
		for i := 0; i < len(all) && err == nil; i++ {
			err = findIn(ctx, supplier, all[i], q, set.Rules, func(found Found) error {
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

func findIn(ctx context.Context, supplier *supply.Supplier, named store.Named, q Query, rules chess.Rules, give func(Found) error) error {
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
			if err := findInPart(ctx, supplier, named.Name, part, finder, give); err != nil {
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
func findInPart(ctx context.Context, supplier *supply.Supplier, name string, part store.Part, finder game.Finder, give func(Found) error) error {
	given, fifty := 0, part.Request().Fifty
	return supplier.Read(ctx, store.Searching, part.Spec, func(contents store.Contents, work store.Work) error {
		met := 0
		return finder(ctx, contents, work, func(p game.Position, hit table.Hit) error {
			met++
			if met <= given {
				return nil
			}
			given++
			found := Found{name, p, solve.Worth{Value: hit.Value}, hit.OtherResult}
			if fifty {
				found.Worth = solve.Worth{Value: outcome.Of(hit.Value.Result()), Zeroing: hit.Value}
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
