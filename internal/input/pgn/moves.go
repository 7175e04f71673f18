package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// spacing closes the gaps in a result or a move.
var spacing = strings.NewReplacer(" - ", "-", " x ", "x", " : ", ":")

func normalised(moves string) string {
	if strings.Contains(moves, ",") && strings.Contains(moves, "(") {
		moves = withSanmillsPointsNamed(moves)
	}
	// A search is slow for text that starts with a space, since every move is followed by one.
	if strings.Contains(moves, "- ") || strings.Contains(moves, "x ") || strings.Contains(moves, ":") {
		return spacing.Replace(moves)
	}
	return moves
}

// readMoves takes clean, normalised text that holds no comment or tag. If a result ends the game, it returns what follows.
func (r *Reader) readMoves(line int, rest string) string {
	for rest != "" && !r.done {
		end := 1
		switch rest[0] {
		case ' ', ',':
		case '(':
			r.openVariation(line)
		case ')':
			r.closeVariation(line)
		default:
			if score, after := cutScore(rest); score != "" {
				r.readScore(line, score)
				rest = after
				continue
			}
			end = wordEnd(rest)
			r.readWord(line, rest[:end])
		}
		rest = rest[end:]
	}
	return rest
}

func wordEnd(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '(':
			// An old way to write a promotion: e8(Q).
			if i+2 < len(s) && s[i+2] == ')' && (strings.IndexByte("QRBN", s[i+1]) >= 0 || pieceAfterPawn(s[:i], s[i+1])) {
				i += 2
				continue
			}
			return i
		case ' ', ')', '$', ',':
			return i
		}
	}
	return len(s)
}

// pieceAfterPawn holds for a capital of any language after a pawn's move to an end rank.
func pieceAfterPawn(move string, letter byte) bool {
	return move[0] >= 'a' && letter >= 'A' && letter <= 'Z' && (strings.HasSuffix(move, "1") || strings.HasSuffix(move, "8"))
}

func (r *Reader) openVariation(line int) {
	if r.depth == 0 {
		r.openLine = line
	}
	if r.isFragment && r.mainMoves == 0 {
		r.fail(line, "they start with a variation, which follows no move")
	}
	r.depth++
	if r.depth > maxDepth {
		r.fail(line, "variations lie more than %d deep", maxDepth)
	}
	r.add(Open, line, "")
}

func (r *Reader) closeVariation(line int) {
	if r.depth == 0 {
		r.fail(line, "this ) closes no variation")
		return
	}
	r.depth--
	r.add(Close, line, "")
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// CutNumber splits off a move number with its dots, such as "12." or "12...".
func CutNumber(word string) (number, rest string) {
	digits := 0
	for digits < len(word) && isDigit(word[digits]) {
		digits++
	}
	end := digits
	for end < len(word) && word[end] == '.' {
		end++
	}
	if end == digits {
		return "", word
	}
	return word[:end], word[end:]
}

// readScore ends the game, unless the result only repeats the last game's. In a variation it is a sign.
func (r *Reader) readScore(line int, spelling string) {
	if r.followsGame && !r.hasText && len(r.game.Tags) == 0 {
		return
	}
	r.start(line)
	if r.depth > 0 {
		r.add(Glyph, line, spelling)
		return
	}
	r.game.Result = scores[spelling]
	r.game.spelling = spelling
	r.done = true
}

func (r *Reader) readWord(line int, word string) {
	if number, move := CutNumber(word); number != "" {
		r.start(line)
		r.number = number
		word = move
	}
	if word == "" {
		return
	}
	if isPlain(word) {
		r.readMove(line, word)
		return
	}
	if scores[word] != "" {
		r.readScore(line, word)
		return
	}
	word, score := cutJoinedScore(word)
	// A mark may stand between a Morris move and its capture.
	if x := strings.LastIndexAny(word, "xX"); x > 0 && !isLetterOrDigit(word[x-1]) && word[x-1] != '-' && word[x-1] != '=' && (isDigit(word[0]) || isDigit(word[1]) || word[0] == '!' || word[0] == '?') {
		r.readMarkedMove(line, word[:x])
		word = word[x:]
	}
	r.readMarkedMove(line, word)
	if score != "" {
		r.readScore(line, score)
	}
}

// isPlain holds for the usual word, which is letters and digits with a digit at its end, and perhaps a check.
func isPlain(word string) bool {
	word = strings.TrimSuffix(word, "+")
	for i := range len(word) {
		if !isLetterOrDigit(word[i]) {
			return false
		}
	}
	return word != "" && isDigit(word[len(word)-1])
}

func isLetterOrDigit(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' || isDigit(b) }

func (r *Reader) readMarkedMove(line int, word string) {
	// A solution may end as a sentence does.
	if bare := strings.TrimSuffix(word, "."); bare != "" && !strings.Contains(bare, ".") {
		word = bare
	}
	move, sign := cutSign(word)
	if word[0] == '$' || isSign(move) {
		r.add(Glyph, line, word)
		return
	}
	r.readMove(line, move)
	if sign != "" {
		r.add(Glyph, line, sign)
	}
}

func (r *Reader) readMove(line int, move string) {
	const longestMove = 32
	if r.lastMove > 0 && isSuffix(move) && len(r.game.Tokens[r.lastMove-1].Text) < longestMove {
		r.game.Tokens[r.lastMove-1].Extend(move)
		return
	}
	r.add(Move, line, move)
	if r.depth == 0 {
		r.mainMoves++
	}
}

// Extend adds to a move a part that was written apart from it. Any ! and ? stay at the end.
func (t *Token) Extend(suffix string) {
	move := strings.TrimRight(t.Text, "!?")
	t.Text = move + suffix + t.Text[len(move):]
}

// cutSign splits off a judgement that is joined to its move. A check's +, and any ! and ?, stay on the move.
func cutSign(word string) (move, sign string) {
	move = strings.TrimRightFunc(word, func(r rune) bool {
		isFigurine := r >= '♔' && r <= '♟'
		return !unicode.IsDigit(r) && !unicode.In(r, unicode.Latin, unicode.Cyrillic) && !isFigurine && !strings.ContainsRune("#†‡:).", r)
	})
	sign = word[len(move):]
	if _, isKnown := nags[sign]; !isKnown || strings.Trim(sign, "!?") == "" {
		sign = strings.TrimPrefix(sign, "+")
		sign = strings.TrimLeft(sign, "!?")
	}
	if move == "" || strings.Trim(sign, "+!?") == "" {
		return word, ""
	}
	return word[:len(word)-len(sign)], sign
}

// isSign holds for such judgements as "!?", "+-" and "±", for the letters that mark a novelty,
// a diagram or an editor's remark, and for the words that a scoresheet ends with.
func isSign(word string) bool {
	switch strings.Trim(word, "!?.") {
	case "N", "TN", "D", "RR", "Diagram", "ch", "mate", "White", "Black", "wins", "resigns", "Resigns", "resigned", "draw", "Draw", "drawn", "Drawn", "remis", "Remis":
		return true
	case "--", "<>", "@@@@": // null moves
		return false
	}
	isRussianCastling := strings.HasPrefix(word, "О-О")
	return !isRussianCastling && !strings.ContainsFunc(word, func(r rune) bool { return r < utf8.RuneSelf && isLetterOrDigit(byte(r)) })
}

// isSuffix holds for a word that belongs to the move before it: "e.p.", or a
// Morris capture such as "xb2". On a wide chessboard "x4" is a pawn's move, and "Xb2" may be a defined piece's.
func isSuffix(word string) bool {
	if len(word) >= 2 && word[0] == 'X' && word[1] >= 'a' {
		return false
	}
	isCapture := len(word) >= 3 && word[0]|0x20 == 'x' && word[1]|0x20 >= 'a' && word[1]|0x20 <= 'g' && word[2] >= '1' && word[2] <= '7'
	return isCapture || strings.HasPrefix(word, "e.p.") || strings.HasPrefix(word, "ep") && strings.TrimRight(word, "+#") == "ep"
}
