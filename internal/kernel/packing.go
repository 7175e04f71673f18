package kernel

import (
	"encoding/binary"
	"slices"
)

// Most points hold a position or two, and lie just past the one before. So on the disk
// a point is 16 bits, and then those quarters of its positions that are not empty. The
// low four bits say which they are, and the rest how many words further on the point is.
// Where that does not fit, they are farStep, and the word follows in 40 bits.
const (
	farStep     = 1<<12 - 1
	farBytes    = 5
	packedLimit = 2 + farBytes + 8
)

// pack appends some points, none of them empty, to bytes. It has no branch on their positions, which follow no pattern.
func pack(bytes []byte, points []Point) []byte {
	end := len(bytes)
	bytes = slices.Grow(bytes, packedLimit*(len(points)+2))
	bytes = bytes[:cap(bytes)]
	last := 0
	for _, p := range points {
		out := (*[2 * packedLimit]byte)(bytes[end:])
		size := 2
		step := uint(p.Word - last)
		last = p.Word
		if step >= farStep {
			step = farStep
			binary.LittleEndian.PutUint64(out[size:], uint64(p.Word))
			size += farBytes
		}
		// The quarters are gathered from the highest down, so that the lowest ends up first.
		kept, present, count := keepQuarter(0, 0, 0, uint16(p.Bits>>48))
		kept, present, count = keepQuarter(kept, present, count, uint16(p.Bits>>32))
		kept, present, count = keepQuarter(kept, present, count, uint16(p.Bits>>16))
		kept, present, count = keepQuarter(kept, present, count, uint16(p.Bits))
		binary.LittleEndian.PutUint16(out[:], uint16(step<<4|present))
		binary.LittleEndian.PutUint64(out[size:], kept)
		end += size + 2*int(count)
	}
	return bytes[:end]
}

func keepQuarter(kept uint64, present, count uint, quarter uint16) (uint64, uint, uint) {
	has := (uint(quarter) + 0xFFFF) >> 16
	return kept<<(16*has&63) | uint64(quarter), present<<1 | has, count + has
}

// unpack appends the points that one call of pack wrote.
func unpack(points []Point, bytes []byte) []Point {
	end := len(bytes)
	bytes = slices.Grow(bytes, 2*packedLimit)[:end+2*packedLimit]
	word := 0
	for at := 0; at < end; {
		in := (*[2 * packedLimit]byte)(bytes[at:])
		head := uint(binary.LittleEndian.Uint16(in[:]))
		size := 2
		word += int(head >> 4)
		if head>>4 == farStep {
			word = int(binary.LittleEndian.Uint64(in[size:]) & (1<<(8*farBytes) - 1))
			size += farBytes
		}
		kept := binary.LittleEndian.Uint64(in[size:])
		s := &quarterSpreads[head&15]
		points = append(points, Point{word, kept&s.moved[0] | kept&s.moved[1]<<16 | kept&s.moved[2]<<32 | kept&s.moved[3]<<48})
		at += size + s.bytes
	}
	return points
}

// quarterSpread puts back the quarters that were kept.
type quarterSpread struct {
	moved [4]uint64 // those that belong so many quarters higher
	bytes int
}

var quarterSpreads = func() (spreads [16]quarterSpread) {
	for present := range spreads {
		kept := 0
		for quarter := range 4 {
			if present>>quarter&1 != 0 {
				spreads[present].moved[quarter-kept] |= 0xFFFF << (16 * kept)
				kept++
			}
		}
		spreads[present].bytes = 2 * kept
	}
	return spreads
}()
