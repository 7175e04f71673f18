package format

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"
)

// The checksum is made of two functions of CityHash 1.0.3, by Geoff Pike and Jyrki Alakuijala. Other versions give other
// hashes, and the Go libraries have only those. This file has just the cases that a checksum meets.

const (
	k0 = 0xc3a5c85c97cb3127
	k1 = 0xb492b66fbe98f273
	k3 = 0xc949d7c7509e6557
)

func word(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at:]) }

func rotate(x uint64, right int) uint64 { return bits.RotateLeft64(x, -right) }

func fold(x uint64) uint64 { return x ^ x>>47 }

// blend hashes two words into one.
func blend(u, v uint64) uint64 {
	const factor = 0x9ddfea08eb382d69
	return fold((v^fold((u^v)*factor))*factor) * factor
}

const (
	// A step takes a word for each of five lanes, and a round is six steps.
	stepBytes  = 40
	roundBytes = 6 * stepBytes
	batchSteps = 6 * 256
)

// lanes is the state of cityCRC256. Each lane has a CRC of all the values that it has had.
type lanes struct {
	values [5]uint64
	spare  uint64
	crcs   [5]uint32
	// past holds those values until there are enough for the library to be quick.
	past  [5][8 * batchSteps]byte
	steps int
}

func (l *lanes) step(data []byte, factor uint64, twist int) {
	old := l.values
	l.values = [5]uint64{
		rotate(old[1], 41^twist)*factor + word(data, 0),
		rotate(old[2], 27^twist)*factor + word(data, 8),
		rotate(old[3], 41^twist)*factor + word(data, 16),
		rotate(old[4], 33^twist)*factor + word(data, 24),
		rotate(l.spare, 25^twist)*factor + word(data, 32),
	}
	l.spare = old[0]
	for i := range l.values {
		binary.LittleEndian.PutUint64(l.past[i][8*l.steps:], l.values[i])
	}
	l.steps++
	if l.steps == batchSteps {
		l.updateCRCs()
	}
}

// updateCRCs undoes the library's inversions, since the hash uses the bare instruction.
func (l *lanes) updateCRCs() {
	for i := range l.crcs {
		l.crcs[i] = ^crc32.Update(^l.crcs[i], crc32.MakeTable(crc32.Castagnoli), l.past[i][:8*l.steps])
	}
	l.steps = 0
}

// cityCRC256 hashes some bytes, of which it holds only a few in memory at a time.
func cityCRC256(input io.ReaderAt, size int64) (hash [4]uint64, err error) {
	c := &cursor{file: input}
	start, seed := c.bytes(int(min(size, roundBytes))), uint32(0)
	if size < roundBytes {
		start = append(start, make([]byte, roundBytes-size)...)
		c.file = bytes.NewReader(start)
		seed = ^uint32(size)
		size = roundBytes
	}
	second := word(start, 96) + k0
	third, fourth := blend(second, uint64(size)), word(start, 120)*k0+uint64(size)
	l := &lanes{values: [5]uint64{word(start, 56) + k0, second, third, fourth, word(start, 184) + uint64(seed)}, spare: third + fourth, crcs: [5]uint32{seed}}
	c.offset = 0
	for whole := size - size%roundBytes; c.offset < whole; {
		for data := c.bytes(int(min(whole-c.offset, batchSteps*stepBytes))); len(data) > 0; data = data[2*stepBytes:] {
			l.step(data, 1, 1)
			l.step(data[stepBytes:], k0, 0)
		}
	}
	for c.offset < size {
		c.offset = min(c.offset, size-stepBytes)
		l.step(c.bytes(stepBytes), k0, 0)
	}
	l.updateCRCs()
	return l.finish(third, fourth), c.err
}

// finish also takes the values with which two of the lanes started.
func (l *lanes) finish(third, fourth uint64) (hash [4]uint64) {
	high, low := uint64(l.crcs[4])+uint64(l.crcs[3])<<32, uint64(l.crcs[2])+uint64(l.crcs[1])<<32
	a := blend(l.values[0], high)
	b := l.values[1] + low
	c := blend(l.values[2], uint64(l.crcs[0])) + uint64(l.crcs[3])
	d := blend(l.values[3], l.values[4]+third)
	high += l.values[4]
	e := blend(a, d) + high
	f := blend(b, c) + a
	g := blend(high, uint64(l.crcs[3])+blend(low, l.spare)) + c
	hash[0] = e + f + g + low
	a = fold((a+g)*k0)*k0 + b
	hash[1] = fourth + a + hash[0]
	a = fold(a*k0)*k0 + c
	hash[2] = a + hash[1]
	hash[3] = fold((a+e)*k0)*k0 + hash[2]
	return hash
}

// cityCRC128 hashes one or more results of cityCRC256.
func cityCRC128(data []byte) [2]uint64 {
	const seedBytes, longBytes, mostWithoutCRC = 16, 128, 900
	if len(data) > mostWithoutCRC {
		hash, _ := cityCRC256(bytes.NewReader(data), int64(len(data))) // memory cannot fail to be read
		return [2]uint64(hash[2:])
	}
	if len(data) < seedBytes+longBytes {
		return hashShort(data[seedBytes:], word(data, 0)^k3, word(data, 8))
	}
	return hashLong(data[seedBytes:], word(data, 0)^k3, word(data, 8))
}

// hashShort hashes a multiple of 16 bytes, from two seeds.
func hashShort(data []byte, a, b uint64) [2]uint64 {
	var c, d uint64
	if size := len(data); size == 16 {
		a = fold(a*k1) * k1
		c = b*k1 + (blend(word(data, 0), rotate(word(data, 8)+16, 16)) ^ word(data, 8))
		d = fold(a + word(data, 0))
	} else {
		c = blend(word(data, size-8)+k1, a)
		d = blend(b+uint64(size), c+word(data, size-16))
		a += d
		for at := 0; at < size-16; at += 16 {
			a = (a ^ fold(word(data, at)*k1)*k1) * k1
			b ^= a
			c = (c ^ fold(word(data, at+8)*k1)*k1) * k1
			d ^= c
		}
	}
	a = blend(a, c)
	b = blend(d, b)
	return [2]uint64{a ^ b, blend(b, a)}
}

// absorb hashes 32 bytes weakly, from two seeds.
func absorb(data []byte, a, b uint64) [2]uint64 {
	a += word(data, 0)
	sum := a + word(data, 8) + word(data, 16)
	return [2]uint64{sum + word(data, 24), rotate(b+a+word(data, 24), 21) + rotate(sum, 44) + a}
}

// hashLong hashes at least 128 bytes, from two seeds.
func hashLong(data []byte, x, y uint64) [2]uint64 {
	z := uint64(len(data)) * k1
	var v [2]uint64
	v[0] = rotate(y^k1, 49)*k1 + word(data, 0)
	v[1] = rotate(v[0], 42)*k1 + word(data, 8)
	w := [2]uint64{rotate(y+z, 35)*k1 + x, rotate(x+word(data, 88), 53) * k1}
	whole := len(data) &^ 127
	for at := 0; at < whole; at += 64 {
		next := rotate(x+y+v[0]+word(data, at+8), 37)*k1 ^ w[1]
		y = rotate(y+v[1]+word(data, at+48), 42)*k1 + v[0] + word(data, at+40)
		x = rotate(z+w[0], 33) * k1
		z = next
		v = absorb(data[at:], v[1]*k1, z+w[0])
		w = absorb(data[at+32:], x+w[1], y+word(data, at+16))
	}
	x += rotate(v[0]+z, 49) * k0
	z += rotate(w[0], 37) * k0
	for at := len(data) - 32; at+32 > whole; at -= 32 {
		y = rotate(x+y, 42)*k0 + v[1]
		w[0] += word(data, at+16)
		x = x*k0 + w[0]
		z += w[1] + word(data, at)
		w[1] += v[0]
		v = absorb(data[at:], v[0]+z, v[1])
	}
	x = blend(x, v[0])
	y = blend(y+z, w[0])
	return [2]uint64{blend(x+v[1], w[1]) + y, blend(x+w[1], y+v[1])}
}
