package pgn

import "strings"

// spacing closes the gaps in a result or a move, and opens one between a mate and its result.
var spacing = strings.NewReplacer(" - ", "-", " x ", "x", "#1-0", "# 1-0", "#0-1", "# 0-1")

func respaced(moves string) string {
	if strings.Contains(moves, " - ") || strings.Contains(moves, " x ") || strings.Contains(moves, "#") {
		return spacing.Replace(moves)
	}
	return moves
}

// readMoves takes clean, respaced text that holds no comment or tag. If a result ends the game, it returns what follows.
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
			if i+2 < len(s) && s[i+2] == ')' && strings.IndexByte("QRBN", s[i+1]) >= 0 {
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

func (r *Reader) openVariation(line int) {
	if r.depth == 0 {
		r.openLine = line
	}
	r.depth++
	if r.depth > MaxDepth {
		r.fail(line, "variations lie more than %d deep", MaxDepth)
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

var results = map[string]string{"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2", "½-½": "1/2-1/2", "*": "*"}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// cutNumber splits off a move number with its dots, such as "12." or "12...".
func cutNumber(word string) (number, rest string) {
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

func (r *Reader) readWord(line int, word string) {
	if number, move := cutNumber(word); number != "" {
		r.start(line)
		r.number = number
		word = move
		if word == "" {
			return
		}
	} else if word[0] < 'A' || word[0] > 'z' {
		if result, ok := results[word]; ok {
			r.start(line)
			if r.depth == 0 {
				r.game.Result = result
				r.done = true
			}
			return
		}
	}
	last := len(r.game.Tokens) - 1
	switch {
	case word[0] == '$' || isSign(word):
		r.add(Glyph, line, word)
	case last >= 0 && r.game.Tokens[last].Kind == Move && isSuffix(word) && len(r.game.Tokens[last].Text) < 32:
		r.game.Tokens[last].Text += word
	default:
		move, sign := cutSign(word)
		r.add(Move, line, move)
		if sign != "" {
			r.add(Glyph, line, sign)
		}
		r.hasMoves = r.hasMoves || r.depth == 0
	}
}

// cutSign splits off a judgement that is joined to its move. The marks of check and merit stay on the move.
func cutSign(word string) (move, sign string) {
	if isDigit(word[len(word)-1]) {
		return word, ""
	}
	move = strings.TrimRight(word, "+-=/!?±∓∞□⩲⩱")
	sign = strings.TrimLeft(word[len(move):], "!?")
	if move == "" || strings.Trim(sign, "+!?") == "" {
		return word, ""
	}
	return word[:len(word)-len(sign)], sign
}

// isSign holds for such judgements as "!?", "+-" and "±". Two dashes are a null move.
func isSign(word string) bool {
	for i := range len(word) {
		if letter := word[i] | 0x20; letter >= 'a' && letter <= 'z' || isDigit(word[i]) {
			return word == "N"
		}
	}
	return word != "--"
}

// isSuffix holds for a word that belongs to the move before it: "e.p.", or a
// Morris capture such as "xb2". On a wide chessboard "x4" is a pawn's move.
func isSuffix(word string) bool {
	isCapture := len(word) >= 3 && word[0]|0x20 == 'x' && word[1]|0x20 >= 'a' && word[1]|0x20 <= 'g' && word[2] >= '1' && word[2] <= '7'
	return isCapture || strings.HasPrefix(word, "e.p.") || strings.HasPrefix(word, "ep") && strings.TrimRight(word, "+#") == "ep"
}
