package table

import (
	"github.com/verdict-solver/verdict/outcome"
)

// Counts is a number of positions by result.
type Counts struct {
	Win  uint64 `json:"win"`
	Draw uint64 `json:"draw"`
	Loss uint64 `json:"loss"`
}

// Add counts positions with a result.
func (c *Counts) Add(r outcome.Result, positions uint64) {
	switch r {
	case outcome.Win:
		c.Win += positions
	case outcome.Loss:
		c.Loss += positions
	default:
		c.Draw += positions
	}
}

// Merge adds other counts.
func (c *Counts) Merge(other Counts) {
	c.Win += other.Win
	c.Draw += other.Draw
	c.Loss += other.Loss
}

// Total returns the number of positions.
func (c Counts) Total() uint64 { return c.Win + c.Draw + c.Loss }

// Side describes a table's positions with one side to move.
type Side struct {
	Counts
	Depths          []Counts // by plies; without draws
	LongestPosition string   // a win of the greatest depth
	// DoubleMills counts the Morris positions in which the side has a double mill.
	DoubleMills *Counts
	// DoubleMillLoss is one of those that is lost, if there is one.
	DoubleMillLoss string
}

// AddValue counts positions with a value.
func (s *Side) AddValue(v outcome.Value, positions uint64) {
	s.Add(v.Result(), positions)
	if plies, ok := v.Plies(); ok && positions > 0 {
		s.Depths = append(s.Depths, make([]Counts, max(0, plies+1-len(s.Depths)))...)
		s.Depths[plies].Add(v.Result(), positions)
	}
}

// LongestWin returns the plies of the longest win, or 0 if there is none.
func (s *Side) LongestWin() int {
	for plies := len(s.Depths) - 1; plies > 0; plies-- {
		if s.Depths[plies].Win > 0 {
			return plies
		}
	}
	return 0
}
