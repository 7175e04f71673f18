package kernel

import "github.com/verdict-solver/verdict/chess"

// Axes numbers the cells of a kernel's slices. Some numbers are not used.
//
// Like pieces share an axis, on which each step is a combination of their squares. So the
// orderings of two rooks are one cell, which lies in two rows: one for the moves of each.
type Axes struct {
	Cells int // one more than the greatest number
	axes  []axis
}

type axis struct {
	piece      chess.Piece
	movement   *movement
	first, men int // its pieces' indexes in a placement
	stride     int
	steps      []combination
	rows       []axisRow
	rowsAt     []uint32 // for each piece of each step: the row along which it moves
	// outer and inner are the cells of every step along the axes before and after it.
	outer, inner []uint32
}

// combination is the spots of some like pieces, from the highest down. Two may be the same.
type combination [MaxMen - 2]Spot

// axisRow is one row of an axis: the steps that one of its pieces passes through while the others stand still.
type axisRow struct {
	others combination // the axis's other pieces
	cells  []uint32    // by that piece's spot
}

// Choose is the binomial coefficient, for k from 1 to 4.
func Choose(n, k int) int {
	switch k {
	case 1:
		return n
	case 2:
		return n * (n - 1) / 2
	case 3:
		return n * (n - 1) * (n - 2) / 6
	default:
		return n * (n - 1) * (n - 2) * (n - 3) / 24
	}
}

// combinations lists those of so many pieces, in the order of their numbers.
func combinations(spots, men int) []combination {
	all := []combination{{}}
	for i := range men {
		var longer []combination
		for _, c := range all {
			highest := Spot(spots - 1)
			if i > 0 {
				highest = c[i-1]
			}
			for c[i] = 0; c[i] <= highest; c[i]++ {
				longer = append(longer, c)
			}
		}
		all = longer
	}
	return all
}

// stepOf returns the number of the combination of some spots, which may be in any order.
func stepOf(c combination, men int) (step int) {
	for i := 1; i < men; i++ {
		for j := i; j > 0 && c[j] > c[j-1]; j-- {
			c[j], c[j-1] = c[j-1], c[j]
		}
	}
	for i, s := range c[:men] {
		step += Choose(int(s)+men-1-i, men-i)
	}
	return step
}

// newAxes takes pieces in which like ones follow each other.
func (g *Geometry) newAxes(pieces []chess.Piece) Axes {
	spots := g.Spots
	x := Axes{Cells: 1}
	for i, piece := range pieces {
		if i == 0 || piece != pieces[i-1] {
			x.axes = append(x.axes, axis{piece: piece, movement: g.movement(piece), first: i})
		}
		x.axes[len(x.axes)-1].men++
	}
	for i := len(x.axes) - 1; i >= 0; i-- {
		a := &x.axes[i]
		a.stride = x.Cells
		a.steps = combinations(spots, a.men)
		a.findRows(spots)
		// With odd strides, the cells of a row fall on different cache sets.
		x.Cells *= len(a.steps) | one(i > 0)
	}
	for i := range x.axes {
		x.axes[i].outer = cellsAlong(x.axes[:i])
		x.axes[i].inner = cellsAlong(x.axes[i+1:])
	}
	return x
}

func (a *axis) findRows(spots int) {
	for _, others := range combinations(spots, a.men-1) {
		row := axisRow{others, make([]uint32, spots)}
		for s := range row.cells {
			others[a.men-1] = Spot(s)
			row.cells[s] = uint32(a.stride * stepOf(others, a.men))
		}
		a.rows = append(a.rows, row)
	}
	a.rowsAt = make([]uint32, 0, len(a.steps)*a.men)
	for _, spots := range a.steps {
		for man := range a.men {
			others := spots
			others[man] = others[a.men-1]
			a.rowsAt = append(a.rowsAt, uint32(stepOf(others, a.men-1)))
		}
	}
}

// cellsAlong returns, in rising order, the cells of every step along some axes.
func cellsAlong(axes []axis) []uint32 {
	cells := []uint32{0}
	for _, a := range axes {
		finer := make([]uint32, 0, len(cells)*len(a.steps))
		for _, cell := range cells {
			for step := range a.steps {
				finer = append(finer, cell+uint32(step*a.stride))
			}
		}
		cells = finer
	}
	return cells
}

// CellOf returns the number of a placement that starts with the pieces, in the order of the axes.
func (x Axes) CellOf(p *Placement) (cell int) {
	for i := range x.axes {
		a := &x.axes[i]
		step := int(p.List[a.first].At)
		if a.men > 1 {
			var c combination
			for j := range a.men {
				c[j] = p.List[a.first+j].At
			}
			step = stepOf(c, a.men)
		}
		cell += a.stride * step
	}
	return cell
}

// place puts the pieces at the start of a placement where a cell has them. The cell's number must be in use.
func (x Axes) place(p *Placement, cell int) {
	for i := range x.axes {
		a := &x.axes[i]
		step := int(uint32(cell) / uint32(a.stride))
		cell -= step * a.stride
		for j := range a.men {
			p.List[a.first+j].At = a.steps[step][j]
		}
	}
}
