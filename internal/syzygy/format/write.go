package format

import (
	"bufio"
	"encoding/binary"
	"io"
	"math/bits"
)

// Draft is a section that is ready to be written.
type Draft struct {
	*Layout
	Flags    Flags
	Constant uint8
	// The rest is for a section that is not constant. Lengths has one less than the entries of each block.
	Code        []byte
	BlockBits   uint8
	Lengths     []uint16
	WriteBlocks func(io.Writer) error
}

// Write writes a whole file, with its sections in the order of a Header's.
func Write(w io.Writer, kind Kind, material Material, drafts []Draft) error {
	sum := new(checksum)
	// It keeps its first error for Flush.
	out := bufio.NewWriterSize(io.MultiWriter(w, sum), 1<<16)
	put := func(data []byte) { _, _ = out.Write(data) }
	align := func(to int64) { put(make([]byte, -(sum.size+int64(out.Buffered()))&(to-1))) }

	put(append([]byte(magics[kind]), material.summary()))
	put(layoutBytes(&Header{Kind: kind, Material: material}, drafts))
	align(2)
	var signposts, lengths []byte
	for _, d := range drafts {
		if d.Flags&IsConstant != 0 {
			put([]byte{byte(d.Flags), d.Constant})
			continue
		}
		stretchBits := d.stretchBits()
		posts, padded := d.signposts(stretchBits)
		put(binary.LittleEndian.AppendUint32([]byte{byte(d.Flags), d.BlockBits, stretchBits, byte(len(padded) - len(d.Lengths))}, uint32(len(d.Lengths))))
		put(d.Code)
		signposts = append(signposts, posts...)
		lengths, _ = binary.Append(lengths, binary.LittleEndian, padded) // it takes any slice of numbers
	}
	put(signposts)
	put(lengths)
	for _, d := range drafts {
		align(blockAlignment)
		if d.Flags&IsConstant != 0 {
			continue
		}
		if err := d.WriteBlocks(out); err != nil {
			return err
		}
	}
	align(blockAlignment)
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(sum.bytes())
	return err
}

// layoutBytes is the reverse of readLayouts. The file of an even material's results has its one layout in both halves of each byte.
func layoutBytes(h *Header, drafts []Draft) (data []byte) {
	halves := func(l *Layout) []byte {
		values := append([]byte(nil), l.order[:h.orderBytes()]...)
		for _, man := range l.Men {
			values = append(values, byte(man))
		}
		return values
	}
	for first := 0; first < len(drafts); first += h.Sides() {
		low, high := halves(drafts[first].Layout), halves(drafts[first+h.Sides()-1].Layout)
		for i := range low {
			if h.Kind == WDL {
				low[i] |= high[i] << 4
			}
		}
		data = append(data, low...)
	}
	return data
}

// stretchBits puts a signpost at about every sixteenth block.
func (d *Draft) stretchBits() uint8 {
	const most = 20
	return uint8(min(bits.Len64(uint64(d.Size)/uint64(len(d.Lengths)))+3, most))
}

// signposts also returns the lengths, with as many full blocks after them as the last signpost needs.
func (d *Draft) signposts(stretchBits uint8) (posts []byte, lengths []uint16) {
	lengths = d.Lengths
	stretch := int64(1) << stretchBits
	block, blockStart := 0, int64(0)
	for first := int64(0); first < d.Size; first += stretch {
		middle := first + stretch/2
		for middle > blockStart+int64(lengths[block]) {
			blockStart += int64(lengths[block]) + 1
			block++
			if block == len(lengths) {
				lengths = append(lengths[:block:block], 1<<16-1)
			}
		}
		posts = binary.LittleEndian.AppendUint32(posts, uint32(block))
		posts = binary.LittleEndian.AppendUint16(posts, uint16(middle-blockStart))
	}
	return posts, lengths
}
