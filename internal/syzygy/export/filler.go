package export

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// filler is one thread's part in a pass. As the kernel does, it takes the attacker for White, and so may have to mirror the ranks.
type filler struct {
	*grid
	*alphabet
	findings
	shape    *kernel.Shape
	attacker chess.Color
	half     kernel.Half
	source   *chesstable.Cells
	table    kernel.Exits
	zeroings *kernel.Zeroings

	// order lists the grid's pieces as the table has them. In any other order, a large table's blocks would be read many times over.
	order []int
	// slots has the grid's slot for each position of a cell. wanted leaves out those that are the images of others.
	slots  [][64]slot
	wanted []uint64

	placement  kernel.Placement
	squares    format.Squares // of the grid's pieces
	leadNumber int            // of the pawns' place, or -1 before the first
	lead       []byte         // the grid's letters for that place
	cells      [8]int         // by symmetry
	open       []uint64       // the positions of the cell that have no letter yet
	depths     kernel.CellDepths
}

func newFiller(g *grid, source *chesstable.Cells, attacker chess.Color, h kernel.Half, letters *alphabet) *filler {
	shape := kernel.Standard().Corner()
	if len(g.pawns) > 0 {
		shape = kernel.Standard().Whole()
	}
	f := &filler{
		grid: g, alphabet: letters, shape: shape, attacker: attacker, half: h, source: source, table: source.In(shape), zeroings: kernel.NewZeroings(shape, source.In),
		slots: make([][64]slot, shape.Words), wanted: make([]uint64, shape.Words), open: make([]uint64, shape.Words),
		leadNumber: -1, depths: kernel.CellDepths{Words: make([]kernel.WordDepths, shape.Words)},
	}
	for a, anchor := range shape.Anchors {
		for sq := range format.Square(64) {
			var kings [2]format.Square
			kings[attacker] = f.mirrored(format.Square(anchor))
			kings[attacker.Other()] = f.mirrored(sq)
			f.slots[a][sq] = g.slots[kings[chess.White]][kings[chess.Black]]
			if sq/8 <= sq%8 || !slices.Contains(shape.Diagonal, kernel.Anchor(a)) {
				f.wanted[a] |= 1 << sq
			}
		}
	}
	for i := range g.pieces {
		f.order = append(f.order, i)
	}
	slices.SortStableFunc(f.order, func(i, j int) int {
		a, b := g.pieces[i], g.pieces[j]
		return cmp.Or(cmp.Compare(a.Color()^attacker, b.Color()^attacker), cmp.Compare(b.Role(), a.Role()))
	})
	return f
}

// innermost returns the piece that changes from one cell to the next, or 0 if there is none.
func (f *filler) innermost() format.Man {
	if len(f.order) == 0 {
		return 0
	}
	return f.pieces[f.order[len(f.order)-1]]
}

func (f *filler) mirrored(sq format.Square) format.Square { return sq ^ 56*format.Square(f.attacker) }

func (f *filler) asAttacked(man format.Man, sq format.Square) kernel.Man {
	return kernel.Man{Piece: man.Role().Of(man.Color() ^ f.attacker), At: kernel.Spot(f.mirrored(sq))}
}

// enter starts on the slice with some place of the pawns, unless the filler is there already. Each piece stands on a square of its own.
func (f *filler) enter(lead int) {
	if lead == f.leadNumber {
		return
	}
	f.source.Forget()
	f.leadNumber = lead
	f.lead = f.grid.letters[lead*f.leadStride:][:f.leadStride]
	f.placement = kernel.Placement{}
	for i, piece := range f.order {
		f.placement = f.placement.With(f.asAttacked(f.pieces[piece], format.Square(i)))
	}
	for i, pawn := range f.pawns {
		f.placement = f.placement.With(f.asAttacked(pawn, f.leads[lead].At(i)))
	}
}

// warmUp has a table without pawns derive the half, if its file leaves that out. The grid takes no memory until it is written, so the two do not add up.
func (f *filler) warmUp() error {
	if len(f.pawns) > 0 {
		return nil
	}
	f.enter(0)
	return f.table.Read(&f.depths, &f.placement, f.half)
}

// put sets the i-th piece on a spot, and visits every cell that has it there.
func (f *filler) put(i int, at kernel.Spot) error {
	f.placement.List[i].At = at
	f.squares = f.squares.With(f.order[i], f.mirrored(format.Square(at)))
	return f.placeFrom(i + 1)
}

// placeFrom visits every cell that has the pieces before the i-th where they are. Like pieces stand in falling order.
func (f *filler) placeFrom(i int) error {
	if i == len(f.pieces) {
		return f.fillCell()
	}
	end := kernel.Spot(64)
	if men := f.placement.Men(); i > 0 && men[i].Piece == men[i-1].Piece {
		end = men[i-1].At
	}
	for at := range end {
		if err := f.put(i, at); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler) fillCell() error {
	if !f.placement.IsValid() {
		return nil
	}
	f.depths.Bits = 0
	if err := f.table.Read(&f.depths, &f.placement, f.half); err != nil {
		return err
	}
	if f.half == kernel.Wins && f.depths.Bits == 0 {
		return nil
	}
	f.shape.FillLegal(f.open, &f.placement, f.half)
	f.cells = f.cellsOf(f.squares)
	if f.half == kernel.Wins {
		return f.fillWins()
	}
	return f.fillLosses()
}

func (f *filler) fillWins() error {
	for i := range f.open {
		f.open[i] &= f.wanted[i] & f.depths.Nonzero(i)
	}
	if f.mayZero() {
		if err := f.zeroings.TryCaptures(&f.placement, f.half); err != nil {
			return err
		}
		f.writeZeroing(anything, cursedByCapture)
	}
	if len(f.pawns) > 0 && f.mayZero() {
		if err := f.zeroings.TryPawns(&f.placement); err != nil {
			return err
		}
		f.writeZeroing(wonByPush, cursedByPush)
	}
	for i, won := range f.open {
		f.writeCounted(i, won, format.Win, format.CursedWin)
	}
	return nil
}

// mayZero reports whether some open win may start with a zeroing move: one that takes a single ply, or a cursed one.
func (f *filler) mayZero() bool {
	for i, won := range f.open {
		if won != 0 && won&(^f.depths.Above(i, 1)|f.depths.Above(i, f.half.Limit())) != 0 {
			return true
		}
	}
	return false
}

// writeZeroing settles the open wins that the moves which were last tried keep.
func (f *filler) writeZeroing(inTime, cursed byte) {
	for i, won := range f.open {
		best := won & f.zeroings.Best[i]
		spoiled := won & f.zeroings.Cursed[i]
		if spoiled != 0 {
			spoiled &= f.depths.Above(i, f.half.Limit())
		}
		f.write(i, best, inTime)
		f.write(i, spoiled, cursed)
		f.findings.letters[inTime] = f.findings.letters[inTime] || best != 0
		f.findings.letters[cursed] = f.findings.letters[cursed] || spoiled != 0
		f.open[i] &^= best | spoiled
	}
}

func (f *filler) fillLosses() error {
	var held uint64
	for i, legal := range f.open {
		lost := legal & f.wanted[i] & f.depths.Nonzero(i)
		f.writeCounted(i, lost, format.Loss, format.BlessedLoss)
		f.open[i] &= f.wanted[i] &^ lost
		held |= f.open[i]
	}
	if held == 0 {
		return nil
	}
	if err := f.zeroings.TryCaptures(&f.placement, f.half); err != nil {
		return err
	}
	for i, open := range f.open {
		f.write(i, open&f.zeroings.Best[i], drawnByCapture)
		f.write(i, open&^f.zeroings.Best[i], drawn)
	}
	return nil
}

func (f *filler) writeCounted(word int, positions uint64, inTime, cursed format.Result) {
	for positions != 0 {
		depth, alike := f.depths.Words[word].Next(positions, f.depths.Bits)
		positions &^= alike
		plies, r := int(depth)-int(f.half), inTime
		if plies > chess.ClockLimit {
			r = cursed
			f.isCursed = true
		}
		letter, isWhole := f.letter(worth{r, plies})
		f.isCut = f.isCut || !isWhole
		f.atLimit[f.attacker] = f.atLimit[f.attacker] || plies == chess.ClockLimit
		f.findings.letters[letter] = true
		f.write(word, alike, letter)
	}
}

func (f *filler) write(word int, positions uint64, letter byte) {
	if positions == 0 {
		return
	}
	lead, slots, cells := f.lead, &f.slots[word], &f.cells
	for ; positions != 0; positions &= positions - 1 {
		at := slots[bits.TrailingZeros64(positions)&63]
		lead[cells[at.sym()]+at.start()] = letter
	}
}
