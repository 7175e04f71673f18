// Package morristable solves Nine Men's Morris by retrograde analysis, and reads
// the results. docs/architecture.md explains the method; these are its words.
//
// A [Sector] is all positions with given numbers of stones, seen from the side
// to move. It is a matrix of bytes. A row fixes the other side's stones, up to
// the board's sixteen symmetries; a column places the mover's on the points left
// free. So the mover's moves stay in a row, and each of the other side's leads
// from one whole row to another. A build needs nothing else.
//
// A file holds only the losses, which are the fewer. A position is won if it has a move to one.
package morristable

import "github.com/verdict-solver/verdict/morris"

// Force is the number of a side's stones.
type Force struct{ Board, Hand int }

func (f Force) total() int { return f.Board + f.Hand }

// Sector is the forces of the side to move and of the other side.
type Sector struct{ Mover, Other Force }

// SectorOf returns the sector that holds a position.
func SectorOf(p morris.Position) Sector {
	mover, other := p.Side(p.Turn()), p.Side(p.Turn().Other())
	return Sector{Force{mover.Board.Count(), mover.Hand}, Force{other.Board.Count(), other.Hand}}
}

// Start returns the sector of the empty board.
func Start() Sector { return SectorOf(morris.Start()) }

// IsValid reports whether both sides have three to nine stones, and the hands fit alternate placing.
func (s Sector) IsValid() bool {
	lead := s.Mover.Hand - s.Other.Hand
	return min(s.Mover.Board, s.Other.Board, s.Other.Hand) >= 0 && (lead == 0 || lead == 1) &&
		min(s.Mover.total(), s.Other.total()) >= morris.MinStones && max(s.Mover.total(), s.Other.total()) <= morris.MaxStones
}

func (s Sector) isPlacing() bool { return s.Mover.Hand > 0 }

// flies holds in a moving sector whose mover may go to any empty point.
func (s Sector) flies() bool { return s.Mover.Board == morris.MinStones }

// reach returns the points that the mover of a moving sector can go to from one, if they are empty, and so those that it can come from.
func (s Sector) reach(point morris.Stones) morris.Stones {
	if s.flies() {
		return morris.AllPoints &^ point
	}
	return point.Neighbors()
}

// afterQuiet returns the sector that a move without a capture leads to.
func (s Sector) afterQuiet() Sector {
	if s.isPlacing() {
		s.Mover = Force{s.Mover.Board + 1, s.Mover.Hand - 1}
	}
	return Sector{s.Other, s.Mover}
}

// canCapture reports whether some move of the sector takes a stone.
func (s Sector) canCapture() bool {
	return s.afterQuiet().Other.Board >= len(morris.Mill{}) && s.Other.Board > 0
}

// afterCapture returns the sector that a capture leads to. It is not valid if the capture ends the game.
func (s Sector) afterCapture() Sector {
	after := s.afterQuiet()
	after.Mover.Board--
	return after
}
