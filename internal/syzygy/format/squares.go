package format

import (
	"math/bits"
	"sync"
)

// Square is 8 × rank + file.
type Square = uint8

// Squares has a byte for the square of each man, so that one operation turns or mirrors them all.
type Squares uint64

// At returns the square of man i.
func (s Squares) At(i int) Square { return Square(s>>(8*i&63)) & 63 }

// With returns the squares with man i on another.
func (s Squares) With(i int, sq Square) Squares { return s&^(0xff<<(8*i&63)) | Squares(sq)<<(8*i&63) }

// Set returns a bit for the square of each of the men from first up to end.
func (s Squares) Set(first, end int) (set uint64) {
	for i := first; i < end; i++ {
		set |= 1 << s.At(i)
	}
	return set
}

const (
	everyFile Squares = 0x0707070707070707
	everyRank         = everyFile << 3
)

// aboveDiagonal is positive for a square above the line from a1 to h8, and negative for one below it.
func aboveDiagonal(sq Square) int { return int(sq>>3) - int(sq&7) }

// cornered returns the image in which the first man is in the triangle a1-d1-d4, and the first of some leading men that is off the diagonal is below it.
func (s Squares) cornered(leading int) Squares {
	s ^= everyFile*(s>>2&1) | everyRank*(s>>5&1)
	height := 0
	for i := 0; i < leading && height == 0; i++ {
		height = aboveDiagonal(s.At(i))
	}
	if height > 0 {
		return s&everyFile<<3 | s&everyRank>>3
	}
	return s
}

// pieceLead numbers the places of the men that lead a table without pawns: three that have no like, or else the two kings.
type pieceLead struct {
	places  []Squares
	numbers []uint16 // by key
}

// keyOf packs the squares of three men, the first of which is in the corner.
func keyOf(s Squares) int { return int(s.At(0))<<12 | int(s.At(1))<<6 | int(s.At(2)) }

var pieceLeads = [...]func() *pieceLead{
	2: sync.OnceValue(func() *pieceLead { return newPieceLead(2) }),
	3: sync.OnceValue(func() *pieceLead { return newPieceLead(3) }),
}

// newPieceLead orders the places by how many men, from the first on, stand on the diagonal, and then by their squares.
func newPieceLead(men int) *pieceLead {
	const d4 = 27
	lead := &pieceLead{numbers: make([]uint16, (d4+1)<<12)}
	var byDiagonal [4][]Squares
	for key := 0; key < len(lead.numbers); key += 1 << (6 * (3 - men)) {
		s := Squares(key>>12).With(1, Square(key>>6&63)).With(2, Square(key&63))
		if s.cornered(men) != s || bits.OnesCount64(s.Set(0, men)) < men || men == 2 && touch(s.At(0), s.At(1)) {
			continue
		}
		onDiagonal := 0
		for onDiagonal < men && aboveDiagonal(s.At(onDiagonal)) == 0 {
			onDiagonal++
		}
		byDiagonal[onDiagonal] = append(byDiagonal[onDiagonal], s)
	}
	for _, places := range byDiagonal {
		for _, s := range places {
			lead.numbers[keyOf(s)] = uint16(len(lead.places))
			lead.places = append(lead.places, s)
		}
	}
	return lead
}

func touch(a, b Square) bool {
	files, ranks := int(a&7)-int(b&7), int(a>>3)-int(b>>3)
	return max(files, -files, ranks, -ranks) <= 1
}

// PieceLeads returns the places of two or three leading men, in the order of a file. They must not be changed.
func PieceLeads(men int) []Squares { return pieceLeads[men]().places }

// pawnSquares is the number of squares on which a pawn may stand.
const pawnSquares = 48

// outwardness ranks those squares from e7, which has 0, to a2: by file from the middle, then by rank downward, and the king's side first.
func outwardness(sq Square) int {
	file, rank := int(sq&7), int(sq>>3)
	return pawnSquares - 1 - 12*min(file, 7-file) - 2*(rank-1) - file/4
}

// Leader returns the most outward of the leading side's pawns. A file has a part for each of the files a to d on which it may stand.
func Leader(pawns uint64) (leader Square) {
	for most := -1; pawns != 0; pawns &= pawns - 1 {
		if sq := Square(bits.TrailingZeros64(pawns)); outwardness(sq) > most {
			most = outwardness(sq)
			leader = sq
		}
	}
	return leader
}

// PartOf returns the part that holds the positions with a leader.
func PartOf(leader Square) int { return int(min(leader&7, 7-leader&7)) }

// binomials has n choose k at [k][n].
var binomials = func() (table [8][65]int64) {
	for n := range table[0] {
		table[0][n] = 1
		for k := 1; k < len(table) && n > 0; k++ {
			table[k][n] = table[k][n-1] + table[k-1][n-1]
		}
	}
	return table
}()

// Choose returns the number of ways to pick k of n squares.
func Choose(n, k int) int64 { return binomials[k][n] }

// Rank numbers a set of squares among all of its size that avoid some taken ones. Its highest square counts most.
func Rank(set, taken uint64) (rank int64) {
	for k := 1; set != 0; k++ {
		below := set&-set - 1
		rank += binomials[k&7][bits.OnesCount64(below&^taken)]
		set &= set - 1
	}
	return rank
}
