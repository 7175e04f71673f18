package pgn

import (
	"strconv"
	"strings"
)

// nags holds the signs that have a number as a Numeric Annotation Glyph (NAG).
var nags = map[string]uint8{
	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13,
	"+=": 14, "⩲": 14, "=+": 15, "⩱": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21,
	"↑": 36, "→": 40, "⇆": 132, "N": 146, "TN": 146,
}

// NAGOf returns the number of a glyph such as "$18" or "+-", if it has one.
func NAGOf(glyph string) (nag uint8, ok bool) {
	if digits, isNumbered := strings.CutPrefix(glyph, "$"); isNumbered {
		number, err := strconv.ParseUint(digits, 10, 8)
		return uint8(number), err == nil
	}
	nag, ok = nags[glyph]
	return nag, ok
}

// GlyphOf writes a NAG.
func GlyphOf(nag uint8) string { return "$" + strconv.Itoa(int(nag)) }

// MarkOf returns a NAG as it is written on a move, such as "!?", or "" if it is no judgement of the move.
func MarkOf(nag uint8) string {
	marks := [...]string{1: "!", "?", "!!", "??", "!?", "?!"}
	if int(nag) < len(marks) {
		return marks[nag]
	}
	return ""
}

// IsPrefix reports whether ChessBase writes a NAG before its move, as it does "better is". It reads one after the move too.
func IsPrefix(nag uint8) bool { return nag >= 140 && nag <= 145 }

// ScoreOf returns the result that a NAG claims for a position, or "" if it speaks of less than that, as ± does.
func ScoreOf(nag uint8) Score { return claimedScores[nag] }

var claimedScores = map[uint8]Score{10: Drawn, 11: Drawn, 12: Drawn, 18: WhiteWins, 19: BlackWins, 20: WhiteWins, 21: BlackWins}

// Mark returns any ! and ? that a move's token ends with.
func (t Token) Mark() string {
	return strings.Trim(t.Text[len(strings.TrimRight(t.Text, "!?+#")):], "+#")
}
