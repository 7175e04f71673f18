package format

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Header is what a file says before its entries.
type Header struct {
	Kind Kind
	// Material has as White the side that the file has as White.
	Material Material
	// Sections has for each part a section with White to move, and then one with Black. A DTZ file has only one of the two, as has that of an even material.
	Sections []Section
}

// Sides returns the number of sections in a part.
func (h *Header) Sides() int {
	if h.Kind == DTZ || h.Material.IsEven() {
		return 1
	}
	return 2
}

// Parts returns how many parts a file of some material has.
func (m Material) Parts() int {
	if m.HasPawns() {
		return 4
	}
	return 1
}

// Flags describe a section.
type Flags uint8

// The flags. A WDL file heeds only IsConstant.
const (
	BlackToMove Flags = 1 << iota
	isMapped
	// ExactWins and ExactLosses are set where those distances count single plies. Otherwise they count pairs, as cursed ones always do.
	ExactWins
	ExactLosses
	isWide
	IsConstant Flags = 0x80
)

// IsExact reports whether the distances of a decided result count single plies.
func (f Flags) IsExact(r Result) bool {
	return r == Win && f&ExactWins != 0 || r == Loss && f&ExactLosses != 0
}

// Section is an entry for each index of a layout. Unless all are alike, they are in compressed blocks of one size.
type Section struct {
	*Layout
	Flags Flags
	// Constant is the entry that all have, if the flags say so.
	Constant uint8
	// A block has 1<<BlockBits bytes, and there is a signpost for each stretch of 1<<StretchBits indexes.
	BlockBits, StretchBits uint8
	// Code is the description of the compression.
	Code Extent
	// Signposts gives the block, in four bytes, and the place in it, in two, of the middle of each stretch.
	Signposts Extent
	// Lengths has two bytes for each block: one less than its entries. It goes on past the last block, as far as the last signpost points.
	Lengths Extent
	Blocks  Extent
	// maps turn an entry into a distance, for each kind of decided result.
	maps [4][]uint16
}

// Extent is some bytes of a file.
type Extent struct{ Offset, Size int64 }

// SignpostBytes is the size of a signpost.
const SignpostBytes = 6

// Plies returns the distance for which a DTZ file has an entry, in a position with a decided result. Unless the flags call it exact, the true one may be a ply more.
func (s *Section) Plies(entry int, r Result) (plies int, ok bool) {
	if s.Flags&isMapped != 0 {
		distances := s.maps[slices.Index([]Result{Win, Loss, CursedWin, BlessedLoss}, r)]
		if entry >= len(distances) {
			return 0, false
		}
		entry = int(distances[entry])
	}
	if !s.Flags.IsExact(r) {
		entry *= 2
	}
	return r.LeastPlies() + entry, true
}

// EntryOf is the reverse of Plies, for a section that has no maps. A mate has the entry of a loss in one ply.
func (f Flags) EntryOf(plies int, r Result) int {
	entry := max(0, plies-r.LeastPlies())
	if f.IsExact(r) {
		return entry
	}
	return entry / 2
}

var magics = [...]string{WDL: "\x71\xe8\x23\x5d", DTZ: "\xd7\x66\x0c\xa5"}

// summary returns the byte that follows the magic number.
func (m Material) summary() byte {
	summary := byte(len(m.Men()) << 4)
	if !m.IsEven() {
		summary |= 1
	}
	if m.HasPawns() {
		summary |= 2
	}
	return summary
}

// blockAlignment is what the start of each section's blocks, and of the checksum, is a multiple of.
const blockAlignment = 64

// cursor reads the start of a file in order. After its first failure it gives zeros.
type cursor struct {
	file   io.ReaderAt
	offset int64
	err    error
}

var errCut = errors.New("it is cut short")

func (c *cursor) bytes(count int) []byte {
	data := make([]byte, count)
	if c.err == nil && count > 0 {
		_, c.err = c.file.ReadAt(data, c.offset)
	}
	if errors.Is(c.err, io.EOF) {
		c.err = errCut
	}
	c.offset += int64(count)
	return data
}

func (c *cursor) uint16() int { return int(binary.LittleEndian.Uint16(c.bytes(2))) }

func (c *cursor) align(to int64) { c.offset += -c.offset & (to - 1) }

func (c *cursor) skip(e *Extent) {
	e.Offset = c.offset
	c.offset += e.Size
}

func (c *cursor) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// ReadHeader reads the header of a file of some size, whose name gives its kind and its men. All extents then lie within the file.
func ReadHeader(file io.ReaderAt, size int64, kind Kind, named Material) (*Header, error) {
	c, h := &cursor{file: file}, &Header{Kind: kind, Material: named}
	if string(c.bytes(4)) != magics[kind] {
		c.fail("it does not start as a %s file does", kind.Extension())
	}
	if summary := c.bytes(1)[0]; summary&3 != named.summary()&3 || summary>>4 != named.summary()>>4 {
		c.fail("it does not hold %s", named)
	}
	for part := 0; part < named.Parts() && c.err == nil; part++ {
		h.readLayouts(c, part)
	}
	c.align(2)
	for i := range h.Sections {
		h.Sections[i].readSizes(c)
	}
	if kind == DTZ {
		for i := range h.Sections {
			h.Sections[i].readMaps(c)
		}
		c.align(2)
	}
	h.placeExtents(c)
	switch whole := c.offset + ChecksumBytes; {
	case size < whole:
		c.fail("%w: it has %d bytes of %d", errCut, size, whole)
	case size > whole:
		c.fail("it has %d bytes, where its header describes %d", size, whole)
	}
	return h, c.err
}

// readLayouts reads a part's layouts. Each byte has White's in its low half and Black's in its high one.
func (h *Header) readLayouts(c *cursor, part int) {
	orders := append(c.bytes(h.orderBytes()), 0)
	men := c.bytes(len(h.Material.Men()))
	for side := range h.Sides() {
		l := &Layout{}
		for _, both := range men {
			l.Men = append(l.Men, Man(both>>(4*side)&15))
		}
		isFirst := len(h.Sections) == 0
		if isFirst && materialOf(l.Men) == h.Material.Swapped() {
			h.Material = h.Material.Swapped()
		}
		if materialOf(l.Men) != h.Material {
			c.fail("it does not hold %s", h.Material)
			return
		}
		sharesLead := isFirst || !h.Material.HasPawns() || l.Men[0] == h.Sections[0].Men[0]
		if !sharesLead || !l.formGroups(part) || !l.arrange([2]uint8{orders[0] >> (4 * side) & 15, orders[1] >> (4 * side) & 15}) {
			c.fail("its men are in no possible order")
			return
		}
		h.Sections = append(h.Sections, Section{Layout: l})
	}
}

// orderBytes returns how many bytes of a layout place the lead and any other pawns.
func (h *Header) orderBytes() int {
	if hasOpposedPawns(h.Material) {
		return 2
	}
	return 1
}

func (s *Section) readSizes(c *cursor) {
	const leastBlockBits, mostBlockBits, mostStretchBits = 3, 16, 32
	s.Flags = Flags(c.bytes(1)[0])
	if s.Flags&IsConstant != 0 {
		s.Constant = c.bytes(1)[0]
		return
	}
	sizes := c.bytes(7)
	s.BlockBits = sizes[0]
	s.StretchBits = sizes[1]
	if s.BlockBits < leastBlockBits || s.BlockBits > mostBlockBits || s.StretchBits < 1 || s.StretchBits > mostStretchBits {
		c.fail("its blocks have no possible size")
		return
	}
	blocks := int64(binary.LittleEndian.Uint32(sizes[3:]))
	s.Signposts.Size = SignpostBytes * ((s.Size-1)>>s.StretchBits + 1)
	s.Lengths.Size = 2 * (blocks + int64(sizes[2]))
	s.Blocks.Size = blocks << s.BlockBits

	s.Code.Offset = c.offset
	codeLengths := c.bytes(2)
	c.offset += 2 * max(0, int64(codeLengths[0])-int64(codeLengths[1])+1)
	symbols := int64(c.uint16())
	c.offset += 3*symbols + symbols&1
	s.Code.Size = c.offset - s.Code.Offset
}

func (s *Section) readMaps(c *cursor) {
	if s.Flags&isMapped == 0 {
		return
	}
	next := func() int { return int(c.bytes(1)[0]) }
	if s.Flags&isWide != 0 {
		c.align(2)
		next = c.uint16
	}
	for i := range s.maps {
		for left := next(); left > 0 && c.err == nil; left-- {
			s.maps[i] = append(s.maps[i], uint16(next()))
		}
	}
}

// placeExtents lays out all that follows the header, up to the checksum.
func (h *Header) placeExtents(c *cursor) {
	for i := range h.Sections {
		c.skip(&h.Sections[i].Signposts)
	}
	for i := range h.Sections {
		c.skip(&h.Sections[i].Lengths)
	}
	for i := range h.Sections {
		c.align(blockAlignment)
		c.skip(&h.Sections[i].Blocks)
	}
	c.align(blockAlignment)
}
