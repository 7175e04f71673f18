package table

import (
	"math"

	"github.com/verdict-solver/verdict/outcome"
)

// Search says which positions of a table are wanted. They must meet all of it.
type Search struct {
	// Zugzwang wants the placements in which neither side would like to move. Each comes with a side to move that loses.
	Zugzwang bool
	// OnlyMove wants the wins that just one move keeps, and Underpromotion those that an under-promotion keeps, and that get nowhere without one.
	OnlyMove, Underpromotion bool
	// Result is for the side to move. Unknown stands for any.
	Result outcome.Result
	// LeastPlies and MostPlies bound the distance. Whoever is given the positions may raise the first meanwhile.
	LeastPlies, MostPlies int
	// NeedsDistance is set if those are asked for, which leaves out the draws.
	NeedsDistance bool
	// SkipsTurn says of White and of Black whether its positions to move are left out.
	SkipsTurn [2]bool
}

// SearchError reports a search that makes no sense in its table.
type SearchError struct{ Cause error }

func (e *SearchError) Error() string { return e.Cause.Error() }

// AnyPlies is more than any distance.
const AnyPlies = math.MaxInt32

// Wants reports whether a result may be among those wanted.
func (s *Search) Wants(r outcome.Result) bool {
	return (s.Result == outcome.Unknown || s.Result == r) && (r != outcome.Draw || !s.NeedsDistance)
}

// Admits reports whether a value is wanted.
func (s *Search) Admits(v outcome.Value) bool {
	plies, _ := v.Plies()
	return s.Wants(v.Result()) && s.LeastPlies <= plies && plies <= s.MostPlies
}

// TellsTurnsApart reports whether it may want only one of the two positions of a placement that is lost for whoever moves.
func (s *Search) TellsTurnsApart() bool { return s.NeedsDistance || s.SkipsTurn != [2]bool{} }

// Hit is what a table says of a position that a search has found.
type Hit struct {
	// Value counts to zeroing in a table for the 50-move rule.
	Value outcome.Value
	// OtherResult is set in a zugzwang: the result for the other side, if that had the move.
	OtherResult outcome.Result
}
