package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel/bitvec"
)

// Flood is retrograde analysis without depths: it finds the attacker's wins in a field, a pass at a time.
// What it has decided after any pass is true, and more wins may be given to it between passes.
//
// A block is the run of cells within which the defender's moves stay, or one row if it has no piece.
type Flood struct {
	// Open is the undecided positions, by the side to move. The flood takes out those that the attacker wins.
	Open [2]Set
	// Trail, if not nil, is told the order in which they were decided.
	Trail *Trail

	field             *Field
	frontier, reached Set
	inner             int // the axes within a block
	blockCells        int
	inFrontier        []bool // by cell
	isReached         []bool
	isChanged         []bool // by block: the defender has lost an escape since it last looked
	hasFrontier       []bool
}

// Start readies a flood. The defender's open positions will be lost once they have no move into one of the attacker's
// open ones, so the caller must leave out stalemates and those with an exit that holds. The spare sets must be empty.
func (fl *Flood) Start(s *Sweeper, f *Field, open, spare [2]Set) {
	axes := len(f.Pieces)
	attackers, _ := f.axesOf(chess.Black)
	fl.Open = open
	fl.Trail = nil
	fl.field = f
	fl.frontier = spare[0]
	fl.reached = spare[1]
	fl.inner = max(axes-attackers, min(axes, 1))
	fl.blockCells = s.Index[fl.inner].Cells
	blocks := s.placements(axes - fl.inner)
	fl.inFrontier = flags(fl.inFrontier, s.Index[axes].Cells, false)
	fl.isReached = flags(fl.isReached, s.Index[axes].Cells, false)
	fl.isChanged = flags(fl.isChanged, blocks, true)
	fl.hasFrontier = flags(fl.hasFrontier, blocks, false)
}

// Spare returns the sets that Start was given.
func (fl *Flood) Spare() [2]Set { return [2]Set{fl.frontier, fl.reached} }

// Win makes wins of some positions with the attacker to move, and overwrites their set.
func (fl *Flood) Win(s *Sweeper, positions Set) {
	fl.Trail.begin(true)
	s.each(fl.field, len(fl.isChanged), func(s *Sweeper, block int) {
		first := fl.firstCell(s, block)
		cells := s.allCells(fl.blockCells)
		cells.Decide(positions[first*s.Words:], fl.Open[chess.White][first*s.Words:])
		fl.Trail.add(chess.White, first, cells, positions)
		fl.isChanged[block] = fl.isChanged[block] || len(cells.List) > 0
	})
}

// Pass finds the wins with a move into the last pass's losses, and then the new losses. It reports whether there are any.
func (fl *Flood) Pass(s *Sweeper) bool {
	fl.Trail.begin(false)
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

func (fl *Flood) firstCell(s *Sweeper, block int) (cell int) {
	strides := s.Index[len(fl.field.Pieces)].strides
	for _, stride := range slices.Backward(strides[:len(strides)-fl.inner]) {
		cell += stride * (block % s.Spots)
		block /= s.Spots
	}
	return cell
}

func (fl *Flood) passBlock(s *Sweeper, block int) {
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
	won.Decide(reached, fl.Open[chess.White][first*s.Words:])
	fl.Trail.add(chess.White, first, won, fl.reached)
	for from, to := range runs(won) {
		clear(reached[from:to])
	}
	fl.hasFrontier[block] = (fl.isChanged[block] || len(won.List) > 0) && fl.trap(s, block, won)
	fl.isChanged[block] = false
}

// trap moves a block's open positions that have no escape to the frontier, and reports whether there are any.
func (fl *Flood) trap(s *Sweeper, block int, changed bitvec.Cells) bool {
	first := fl.firstCell(s, block)
	holding := fl.Open[chess.White][first*s.Words:]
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
			s.stepRow(fl.field, axis, n, fl.frontier, fl.Open[chess.White], noSide)
		}
	}
	changed.Trap(escapes, fl.Open[chess.Black][first*s.Words:])
	fl.Trail.add(chess.Black, first, changed, fl.frontier)
	for _, cell := range changed.List {
		fl.inFrontier[first+int(cell)] = true
	}
	return len(changed.List) > 0
}
