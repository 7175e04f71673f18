package game

import (
	"cmp"
	"context"
	"errors"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Source says what it knows of valid positions. It never builds a table: it names the one that it lacks.
type Source interface {
	// Know answers for the side to move, with or without the 50-move rule.
	// To know nothing is no error.
	Know(ctx context.Context, p Position, fifty bool) (Answer, error)
}

// Sources is a game's sources, which are safe for concurrent use. Each list is in the order of asking.
type Sources struct {
	// LookUps are quick enough to be asked about every move and every reply.
	LookUps []Source
	// Searches work for their answers. They are asked only about a position that the look-ups leave open.
	Searches []Source
	// Prover is asked last. It may be nil.
	Prover Prover
	// Files is the source, among the look-ups, of the answers whose origin is Syzygy. It may be nil.
	Files Files
}

// Stock is what a game's sources draw on.
type Stock struct {
	Shelf *store.Shelf
	Pool  *machine.Pool
	// Syzygy is the folders that the user has named for such files.
	Syzygy []string
	Warn   func(table.Warning)
}

// Files is tables in another program's format. They have results and distances to zeroing, but none to mate.
type Files interface {
	// Count adds the distance to zeroing, if it is there, to an answer that they have given without the 50-move rule. It takes far longer than the result.
	Count(p Position, a *Answer)
	// MostMen returns the men of the largest table, or 0.
	MostMen() int
	Close() error
}

// TablesOf returns the tables that hold a position, with or without the 50-move rule. A game may have none.
func TablesOf(p Position, fifty bool) []store.Spec {
	if tabled, ok := p.(interface{ Tables(fifty bool) []store.Spec }); ok {
		return tabled.Tables(fifty)
	}
	return nil
}

// IsCrowded reports whether a position has too many men for any table, as then has every position before it.
func IsCrowded(p Position) bool { return p.Game().MostTableMen > 0 && p.Men() > p.Game().MostTableMen }

// Bounds is what is proved of a position's value: it is no worse than Worst, and
// no better than Best. An unknown bound limits nothing, so the zero Bounds says nothing.
type Bounds struct {
	Worst, Best outcome.Value
	// Zeroing counts to the next capture, pawn move or mate. It may be known where the value is, under the 50-move rule or from Syzygy.
	Zeroing outcome.Value
	// Rounded is set if a count to zeroing may be one ply short.
	Rounded bool
}

// Exactly returns the bounds of a known value.
func Exactly(v outcome.Value) Bounds { return Bounds{Worst: v, Best: v} }

// Value returns the value on which the bounds agree, or else an unknown one.
func (b Bounds) Value() outcome.Value {
	if b.Worst != b.Best {
		return outcome.Value{}
	}
	return b.Worst
}

// Range returns the results that the bounds allow.
func (b Bounds) Range() outcome.Range {
	return outcome.Range{Worst: cmp.Or(b.Worst.Result(), outcome.Loss), Best: cmp.Or(b.Best.Result(), outcome.Win)}
}

// Within returns the bounds that are left if the result is in a range. If one result is
// left and its length is open, they are exact: the value is that result, with no length.
func (b Bounds) Within(r outcome.Range) Bounds {
	if b.IsExact() {
		return b
	}
	r = r.Intersect(b.Range())
	if r.Result() != outcome.Unknown {
		return Exactly(outcome.Of(r.Result()))
	}
	if r.Worst == outcome.Draw {
		b.Worst = outcome.Of(outcome.Draw)
	}
	if r.Best == outcome.Draw {
		b.Best = outcome.Of(outcome.Draw)
	}
	return b
}

// IsExact reports whether the value is known.
func (b Bounds) IsExact() bool { return b.Value().Result() != outcome.Unknown }

// meet returns what two proofs about one position show together.
func (b Bounds) meet(other Bounds) Bounds {
	if IsKnown(other.Worst) && (!IsKnown(b.Worst) || other.Worst.Compare(b.Worst) > 0) {
		b.Worst = other.Worst
	}
	if IsKnown(other.Best) && (!IsKnown(b.Best) || other.Best.Compare(b.Best) < 0) {
		b.Best = other.Best
	}
	if !IsKnown(b.Zeroing) {
		b.Zeroing = other.Zeroing
		b.Rounded = other.Rounded
	}
	return b
}

// IsKnown reports whether a value has a result.
func IsKnown(v outcome.Value) bool { return v.Result() != outcome.Unknown }

// Answer is what some sources know of a position.
type Answer struct {
	Bounds
	// CursedZeroing counts to zeroing, past the clock's limit, in a game that only the 50-move rule draws. It may be unknown.
	CursedZeroing outcome.Value
	// Origin is the kind of source that made the bounds exact.
	Origin Origin
	// Lack, if not nil, is a table with which more would be known.
	Lack *store.LackError
	// Spare, if not nil, is a table that would only add a distance to what Syzygy has said.
	Spare *store.LackError
	// Sequel is set if a search was needed.
	Sequel Sequel
}

// Origin is a kind of source.
type Origin string

// The origins, under the names of the public API. An answer that names none is from a search: to see that a game is over is the shortest of those.
const (
	Searched Origin = "search"
	Stored   Origin = "table"
	Syzygy   Origin = "syzygy"
	Proved   Origin = "proof"
)

// IsTable reports whether the origin is a table, of Verdict's or of Syzygy's.
func (o Origin) IsTable() bool { return o == Stored || o == Syzygy }

// LacksLength reports whether Syzygy has given a win or a loss, and no other source its length.
func (a *Answer) LacksLength() bool {
	_, hasLength := a.Value().Plies()
	return a.Origin == Syzygy && a.IsExact() && !hasLength && a.Value().Result() != outcome.Draw
}

// Lengthen takes over the length that a search has found for the same result, if it has found one.
func (a *Answer) Lengthen(searched Answer) {
	if _, hasLength := searched.Value().Plies(); hasLength && searched.Value().Result() == a.Value().Result() {
		a.Worst, a.Best = searched.Value(), searched.Value()
		a.Sequel = searched.Sequel
	}
}

// Sequel carries a search of a position on to its moves. It serves one thread.
type Sequel interface {
	// Know answers about the position that a move leads to.
	Know(ctx context.Context, m Move, after Position, fifty bool) (Answer, error)
}

// Add joins another answer about the same position to this one.
func (a *Answer) Add(more Answer) {
	if !a.IsExact() {
		a.Origin = more.Origin
	}
	a.Bounds = a.meet(more.Bounds)
	a.CursedZeroing = cmp.Or(a.CursedZeroing, more.CursedZeroing)
	a.Lack = cmp.Or(a.Lack, more.Lack)
	if a.Origin == Syzygy && a.IsExact() {
		a.Spare = cmp.Or(a.Spare, a.Lack)
		a.Lack = nil
	}
	if more.Sequel != nil {
		a.Sequel = more.Sequel
	}
}

// Ask adds to an answer what some sources know, and stops at the first that makes it exact.
func (a *Answer) Ask(ctx context.Context, p Position, fifty bool, sources ...Source) error {
	for i := 0; i < len(sources) && !a.IsExact(); i++ {
		more, err := sources[i].Know(ctx, p, fifty)
		if err != nil {
			return err
		}
		a.Add(more)
	}
	return nil
}

// FromTable returns the answer that a look-up in a table gives. A *store.LackError is no error.
func FromTable(value outcome.Value, err error) (Answer, error) {
	if err == nil {
		return Answer{Bounds: Exactly(value), Origin: Stored}, nil
	}
	if lack, ok := errors.AsType[*store.LackError](err); ok {
		return Answer{Lack: lack}, nil
	}
	return Answer{}, err
}

// Over is the source that knows a game which has ended: the side to move has no move, or the clock has run out.
type Over struct{}

// Know implements Source.
func (Over) Know(_ context.Context, p Position, fifty bool) (Answer, error) {
	var a Answer
	ending := p.Ending()
	switch {
	case ending == Lost:
		a.Bounds = Exactly(outcome.LossIn(0))
	case ending == Stalemate, fifty && p.Clock() >= ClockLimit:
		a.Bounds = Exactly(outcome.Of(outcome.Draw))
	}
	if fifty {
		a.Zeroing = a.Value()
	}
	return a, nil
}
