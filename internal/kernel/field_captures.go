package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// KingTakes adds to a cell the positions from which a side's king steps onto a spot, into the positions of another cell. Some are illegal.
func (s *Sweeper) KingTakes(side chess.Color, at Spot, dst, after Set) {
	if side == chess.Black {
		landed := s.cell(s.scratch, 0)
		bitvec.Meet(landed, after, s.KingOn(side, at), 0)
		s.kings.stepLanes(dst[:s.Words], landed)
		return
	}
	for _, from := range s.kingSteps(at) {
		for word, positions := range s.Lane(after, Anchor(at)) {
			dst[int(from)*s.LaneWords+word] |= positions
		}
	}
}

// PieceTakes adds to a set the positions from which the piece of an axis moves into those of one cell of another. Some are illegal.
// The spots are where the field's pieces stand once it has moved, with the victim still on the same square if that is one of them.
func (s *Sweeper) PieceTakes(f *Field, axis int, spots []Spot, dst, after Set) {
	if s.free == nil {
		s.makeRows()
	}
	at, stride := spots[axis], s.Index[len(spots)].strides[axis]*s.Words
	first := s.PointOf(spots, [2]Spot{}).Word - int(at)*stride
	moves, run := s.movement(f.Pieces[axis]), s.cell(s.scratch, 0)
	for _, from := range moves.leaps[at] {
		dst[first+int(from)*stride:][:s.Words].Or(after)
	}
	for _, ray := range moves.rays[at] {
		passing := after
		for _, from := range ray {
			if f.FixedOn(from) >= 0 || slices.Contains(spots, from) {
				break
			}
			bitvec.Meet(run, passing, s.cell(s.allFree, int(from)), 0)
			dst[first+int(from)*stride:][:s.Words].Or(run)
			passing = run
		}
	}
}

// Vacate takes out of a set the positions with a piece or a king on a spot.
func (s *Sweeper) Vacate(f *Field, set Set, at Spot) {
	empty := s.cell(s.scratch, 0)
	s.fillFree(empty, at)
	for cell := range slices.Chunk(set, s.Words) {
		cell.And(empty)
	}
	pieces := len(f.Pieces)
	for axis, stride := range s.Index[pieces].strides {
		for n := range s.placements(pieces - 1) {
			clear(s.cell(set, s.firstOfRow(pieces, axis, n)+stride*int(at)))
		}
	}
}
