package chess

import (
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

// Role is a kind of man, such as a knight, without its colour. A man is any piece or pawn.
type Role uint8

// The built-in roles. The zero Role is none. [Rules] may define others.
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

// definedRole returns the role of a capital letter that some Rules define. A Piece has its colour in bits 4 and 5,
// so the role keeps the letter's low four bits where they are, and has 1 (A to O) or 2 (P to Z) in bits 6 and 7.
func definedRole(letter rune) Role { return Role((letter>>4-3)<<6 | letter&15) }

func (r Role) isDefined() bool { return r > Amazon && roles[r].letter != 0 }

// builtInRole returns the role that has a capital letter in ordinary chess, or NoRole.
func builtInRole(letter rune) Role {
	for role := Pawn; role <= Amazon; role++ {
		if role.Letter() == letter {
			return role
		}
	}
	return NoRole
}

// movement is a set of the ways to move for which the generator has fast paths.
type movement uint8

const (
	slidesStraight movement = 1 << iota
	slidesDiagonally
	leapsAsKnight
	stepsAsKing
)

func (r reaches) movement() (g movement) {
	for way, holds := range map[movement]bool{
		slidesStraight: r[wazir] == unlimited, slidesDiagonally: r[ferz] == unlimited,
		leapsAsKnight: r[knightAtom] == 1, stepsAsKing: r[wazir] == 1 && r[ferz] == 1,
	} {
		if holds {
			g |= way
		}
	}
	return g
}

// roleFacts is what is known of a role without any Rules. Of a defined role, that is only its letter.
type roleFacts struct {
	letter   rune
	movement movement
	reaches  reaches
	name     string
}

// roles has no moves for the pawn, since those depend on its colour.
var roles = func() (all [256]roleFacts) {
	for role, man := range map[Role]struct {
		letter      rune
		name, betza string
	}{
		Knight: {'N', "knight", "N"}, Bishop: {'B', "bishop", "B"}, Rook: {'R', "rook", "R"}, Queen: {'Q', "queen", "Q"}, King: {'K', "king", "K"},
		Archbishop: {'A', "archbishop", "BN"}, Chancellor: {'C', "chancellor", "RN"}, Amazon: {'Z', "amazon", "QN"},
	} {
		moves, _ := parseBetza(man.betza) // they are sound
		all[role] = roleFacts{man.letter, moves.movement(), moves, man.name}
	}
	all[Pawn] = roleFacts{letter: 'P', name: "pawn"}
	for letter := 'A'; letter <= 'Z'; letter++ {
		all[definedRole(letter)] = roleFacts{letter: letter, name: string(letter)}
	}
	return all
}()

// Letter returns the role's capital letter in FEN.
func (r Role) Letter() rune { return roles[r&roleMask].letter }

// String returns the role's name, such as "knight". That of a defined piece is its letter.
func (r Role) String() string { return roles[r&roleMask].name }

// Of returns the piece of this role and the given colour.
func (r Role) Of(c Color) Piece { return Piece(r) | c.bit() }

// Piece is a role with a colour.
type Piece uint8

// NoPiece is the zero Piece: an empty square.
const NoPiece Piece = 0

// Each colour has a bit of a Piece, and the other bits are its role.
// A cell off the board has both colours, so it stops a man as a friend would.
const (
	roleMask       = 0xCF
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
	if role := builtInRole(symbol &^ ('a' - 'A')); role != NoRole {
		return role.Of(colorOf(symbol)), true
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

func (p Piece) movement() movement { return roles[p&roleMask].movement }
