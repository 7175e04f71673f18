package chesstable

import (
	"fmt"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// undecided stands for any block in which every depth is 0, and leftOut for any whose depths must be derived.
var undecided, leftOut format.Block

var coders = sync.Pool{New: func() any { return new(format.Coder) }}

// ready returns a block that need not be read from the file, or else nil.
func (c *chain) ready(index int) *format.Block {
	b, file := c.slots[index].Get(), c.table.file
	switch {
	case b != nil || file == nil:
		return b
	case file.IsEmpty(c.firstBlock + index):
		return &undecided
	case file.IsLeftOut(c.firstBlock + index):
		return &leftOut
	default:
		return nil
	}
}

// read reads a block from the file, in the space of buffer if that has room.
func (c *chain) read(at address, buffer *[]byte) (coded *format.Coded, err error) {
	file, index := c.table.file, c.firstBlock+c.blockIndex(at)
	if file == nil {
		return nil, fmt.Errorf("%s has no file, and does not fit the cache", c.table.spec)
	}
	*buffer, err = file.Read(index, *buffer)
	if err != nil {
		return nil, err
	}
	coded, ok := format.Parse(*buffer, c.cellsIn(at), c.Words)
	if !ok {
		return nil, file.Damaged("block %d has the wrong size", index)
	}
	return coded, nil
}

// block returns a block as planes.
func (c *chain) block(at address) (*format.Block, error) {
	index := c.blockIndex(at)
	if b := c.ready(index); b != nil {
		return b, nil
	}
	coder := coders.Get().(*format.Coder)
	defer coders.Put(coder)
	coded, err := c.read(at, &coder.Bytes)
	if err != nil {
		return nil, err
	}
	b := coder.Decode(coded)
	c.slots[index].Put(c.table.cache, b, b.Bytes())
	return b, nil
}

// holds reports whether a placement's block has its depths.
func (c *chain) holds(b *format.Block, p *kernel.Placement, h kernel.Half) bool {
	return b != &leftOut && (!b.IsPartial || c.followsPromotion(p, h))
}

// depthFinder finds the depth of one position of a chain, unless that is left out.
type depthFinder func(c *chain, p *kernel.Placement, h kernel.Half, kings [2]kernel.Spot) (d kernel.Depth, isFound bool, err error)

// storedDepth is the depthFinder that derives nothing.
func (c *chain) storedDepth(p *kernel.Placement, h kernel.Half, kings [2]kernel.Spot) (d kernel.Depth, isFound bool, err error) {
	sym := c.orientation(p, kings[chess.White])
	at, first := c.locate(p, sym, h)
	index := c.blockIndex(at)
	word, bit := placeInCell(c.Shape, sym, kings)
	if b := c.ready(index); b != nil {
		return b.Depth(first+word, bit), c.holds(b, p, h), nil
	}
	coded := c.coded[index].Get()
	if coded == nil {
		coded, err = c.read(at, new([]byte))
		if err != nil {
			return 0, false, err
		}
		c.coded[index].Put(c.table.cache, coded, coded.Bytes())
	}
	return coded.Depth(first+word, bit), !coded.IsPartial || c.followsPromotion(p, h), nil
}

// placeInCell returns where a cell has the image of some kings.
func placeInCell(shape *kernel.Shape, sym kernel.Symmetry, kings [2]kernel.Spot) (word int, bit uint64) {
	image := shape.Image[sym]
	word, bit = shape.Place(image[kings[chess.Black]])
	return int(shape.AnchorAt[image[kings[chess.White]]])*shape.LaneWords + word, bit
}
