package bitvec

import (
	"encoding/binary"
	"math/bits"
)

// A patch says how up to 64 words differ from their prediction, which is last & mask. It also changes last by the same bits.
//
// Its first byte is 1 if no word differs, and then it has no more. Otherwise there follow a word with a bit for each word that does, two
// bytes with the length of the patch, a span for each such word, and their bytes. A span is a byte: the first byte of the word that differs,
// times 8, plus the count of those that follow it up to the last that does.
const (
	PatchWords = 64
	// LongestPatch has room to spare for writing a whole word after the last byte.
	LongestPatch = patchHead + 9*PatchWords + 8

	same, changed = 1, 2
	patchHead     = 1 + 8 + 2
)

// Patcher writes patches. It serves one thread.
type Patcher struct{ differences [PatchWords]uint64 }

// Write writes the patch for some words, and returns its length. Its first byte is not 0.
func (p *Patcher) Write(out []byte, words, last, mask []uint64) int {
	differ := active.differ
	if len(words) < PatchWords {
		differ = differGo
	}
	out = out[:LongestPatch]
	differs := differ(&p.differences, words, last[:len(words)], mask[:len(words)])
	if differs == 0 {
		out[0] = same
		return 1
	}
	length := patchHead + active.writeSpans(out[patchHead:], &p.differences, differs)
	out[0] = changed
	binary.LittleEndian.PutUint64(out[1:], differs)
	binary.LittleEndian.PutUint16(out[9:], uint16(length))
	return length
}

// ReadPatch applies a patch to the prediction of the words that it was written for, and to last. It returns what follows it, which must be at least seven bytes.
func ReadPatch(words, last []uint64, in []byte) (rest []byte) {
	if in[0] == same {
		return in[1:]
	}
	return in[patchHead+active.readSpans(words, last[:len(words)], in[patchHead:], binary.LittleEndian.Uint64(in[1:])):]
}

// DifferenceAt returns the bits that a patch changes in one word, which are none if that is not among its 64, and what follows the patch.
func DifferenceAt(in []byte, word int) (difference uint64, rest []byte) {
	if in[0] == same {
		return 0, in[1:]
	}
	if differs := binary.LittleEndian.Uint64(in[1:]); word >= 0 && differs>>word&1 != 0 {
		before := in[patchHead:][:bits.OnesCount64(differs&(1<<word-1))]
		at := patchHead + bits.OnesCount64(differs) + len(before)
		for _, span := range before {
			at += int(span & 7)
		}
		difference = spanned(in[at:], in[patchHead+len(before)])
	}
	return difference, in[binary.LittleEndian.Uint16(in[9:]):]
}

// spanned returns the word that a span's bytes stand for.
func spanned(in []byte, span byte) uint64 {
	return binary.LittleEndian.Uint64(in) & (^uint64(0) >> (56 - span&7*8)) << (span & 56)
}

func differGo(dst *[PatchWords]uint64, words, last, mask []uint64) (differs uint64) {
	for i, word := range words {
		dst[i] = word ^ last[i]&mask[i]
		last[i] ^= dst[i]
		differs |= (dst[i] | -dst[i]) >> 63 << i
	}
	return differs
}

func writeSpansGo(out []byte, differences *[PatchWords]uint64, differs uint64) (length int) {
	var spans [PatchWords]byte
	count := bits.OnesCount64(differs)
	length = count
	for i := range count {
		word := differences[bits.TrailingZeros64(differs)]
		differs &= differs - 1
		shift := bits.TrailingZeros64(word) & 56
		more := (bits.Len64(word>>shift) - 1) / 8
		spans[i] = byte(shift + more)
		binary.LittleEndian.PutUint64(out[length:], word>>shift)
		length += 1 + more
	}
	copy(out, spans[:count])
	return length
}

func readSpansGo(words, last []uint64, in []byte, differs uint64) (length int) {
	length = bits.OnesCount64(differs)
	for _, span := range in[:length] {
		i := bits.TrailingZeros64(differs)
		differs &= differs - 1
		word := spanned(in[length:], span)
		length += 1 + int(span&7)
		words[i] ^= word
		last[i] ^= word
	}
	return length
}
