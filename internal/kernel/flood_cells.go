package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// cellFlood is the Flood for any field. It always goes in layers, and skips the cells in which nothing has changed.
//
// A block is the run of cells within which the defender's moves stay, or one row if it has no piece.
type cellFlood struct {
	s       *Sweeper
	open    [2]Set
	lost    Set        // until the end, all the defender's that were open
	trail   *cellTrail // may be nil
	covered [2]int     // the words of each need that are known to be won

	field             *Field
	frontier, reached Set
	inner             int // the axes within a block
	blockCells        int
	inFrontier        []bool // by cell
	isReached         []bool
	isChanged         []bool // by block: the defender has lost an escape since it last looked
	hasFrontier       []bool
}

func (s *Sweeper) startCellFlood(start Flooding) *cellFlood {
	fl, f := &s.cellFlood, start.Field
	axes := len(f.Pieces)
	attackers, _ := f.axesOf(chess.Black)
	fl.s = s
	fl.open = [2]Set{start.Open[chess.White], start.Spare[2]}
	fl.lost = start.Open[chess.Black]
	copy(fl.open[chess.Black], fl.lost)
	fl.covered = [2]int{}
	fl.trail = nil
	if start.NewPage != nil {
		fl.trail = &cellTrail{field: f, newPage: start.NewPage}
	}
	fl.field = f
	fl.frontier = start.Spare[0]
	fl.reached = start.Spare[1]
	clear(fl.frontier)
	clear(fl.reached)
	fl.inner = max(axes-attackers, min(axes, 1))
	fl.blockCells = s.Index[fl.inner].Cells
	blocks := s.placements(axes - fl.inner)
	fl.inFrontier = flags(fl.inFrontier, s.Index[axes].Cells, false)
	fl.isReached = flags(fl.isReached, s.Index[axes].Cells, false)
	fl.isChanged = flags(fl.isChanged, blocks, true)
	fl.hasFrontier = flags(fl.hasFrontier, blocks, false)
	return fl
}

func (fl *cellFlood) End() Trail {
	fl.lost.AndNot(fl.open[chess.Black])
	if fl.trail == nil {
		return nil
	}
	return fl.trail
}

// Covers goes on from the word at which the last call stopped, since what is won stays won.
func (fl *cellFlood) Covers(need [2]Set) bool {
	for mover, set := range need {
		for word := &fl.covered[mover]; *word < len(set); *word++ {
			if set[*word]&fl.open[mover][*word] != 0 {
				return false
			}
		}
	}
	return true
}

func (fl *cellFlood) Win(positions Set) {
	s := fl.s
	fl.trail.begin(true)
	s.each(fl.field, len(fl.isChanged), func(s *Sweeper, block int) {
		first := fl.firstCell(s, block)
		cells := s.allCells(fl.blockCells)
		cells.Decide(positions[first*s.Words:], fl.open[chess.White][first*s.Words:])
		fl.trail.add(chess.White, first, cells, positions)
		fl.isChanged[block] = fl.isChanged[block] || len(cells.List) > 0
	})
}

func (fl *cellFlood) Pass() bool {
	s := fl.s
	fl.trail.begin(false)
	if slices.Contains(fl.hasFrontier, true) {
		attackers, _ := fl.field.axesOf(chess.Black)
		for axis := range attackers {
			s.each(fl.field, s.placements(len(fl.field.Pieces)-1), func(s *Sweeper, n int) {
				s.reachRow(fl.field, axis, n, fl.reached, fl.frontier, fl.isReached, fl.inFrontier)
			})
		}
	}
	s.each(fl.field, len(fl.isChanged), fl.passBlock)
	return slices.Contains(fl.hasFrontier, true)
}

func (fl *cellFlood) firstCell(s *Sweeper, block int) (cell int) {
	strides := s.Index[len(fl.field.Pieces)].strides
	for _, stride := range slices.Backward(strides[:len(strides)-fl.inner]) {
		cell += stride * (block % s.Spots)
		block /= s.Spots
	}
	return cell
}

func (fl *cellFlood) passBlock(s *Sweeper, block int) {
	first := fl.firstCell(s, block)
	reached := fl.reached[first*s.Words:]
	frontier := fl.frontier[first*s.Words:]
	isReached := fl.isReached[first:][:fl.blockCells]
	if fl.hasFrontier[block] {
		inFrontier := fl.inFrontier[first:][:fl.blockCells]
		for from, to := range runs(s.flaggedCells(&s.listed, inFrontier)) {
			s.stepKing(chess.White, reached[from:to], frontier[from:to])
			clear(frontier[from:to])
		}
		for cell, flag := range inFrontier {
			isReached[cell] = one(isReached[cell])|one(flag) != 0
		}
		clear(inFrontier)
	}
	won := s.flaggedCells(&s.listed, isReached)
	clear(isReached)
	won.Decide(reached, fl.open[chess.White][first*s.Words:])
	fl.trail.add(chess.White, first, won, fl.reached)
	for from, to := range runs(won) {
		clear(reached[from:to])
	}
	fl.hasFrontier[block] = (fl.isChanged[block] || len(won.List) > 0) && fl.trap(s, block, won)
	fl.isChanged[block] = false
}

// trap moves a block's open positions that have no escape to the frontier, and reports whether there are any.
func (fl *cellFlood) trap(s *Sweeper, block int, changed bitvec.Cells) bool {
	first := fl.firstCell(s, block)
	holding := fl.open[chess.White][first*s.Words:]
	escapes := fl.frontier[first*s.Words:]
	attackers, axes := fl.field.axesOf(chess.Black)
	if fl.isChanged[block] || attackers < axes {
		changed = s.allCells(fl.blockCells)
	}
	for from, to := range runs(changed) {
		s.stepKing(chess.Black, escapes[from:to], holding[from:to])
	}
	for axis := attackers; axis < axes; axis++ {
		rows := s.placements(fl.inner - 1)
		for n := block * rows; n < (block+1)*rows; n++ {
			s.stepRow(fl.field, axis, n, fl.frontier, fl.open[chess.White], noSide)
		}
	}
	changed.Trap(escapes, fl.open[chess.Black][first*s.Words:])
	fl.trail.add(chess.Black, first, changed, fl.frontier)
	for _, cell := range changed.List {
		fl.inFrontier[first+int(cell)] = true
	}
	return len(changed.List) > 0
}
