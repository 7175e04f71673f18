package draw

import (
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Mark sets a square or a point off.
type Mark uint8

// The marks. In plain text the first two are brackets round a man, and Holds is a + on an empty square.
// Those after Holds are the numbers from 1.
const (
	Unmarked Mark = iota
	Target        // a king in check, or where a stone goes: (k)
	Actor         // an attacker, or a stone of a mill: [P]
	Holds         // a square of a map
)

// Label sets a place off, with a number from 1 to 9, or with none.
type Label struct {
	Place  string `json:"place"`
	Number int    `json:"number"`
}

// Mark returns the label as a diagram in text has it.
func (l Label) Mark() Mark { return Holds + Mark(l.Number) }

func (m Mark) brackets() string { return [...]string{"  ", "()", "[]", "  "}[min(m, Holds)] }

// sign is for an empty square whose mark is Holds or a number.
func (m Mark) sign() byte { return "+123456789"[m-Holds] }

// background returns the colour of a cell, from the 256 that terminals have.
func (m Mark) background(dark bool) int {
	shades := [...][2]int{Unmarked: {230, 180}, Target: {210, 203}, Actor: {221, 214}, Holds: {157, 114}}[min(m, Holds)]
	if dark {
		return shades[1]
	}
	return shades[0]
}

// Chess draws a board with its coordinates. Unmarked and plain, it is a diagram that Verdict reads.
func Chess(p *chess.Position, marks map[chess.Square]Mark, style Style) string {
	var out strings.Builder
	size := p.Size()
	labelWidth := len(fmt.Sprint(size.Ranks))
	for rank := size.Ranks - 1; rank >= 0; rank-- {
		row := plainRank
		if style == Colored {
			row = coloredRank
		}
		fmt.Fprintf(&out, "%s %s\n", style.Paint(Faint, fmt.Sprintf("%*d", labelWidth, rank+1)), row(p, rank, marks))
	}
	files := strings.Split("abcdefghijklmnopqrstuvwxyz"[:size.Files], "")
	gap := [...]string{Plain: " ", Colored: "  "}[style]
	fmt.Fprintf(&out, "%*s  %s\n", labelWidth, "", style.Paint(Faint, strings.Join(files, gap)))
	return out.String()
}

func plainRank(p *chess.Position, rank int, marks map[chess.Square]Mark) string {
	row := []byte(strings.Repeat(" ", 2*p.Size().Files+1))
	for file := range p.Size().Files {
		sq := chess.SquareAt(file, rank)
		row[2*file+1] = '.'
		switch {
		case p.At(sq) != chess.NoPiece:
			row[2*file+1] = byte(p.At(sq).Letter())
		case marks[sq] >= Holds:
			row[2*file+1] = marks[sq].sign()
		}
		if brackets := marks[sq].brackets(); brackets != Unmarked.brackets() {
			if row[2*file] == ' ' {
				row[2*file] = brackets[0]
			} else {
				row[2*file] = '|' // between two marked men
			}
			row[2*file+2] = brackets[1]
		}
	}
	return strings.TrimRight(string(row), " ")
}

func coloredRank(p *chess.Position, rank int, marks map[chess.Square]Mark) string {
	var row strings.Builder
	for file := range p.Size().Files {
		sq := chess.SquareAt(file, rank)
		symbol := figurine(p.At(sq))
		if p.At(sq) == chess.NoPiece && marks[sq] >= Holds {
			symbol = string(marks[sq].sign())
		}
		fmt.Fprintf(&row, "\x1b[38;5;16;48;5;%dm %s ", marks[sq].background((file+rank)%2 == 0), symbol)
	}
	return row.String() + "\x1b[0m"
}

// figurine falls back on letters for the compound pieces.
func figurine(piece chess.Piece) string {
	role := piece.Role()
	switch {
	case piece == chess.NoPiece:
		return " "
	case role > chess.King:
		return string(piece.Letter())
	case piece == chess.Pawn.Of(chess.Black):
		return "♟\uFE0E" // as text, not as the emoji
	default:
		return string('♔' + rune(chess.King-role) + 6*rune(piece.Color()))
	}
}

// NumberedRows draws rows of letters with numbers for both coordinates, from (1,1) at the top left.
func NumberedRows(rows []string, style Style) string {
	var out strings.Builder
	heading := "y\\x"
	for x := range rows[0] {
		heading += fmt.Sprintf("%3d", x+1)
	}
	out.WriteString(style.Paint(Faint, heading) + "\n")
	for y, row := range rows {
		fmt.Fprintf(&out, "%s  %s\n", style.Paint(Faint, fmt.Sprintf("%3d", y+1)), strings.Join(strings.Split(row, ""), "  "))
	}
	return out.String()
}

// Attack says which men attack a king, and adds them to the marks.
func Attack(p *chess.Position, king chess.Square, marks map[chess.Square]Mark) (sentence string, attacked bool) {
	var men []string
	for _, sq := range p.Attackers(king, p.At(king).Color().Other()) {
		men = append(men, fmt.Sprintf("the %s on %s", p.At(sq).Role(), sq))
		marks[sq] = max(marks[sq], Actor)
		marks[king] = Target
	}
	if len(men) == 0 {
		return fmt.Sprintf("Nothing attacks the %s on %s.", p.At(king), king), false
	}
	return fmt.Sprintf("The %s on %s is attacked by %s.", p.At(king), king, phrase.List(men)), true
}

// RaceEnd says how a pawn race that is over has ended.
func RaceEnd(p pawnrace.Position) string {
	return [...]string{
		pawnrace.Promoted: "The white pawn has promoted.",
		pawnrace.Taken:    "The white pawn is taken.",
		pawnrace.Blocked:  "The white pawn is blocked, so White has no move.",
	}[p.Ending()]
}
