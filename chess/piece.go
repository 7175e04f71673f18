package chess

import (
	"slices"
	"unicode"
)

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string {
	if c == White {
		return "white"
	}
	return "black"
}

// forward is the way that the side's pawns move.
func (c Color) forward() offset { return north - 2*north*offset(c) }

// Role is a kind of man.
type Role uint8

// The roles. The zero Role is none.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
	Archbishop // bishop and knight, written A
	Chancellor // rook and knight, written C
	Amazon     // queen and knight, written Z
)

// gait is a set of ways to move.
type gait uint8

const (
	slidesStraight gait = 1 << iota
	slidesDiagonally
	leapsAsKnight
	stepsAsKing
)

// roles defines every man but the pawn, whose moves depend on its colour.
var roles = [roleMask + 1]struct {
	letter rune
	name   string
	gait   gait
}{
	Pawn:       {'P', "pawn", 0},
	Knight:     {'N', "knight", leapsAsKnight},
	Bishop:     {'B', "bishop", slidesDiagonally},
	Rook:       {'R', "rook", slidesStraight},
	Queen:      {'Q', "queen", slidesStraight | slidesDiagonally},
	King:       {'K', "king", stepsAsKing},
	Archbishop: {'A', "archbishop", slidesDiagonally | leapsAsKnight},
	Chancellor: {'C', "chancellor", slidesStraight | leapsAsKnight},
	Amazon:     {'Z', "amazon", slidesStraight | slidesDiagonally | leapsAsKnight},
}

var (
	straightSteps = []Step{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	diagonalSteps = []Step{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	knightSteps   = []Step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

	promotions = [...]Role{Queen, Rook, Bishop, Knight}
)

// Promotions returns the roles that a pawn may become.
func Promotions() []Role { return slices.Clone(promotions[:]) }

// Slides returns the directions in which the role moves any distance.
func (r Role) Slides() []Step {
	return slices.Concat(r.stepsIf(slidesStraight, straightSteps), r.stepsIf(slidesDiagonally, diagonalSteps))
}

// Leaps returns the role's moves that nothing can block. A pawn has none.
func (r Role) Leaps() []Step {
	return slices.Concat(r.stepsIf(leapsAsKnight, knightSteps),
		r.stepsIf(stepsAsKing, straightSteps), r.stepsIf(stepsAsKing, diagonalSteps))
}

func (r Role) stepsIf(g gait, steps []Step) []Step {
	if roles[r&roleMask].gait&g == 0 {
		return nil
	}
	return steps
}

// Letter returns the role's capital letter in FEN.
func (r Role) Letter() rune { return roles[r&roleMask].letter }

// String returns the role's name, such as "knight".
func (r Role) String() string { return roles[r&roleMask].name }

// Of returns the piece of this role and the given colour.
func (r Role) Of(c Color) Piece { return Piece(r) | c.bit() }

// Piece is a role with a colour.
type Piece uint8

// NoPiece is the zero Piece: an empty square.
const NoPiece Piece = 0

// The low four bits of a Piece are its role, and each colour has a bit above them.
// A cell off the board has both colours, so it stops a man as a friend would.
const (
	roleMask       = 15
	whiteBit Piece = 16
	blackBit Piece = 32
	offBoard       = whiteBit | blackBit
)

func (c Color) bit() Piece { return whiteBit << (c & 1) }

// ParsePiece reads a FEN letter, capital for White, or a figurine such as ♞. It takes the problemists' S for a knight too.
func ParsePiece(symbol rune) (Piece, bool) {
	if symbol >= '♔' && symbol <= '♟' {
		return (King - Role(symbol-'♔')%6).Of(Color((symbol - '♔') / 6)), true
	}
	if symbol == 'S' || symbol == 's' {
		return Knight.Of(colorOf(symbol)), true
	}
	for role := Pawn; role <= Amazon; role++ {
		switch symbol {
		case role.Letter():
			return role.Of(White), true
		case role.Letter() + 'a' - 'A':
			return role.Of(Black), true
		}
	}
	return NoPiece, false
}

// Role returns the piece's role, or NoRole for NoPiece.
func (p Piece) Role() Role { return Role(p & roleMask) }

// Color returns the piece's colour.
func (p Piece) Color() Color { return Color(p/blackBit) & 1 }

// Letter returns the piece's letter in FEN.
func (p Piece) Letter() rune {
	if p.Color() == Black {
		return unicode.ToLower(p.Role().Letter())
	}
	return p.Role().Letter()
}

// String returns such text as "white knight".
func (p Piece) String() string {
	if p == NoPiece {
		return "no piece"
	}
	return p.Color().String() + " " + p.Role().String()
}

func (p Piece) gait() gait { return roles[p&roleMask].gait }
