package chess

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// parseCastling reads a FEN's rights. Unless the game is known to be Chess960, a
// letter of KQkq whose men are not at home is more often a slip than X-FEN.
func (p *Position) parseCastling(field string, isChess960 bool) (warnings []string, err error) {
	if field == "-" {
		return nil, nil
	}
	if strings.Trim(field, "KQkqABCDEFGHabcdefgh") != "" {
		return nil, fmt.Errorf("castling field is %.20q, want - or some of KQkq, or of the files of Chess960's rooks", field)
	}
	if p.size != Standard() {
		return []string{"castling rights dropped: there is castling on 8x8 only"}, nil
	}
	if !p.rules.has(Rook) {
		return []string{"castling rights dropped: only the rook castles, and R is defined as another piece"}, nil
	}
	isChess960 = isChess960 || strings.Trim(field, "KQkqAHah") != ""
	letters := []rune(field)
	slices.Sort(letters)
	letters = slices.Compact(letters)
	if !isChess960 && p.fitsOnlyChess960(letters) {
		isChess960 = true
		if strings.Trim(field, wingLetters) == "" {
			warnings = append(warnings, "the castling rights fit only Chess960, and were read so: write - if there are none")
		}
	}
	for _, letter := range letters {
		if reason := p.grant(letter, isChess960); reason != "" {
			warnings = append(warnings, fmt.Sprintf("castling right %c dropped: %s", letter, reason))
		}
	}
	return warnings, nil
}

// grant adds the right that a letter names, or says why it cannot be real.
func (p *Position) grant(letter rune, isChess960 bool) (reason string) {
	color := colorOf(letter)
	if wing := strings.IndexRune(wingLetters+"HAha", letter); wing >= 0 {
		c := usualCastling(wing % len(wingLetters))
		other, fits := p.castlingNamed(letter)
		switch isWing := wing < len(wingLetters); {
		case p.cells[c.king] == King.Of(color) && p.cells[c.rook] == Rook.Of(color):
			return p.addRight(c)
		case !fits:
			return fmt.Sprintf("it needs a %s king on %s and rook on %s", color, c.king, c.rook)
		case isWing && !isChess960:
			return fmt.Sprintf("it needs a %s king on %s and rook on %s; for Chess960 write %c", color, c.king, c.rook, other.fileLetter())
		}
	}
	c, fits := p.castlingNamed(letter)
	if !fits {
		return fmt.Sprintf("it needs the %s king on its first rank, and a rook there on that file", color)
	}
	return p.addRight(c)
}

func (p *Position) addRight(c castling) (reason string) {
	if !p.MayCastle(c.rook) && p.Castling()&(1<<c.wing()) != 0 {
		return "another rook has the right on that wing"
	}
	p.rightHolders.kings |= homeOf[c.king]
	p.rightHolders.rooks |= homeOf[c.rook]
	return ""
}

func colorOf(letter rune) Color {
	if unicode.IsLower(letter) {
		return Black
	}
	return White
}

// castlingNamed returns the castling of Chess960 that a letter names: a rook's file, or the outermost rook of a wing.
func (p *Position) castlingNamed(letter rune) (c castling, fits bool) {
	color := colorOf(letter)
	king := p.King(color)
	if homeOf[king]&homesOf(color) == 0 {
		return c, false
	}
	rook := SquareAt(int(unicode.ToLower(letter)-'a'), king.Rank())
	if wing := strings.IndexRune(wingLetters, letter); wing >= 0 {
		inward := [...]offset{-east, east}[wing%2]
		rook = usualCastling(wing).rook
		for rook != king && p.cells[rook] != Rook.Of(color) {
			rook = rook.plus(inward)
		}
	}
	return newCastling(king, rook), p.cells[rook] == Rook.Of(color)
}

// fitsOnlyChess960 reports whether there are several rights, which ordinary chess cannot have and one start of Chess960 can.
func (p *Position) fitsOnlyChess960(letters []rune) bool {
	var all []castling
	for _, letter := range letters {
		c, fits := p.castlingNamed(letter)
		differs := func(other castling) bool {
			return other.king.File() != c.king.File() || other.wing()%2 == c.wing()%2 && other.rook.File() != c.rook.File()
		}
		if !fits || slices.ContainsFunc(all, differs) {
			return false
		}
		all = append(all, c)
	}
	return len(all) > 1 && slices.ContainsFunc(all, func(c castling) bool { return !c.isUsual() })
}

// fileLetter names a right as Shredder-FEN does.
func (c castling) fileLetter() rune { return [...]rune{'A', 'a'}[c.wing()/2] + rune(c.rook.File()) }

// castlingField writes Chess960's rights as Shredder-FEN, which no reader takes for ordinary ones.
func (p *Position) castlingField() string {
	if !p.IsChess960() {
		return p.Castling().String()
	}
	var letters []rune
	for c := range p.castlings {
		letters = append(letters, c.fileLetter())
	}
	return string(letters)
}
