package chess

import (
	"fmt"
	"strings"
	"unicode"
)

// MarshalText writes the square's name.
func (sq Square) MarshalText() ([]byte, error) { return []byte(sq.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (sq *Square) UnmarshalText(name []byte) (err error) {
	*sq = NoSquare
	if string(name) != NoSquare.String() {
		*sq, err = ParseSquare(string(name))
	}
	return err
}

// MarshalText writes the move in UCI form.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what MarshalText writes. It knows no position, so it does not check that the move is legal,
// and reads a built-in piece's letter as that piece even if some rules redefine it. [Position.ParseMove] does both right.
func (m *Move) UnmarshalText(text []byte) error {
	*m = Move{}
	if string(text) == m.String() {
		return nil
	}
	from, rest := cutSquare(string(text))
	to, rest := cutSquare(rest)
	promotion := NoPiece
	if len(rest) == 1 {
		promotion = promotedBy(from, to, rune(rest[0]))
	}
	if from == NoSquare || to == NoSquare || rest != "" && promotion == NoPiece {
		return fmt.Errorf("%w %.20q: want two squares, as in e2e4 or e7e8q", ErrUnreadableMove, text)
	}
	*m = Move{from, to, promotion.Role()}
	return nil
}

// promotedBy reads a promotion's letter. One that is not built in is taken for a defined piece, if a pawn could make the move.
func promotedBy(from, to Square, letter rune) Piece {
	piece, ok := ParsePiece(letter)
	files, ranks := to.File()-from.File(), to.Rank()-from.Rank()
	if !ok && files*files <= 1 && ranks*ranks == 1 && letter >= 'a' && letter <= 'z' && letter != 'v' {
		return definedRole(unicode.ToUpper(letter)).Of(Black)
	}
	return piece
}

// MarshalText writes the form that [ParseRules] reads.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}

// cutSquare takes a square's name from the start of a text. It returns NoSquare if there is none.
func cutSquare(text string) (sq Square, rest string) {
	rest = strings.TrimLeftFunc(text[min(1, len(text)):], unicode.IsDigit)
	sq, _ = ParseSquare(text[:len(text)-len(rest)])
	return sq, rest
}

// MarshalText writes the position's FEN. That of the zero Position is empty.
func (p Position) MarshalText() ([]byte, error) {
	if p.Size() == (Size{}) {
		return nil, nil
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads what MarshalText writes. It is [ParseFEN] without the warnings.
func (p *Position) UnmarshalText(fen []byte) (err error) {
	*p = Position{}
	if len(fen) > 0 {
		*p, _, err = ParseFEN(string(fen))
	}
	return err
}
