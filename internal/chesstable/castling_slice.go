package chesstable

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// castlingSlice is the depths of a slice with a right to castle. One king is at
// home, so a cell needs a single word of each plane, with a bit for each square of the other.
type castlingSlice struct {
	index  kernel.Axes
	held   kernel.HeldKing
	planes [2][][]uint64 // by half, bit and cell
}

func (s *castlingSlice) bytes() int {
	return 8 * s.index.Cells * (len(s.planes[kernel.Wins]) + len(s.planes[kernel.Losses]))
}

// StartPass implements kernel.Recorder.
func (s *castlingSlice) StartPass(deepest kernel.Depth) error {
	for h := range s.planes {
		if len(s.planes[h]) < bits.Len(uint(deepest)) {
			s.planes[h] = append(s.planes[h], make([]uint64, s.index.Cells))
		}
	}
	return nil
}

// Record implements kernel.Recorder.
func (s *castlingSlice) Record(_ int, h kernel.Half, d kernel.Depth, firstCell int, cells bitvec.Cells, positions []uint64) {
	for _, cell := range cells.List {
		squares := s.freeKingSquares(positions[int(cell)*cells.Words:][:cells.Words])
		for j, plane := range s.planes[h] {
			if d>>j&1 != 0 {
				plane[firstCell+int(cell)] |= squares
			}
		}
	}
}

// freeKingSquares returns where the king that is not held stands in the positions of a cell.
func (s *castlingSlice) freeKingSquares(cell []uint64) (squares uint64) {
	home := s.held.Home
	if s.held.Color == chess.White {
		return cell[home]
	}
	for anchor, lane := range cell {
		squares |= lane >> home & 1 << anchor
	}
	return squares
}

func (s *castlingSlice) depth(pieces *kernel.Placement, kings [2]kernel.Spot, h kernel.Half) (d kernel.Depth) {
	cell := s.index.CellOf(pieces)
	for j, plane := range s.planes[h] {
		d |= kernel.Depth(plane[cell]>>kings[s.held.Color.Other()]&1) << j
	}
	return d
}

// read is the reverse of Record, for one cell.
func (s *castlingSlice) read(into *kernel.CellDepths, pieces *kernel.Placement, h kernel.Half) {
	cell, home := s.index.CellOf(pieces), s.held.Home
	into.Widen(len(s.planes[h]))
	for j, plane := range s.planes[h] {
		if s.held.Color == chess.White {
			into.Words[home].Depth[j] = plane[cell]
			continue
		}
		for anchor := range into.Words {
			into.Words[anchor].Depth[j] = plane[cell] >> anchor & 1 << home
		}
	}
}

// castlingSolver solves slices with a right to castle, each when a move first leads to it.
type castlingSolver struct {
	reading
	table  *Table // that of the position which was asked about
	kept   func(castlingKey) *castlingSlice
	solved map[castlingKey]*castlingSlice
}

func (c *castlingSolver) slice(key castlingKey) (*castlingSlice, error) {
	if known := cmp.Or(c.solved[key], c.kept(key)); known != nil {
		return known, nil
	}
	held, _ := heldKing(&key.fixed)
	g := kernel.GeometryOf(chess.Standard(), key.rules)
	s := c.newSolver(c.table, kernel.Config{Shape: g.Whole(), Pieces: key.axes()}, func(tables *reader) kernel.Exits {
		if held.Color == chess.White {
			tables.keepAnchors(g.AroundHome(held.Home))
		}
		return castlingExits{c, tables}
	})
	defer s.release()
	solved := &castlingSlice{index: s.kernel.Axes, held: held}
	if err := s.kernel.Solve(c.ctx, key.fixed, solved); err != nil {
		return nil, err
	}
	c.solved[key] = solved
	return solved, nil
}

// hasAttacker reports whether the attacker has more than its king.
func hasAttacker(p *kernel.Placement) bool {
	return slices.ContainsFunc(p.Men(), func(m kernel.Man) bool { return m.Piece.Color() == chess.White })
}

// heldKing returns a king that may castle, if there is one.
func heldKing(p *kernel.Placement) (king kernel.HeldKing, ok bool) {
	for _, m := range p.Men() {
		if m.Right != kernel.NoRight {
			return m.HeldKing(), true
		}
	}
	return king, false
}

// castlingExits leads to other such slices while a right is left, and then to the tables.
type castlingExits struct {
	solver *castlingSolver
	tables *reader
}

// Read implements kernel.Exits.
func (x castlingExits) Read(into *kernel.CellDepths, p *kernel.Placement, h kernel.Half) error {
	if _, hasRight := heldKing(p); !hasRight || !hasAttacker(p) {
		return x.tables.Read(into, p, h)
	}
	key, pieces := splitCastling(p, x.solver.metric, x.tables.Rules)
	solved, err := x.solver.slice(key)
	if err != nil {
		return err
	}
	solved.read(into, &pieces, h)
	return nil
}
