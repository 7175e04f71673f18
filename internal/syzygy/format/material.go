// Package format is what a reader and a writer of Syzygy's files share: their names, their headers, the order of their
// positions and their checksum. docs/syzygy.md describes a file, and package pairs has its compression.
package format

import (
	"cmp"
	"math"
	"math/bits"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// MaxMen is the most men that a file has, kings included.
const MaxMen = 7

// Man is a piece or a pawn as a header has it: a role of ordinary chess, plus Black for one of Black's.
type Man uint8

// Black is the bit of Black's men.
const Black Man = 8

// ManOf returns the man of an ordinary role and a colour.
func ManOf(role chess.Role, color chess.Color) Man { return Man(role) | Man(color)*Black }

// Role returns the man's role.
func (m Man) Role() chess.Role { return chess.Role(m &^ Black) }

// Color returns the man's side.
func (m Man) Color() chess.Color { return chess.Color(m / Black) }

// Material counts each kind of man in four bits, so that materials can be added and subtracted.
type Material uint64

// Material returns the material of this man alone.
func (m Man) Material() Material { return 1 << (4 * (m & 15)) }

// Count returns how many there are of a man.
func (m Material) Count(man Man) int { return int(m >> (4 * man) & 15) }

// Swapped returns the material with the colours exchanged.
func (m Material) Swapped() Material { return Material(bits.RotateLeft64(uint64(m), 32)) }

// Named returns the material as a file's name has it: White has more men, or else the stronger ones.
func (m Material) Named() Material {
	white, black := m&math.MaxUint32, m>>32
	if cmp.Or(len(white.Men())-len(black.Men()), cmp.Compare(white, black)) < 0 {
		return m.Swapped()
	}
	return m
}

// IsEven reports whether both sides have the same men.
func (m Material) IsEven() bool { return m == m.Swapped() }

// HasPawns reports whether either side has a pawn.
func (m Material) HasPawns() bool { return (m | m.Swapped()).Count(Man(chess.Pawn)) > 0 }

// Men returns White's men and then Black's, each side's from the king down to the pawns.
func (m Material) Men() (men []Man) {
	for color := chess.White; color <= chess.Black; color++ {
		for role := chess.King; role >= chess.Pawn; role-- {
			for range m.Count(ManOf(role, color)) {
				men = append(men, ManOf(role, color))
			}
		}
	}
	return men
}

// letters has each role's letter at its number.
const letters = " PNBRQK"

// String returns such a name as "KRPvKR".
func (m Material) String() string {
	var name []byte
	for _, man := range m.Men() {
		if man == ManOf(chess.King, chess.Black) {
			name = append(name, 'v')
		}
		name = append(name, letters[man.Role()])
	}
	return string(name)
}

// ParseMaterial reads a name as String writes it, of a table that a file can hold.
func ParseMaterial(name string) (m Material, ok bool) {
	white, black, _ := strings.Cut(name, "v")
	for color, army := range [...]string{white, black} {
		for _, letter := range army {
			m += ManOf(chess.Role(max(0, strings.IndexRune(letters, letter))), chess.Color(color)).Material()
		}
	}
	return m, m.isValid() && m.String() == name
}

func (m Material) isValid() bool {
	men := len(m.Men())
	return 2 < men && men <= MaxMen && m.Count(Man(chess.King)) == 1 && m.Swapped().Count(Man(chess.King)) == 1
}

// Kind is one of a table's two files.
type Kind uint8

// The kinds.
const (
	WDL Kind = iota // results: win, draw or loss, and whether the 50-move rule spoils them
	DTZ             // distances to zeroing
)

// String returns "wdl" or "dtz".
func (k Kind) String() string { return [...]string{"wdl", "dtz"}[k] }

// Extension returns the end of such a file's name.
func (k Kind) Extension() string { return [...]string{".rtbw", ".rtbz"}[k] }

// Result is what a WDL file says of a position, for the side to move with the clock at 0.
type Result int8

// The results. A cursed win and a blessed loss are drawn by the 50-move rule.
const (
	Loss Result = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// ResultOf returns the result for which a WDL file has an entry.
func ResultOf(entry uint8) Result { return Result(entry) + Loss }

// Entry is the reverse of ResultOf.
func (r Result) Entry() uint8 { return uint8(r - Loss) }

// IsCursed reports whether the 50-move rule makes a draw of a win or a loss.
func (r Result) IsCursed() bool { return r == CursedWin || r == BlessedLoss }

// LeastPlies returns the distance of a decided position in which the next move is a zeroing one. A DTZ file counts on from there.
func (r Result) LeastPlies() int {
	if r.IsCursed() {
		return chess.ClockLimit + 1
	}
	return 1
}
