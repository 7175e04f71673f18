package kernel

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// Journal is the Depths of a slice whose planes would not fit the memory. Each pass appends what it has decided
// to a spool on the disk, a page for each tile. Only the list of those pages stays in memory.
type Journal struct {
	spool     *spool.Spool
	words     int // of a cell
	cells     int
	tileCells int
	kept      Halves
	passes    int        // those that it had when it was opened
	drafts    [][2]draft // by thread and half

	mutex sync.Mutex
	pages [2][][]page // by half and tile, from the first pass on
}

// page is some positions of a tile that have one depth.
type page struct {
	at    spool.Ref
	depth Depth
}

// heading starts a page on the spool.
type heading struct {
	Half  Half
	Depth Depth
	Tile  uint32
}

var headingSize = binary.Size(heading{})

// draft is a page that a thread is filling. Its words count from the start of the tile.
type draft struct {
	heading
	points []Point
	packed []byte
	_      [64]byte // keeps threads off each other's cache lines
}

// A tile has the length of one of the kernel's strips, but is lengthened or cut to a size between these.
const leastTileWords, mostTileWords = 1 << 12, 1 << 16

// NewJournal returns a journal on an empty spool.
func (k *Kernel) NewJournal(on *spool.Spool) *Journal {
	j := &Journal{spool: on, words: k.Words, cells: k.Cells, drafts: make([][2]draft, len(k.workers))}
	j.tileCells = min(k.strips.length*ceilDiv(leastTileWords, k.strips.length*k.Words), ceilDiv(mostTileWords, k.Words))
	j.forget()
	return j
}

func (j *Journal) forget() {
	for h := range j.pages {
		j.pages[h] = make([][]page, j.Tiles())
	}
}

// Tiles returns the number of tiles in a half.
func (j *Journal) Tiles() int { return ceilDiv(j.cells, j.tileCells) }

// TileOf returns the number of a cell's tile.
func (j *Journal) TileOf(cell int) int { return cell / j.tileCells }

// FirstOf returns the first cell of a tile.
func (j *Journal) FirstOf(tile int) int { return tile * j.tileCells }

// Clear implements Depths.
func (j *Journal) Clear(kept Halves) error {
	j.kept = kept
	j.forget()
	return j.spool.Cut(spool.Ref{})
}

// Close releases the spool.
func (j *Journal) Close() { j.spool.Close() }

// StartPass implements Recorder. Once a page of one pass is on the spool, so are all of the pass before.
func (j *Journal) StartPass(Depth) error {
	for thread := range j.drafts {
		j.flush(&j.drafts[thread][Wins])
		j.flush(&j.drafts[thread][Losses])
	}
	return j.spool.Err()
}

// Record implements Recorder.
func (j *Journal) Record(thread int, h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64) {
	for rest := cells.List; len(rest) > 0 && j.kept[h]; {
		tile := j.TileOf(firstCell + int(rest[0]))
		count, _ := slices.BinarySearch(rest, uint32(j.FirstOf(tile+1)-firstCell))
		open := &j.drafts[thread][h]
		if next := (heading{h, d, uint32(tile)}); open.heading != next {
			j.flush(open)
			open.heading = next
		}
		open.add(bitvec.Cells{Words: j.words, List: rest[:count]}, positions, (firstCell-j.FirstOf(tile))*j.words)
		rest = rest[count:]
	}
}

// add appends the words of some cells that are not empty, each moved on by so many words.
func (d *draft) add(cells bitvec.Cells, positions []uint64, shift int) {
	count := len(d.points)
	points := slices.Grow(d.points, len(cells.List)*cells.Words)
	points = points[:cap(points)]
	for _, cell := range cells.List {
		first := int(cell) * cells.Words
		for i, word := range positions[first:][:cells.Words] {
			points[count] = Point{shift + first + i, word}
			count += one(word != 0)
		}
	}
	d.points = points[:count]
}

func (j *Journal) flush(d *draft) {
	if len(d.points) == 0 {
		return
	}
	d.packed, _ = binary.Append(d.packed[:0], binary.LittleEndian, d.heading) // a heading has a fixed size
	d.packed = pack(d.packed, d.points)
	d.points = d.points[:0]
	j.list(d.heading, j.spool.Append(d.packed))
}

func (j *Journal) list(h heading, at spool.Ref) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.pages[h.Half][h.Tile] = append(j.pages[h.Half][h.Tile], page{at, h.Depth})
}

// read returns a page's points, in the space of a tile.
func (j *Journal) read(p page, space *Tile) ([]Point, error) {
	packed, err := j.spool.Read(p.at, &space.packed)
	if err != nil {
		return nil, err
	}
	space.points = unpack(space.points[:0], packed[headingSize:])
	return space.points, nil
}

// Load implements Depths.
func (j *Journal) Load(t *Tile, h Half, cell int) error {
	tile := j.TileOf(cell)
	pages := j.pages[h][tile]
	t.First = j.FirstOf(tile)
	t.End = min(t.First+j.tileCells, j.cells)
	t.Planes = t.Planes[:0]
	if len(pages) == 0 {
		return nil
	}
	words := (t.End - t.First) * j.words
	planes := bits.Len(uint(pages[len(pages)-1].depth))
	t.space = slices.Grow(t.space[:0], planes*words)[:planes*words]
	clear(t.space)
	t.Planes = slices.AppendSeq(t.Planes, slices.Chunk(t.space, words))
	for _, p := range pages {
		points, err := j.read(p, t)
		if err != nil {
			return err
		}
		for d := p.depth; d != 0; d &= d - 1 {
			addPoints(t.Planes[bits.TrailingZeros16(uint16(d))], points)
		}
	}
	return nil
}
