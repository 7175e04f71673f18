package bitvec

import (
	"slices"
	"unsafe"
)

// The operations on lists take sets of up to 24 points, a bit each.
type listBodies struct {
	steps     func(dst, sets, links, lines []uint32) int
	renumber  func(dst, sets []uint32, numbering *Numbering) int
	rank      func(dst, sets []uint32, added uint64, ranker *Ranker)
	claim     func(places []uint32, taken []uint64) int
	countDown func(places []uint32, counts []byte) int
}

// listSlack is the room that they need after their results.
const listSlack = 16

// Steps lists, in no fixed order, what one step makes of each of some sets of points. A step goes along a link, which is
// two points, from one that the set has to one that it lacks. No step leaves a line of which the set has every point.
// It uses the space of dst if that has room.
func Steps[T ~uint32](dst, sets, links, lines []T) []T {
	dst = slices.Grow(dst[:0], len(sets)*len(links)+listSlack)
	return dst[:active.steps(words(dst), words(sets), words(links), words(lines))]
}

// Numbering gives each point a bit, or Barred.
type Numbering [24]uint32

// Barred marks a point that no set may have.
const Barred = 1 << 31

// Renumber appends the sets that have no barred point, with the bits of a numbering in place of their points.
func Renumber[From, To ~uint32](dst []To, sets []From, numbering *Numbering) []To {
	dst = slices.Grow(dst, len(sets)+listSlack)
	return dst[:len(dst)+active.renumber(words(dst[len(dst):]), words(sets), numbering)]
}

// Claim sets some bits, which the caller must keep within taken. It cuts their list down to those that were not set.
func Claim(places []uint32, taken []uint64) []uint32 { return places[:active.claim(places, taken)] }

// Spent is what a count has come down to when CountDown reports it.
const Spent = 127

// CountDown takes one from some counts, which the caller must keep within the slice. It cuts their list down to those that reach Spent.
func CountDown(places []uint32, counts []byte) []uint32 {
	return places[:active.countDown(places, counts)]
}

func words[T ~uint32](list []T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(list))), cap(list))[:len(list)]
}

func stepsGo(dst, sets, links, lines []uint32) (count int) {
	dst = dst[:cap(dst)]
	for _, set := range sets {
		movable := set
		for _, line := range lines {
			if line&^set == 0 {
				movable &^= line
			}
		}
		for _, link := range links {
			dst[count] = set ^ link
			count += int(-(link & movable) & -(link &^ set) >> 31)
		}
	}
	return count
}

func renumberGo(dst, sets []uint32, numbering *Numbering) (count int) {
	var digits [6][16]uint32 // the bits for each four points
	for point, bit := range numbering {
		table, half := &digits[point/4], 1<<(point%4)
		for i := range half {
			table[half+i] = table[i] | bit
		}
	}
	dst = dst[:len(sets)]
	for _, set := range sets {
		renumbered := digits[0][set%16] | digits[1][set>>4%16] | digits[2][set>>8%16] |
			digits[3][set>>12%16] | digits[4][set>>16%16] | digits[5][set>>20%16]
		dst[count] = renumbered
		count += int(^renumbered / Barred)
	}
	return count
}

func claimGo(places []uint32, taken []uint64) (count int) {
	for _, place := range places {
		word := taken[place/64]
		taken[place/64] = word | 1<<(place%64)
		places[count] = place
		count += int(^word >> (place % 64) & 1)
	}
	return count
}

func countDownGo(places []uint32, counts []byte) (count int) {
	for _, place := range places {
		counts[place]--
		if counts[place] == Spent {
			places[count] = place
			count++
		}
	}
	return count
}
