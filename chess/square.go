package chess

import (
	"fmt"
	"strconv"
	"strings"
)

// The limits on the number of files and of ranks.
const (
	MinSide = 3
	MaxSide = 26
)

// Size is the shape of a board.
type Size struct{ Files, Ranks int }

// Standard returns the 8×8 size.
func Standard() Size { return Size{8, 8} }

// ParseSize reads such text as "10x8": ten files by eight ranks.
func ParseSize(text string) (Size, error) {
	files, ranks, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	f, errFiles := strconv.Atoi(files)
	r, errRanks := strconv.Atoi(ranks)
	if errFiles != nil || errRanks != nil {
		return Size{}, fmt.Errorf("%.20q is not a board size, want files by ranks such as 10x8", text)
	}
	return Size{f, r}, Size{f, r}.validate()
}

func (s Size) validate() error {
	if min(s.Files, s.Ranks) < MinSide || max(s.Files, s.Ranks) > MaxSide {
		return fmt.Errorf("board is %s, want %d to %d files and ranks", s, MinSide, MaxSide)
	}
	return nil
}

// String returns the form that ParseSize reads.
func (s Size) String() string { return strconv.Itoa(s.Files) + "x" + strconv.Itoa(s.Ranks) }

// Contains reports whether the square is on a board of this size.
func (s Size) Contains(sq Square) bool {
	return sq.File() >= 0 && sq.File() < s.Files && sq.Rank() >= 0 && sq.Rank() < s.Ranks
}

// HasDoubleStep reports whether pawns may advance two squares from their second rank.
func (s Size) HasDoubleStep() bool { return s.Ranks >= 6 }

// Square is a square from a1 to z26. It means the same on every size of board.
//
// Squares number the cells of a 32×32 grid that has a margin of two below and
// to the left, so that a step or a knight's leap from any square stays inside it.
type Square uint16

// NoSquare is the zero Square, which is on no board.
const NoSquare Square = 0

const (
	gridSide  = 32
	gridCells = gridSide * gridSide
	margin    = 2
)

// SquareAt returns the square on a file and rank, both counted from 0, or
// NoSquare if no board has one there.
func SquareAt(file, rank int) Square {
	if file < 0 || file >= MaxSide || rank < 0 || rank >= MaxSide {
		return NoSquare
	}
	return Square((rank+margin)*gridSide + file + margin)
}

// ParseSquare reads such a name as "e4" or "z26", in either letter case.
func ParseSquare(name string) (Square, error) {
	if len(name) >= 2 && len(name) <= 3 && name[1] >= '1' && name[1] <= '9' {
		rank, err := strconv.Atoi(name[1:])
		if sq := SquareAt(int(name[0]|0x20)-'a', rank-1); err == nil && sq != NoSquare {
			return sq, nil
		}
	}
	return NoSquare, fmt.Errorf("%.20q is not a square, want a letter and a number such as e4", name)
}

// File returns the square's file, 0 for a.
func (sq Square) File() int { return int(sq%gridSide) - margin }

// Rank returns the square's rank, 0 for the first.
func (sq Square) Rank() int { return int(sq/gridSide) - margin }

// String returns the square's name, or "-" for NoSquare.
func (sq Square) String() string {
	if sq == NoSquare {
		return "-"
	}
	return string(rune('a'+sq.File())) + strconv.Itoa(sq.Rank()+1)
}

// Step is a displacement on the board.
type Step struct{ Files, Ranks int }

// offset is a Step as a difference of squares.
type offset int16

const (
	east  offset = 1
	north offset = gridSide
)

func (s Step) offset() offset { return offset(s.Ranks)*north + offset(s.Files)*east }

// plus wraps inside the grid, which lets the compiler drop bounds checks.
func (sq Square) plus(o offset) Square { return (sq + Square(o)) % gridCells }
