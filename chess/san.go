package chess

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The three ways in which ParseMove fails. Its errors wrap one of them.
var (
	ErrUnreadableMove = errors.New("unreadable move")
	ErrIllegalMove    = errors.New("illegal move")
	ErrAmbiguousMove  = errors.New("ambiguous move")
)

// SAN returns a legal move in standard algebraic notation, such as "Nbd7" or "exd8=Q#".
func (p *Position) SAN(m Move) string {
	after := *p
	after.Play(m)
	switch {
	case !after.InCheck():
		return p.unmarkedSAN(m)
	case after.Status() == Checkmate:
		return p.unmarkedSAN(m) + "#"
	default:
		return p.unmarkedSAN(m) + "+"
	}
}

func (p *Position) unmarkedSAN(m Move) string {
	piece := p.At(m.From)
	if p.isCastling(m) {
		if m.To < m.From {
			return "O-O-O"
		}
		return "O-O"
	}
	var san string
	if piece.Role() != Pawn {
		san = string(piece.Role().Letter()) + p.origin(m)
	} else if p.IsCapture(m) {
		san = m.From.String()[:1]
	}
	if p.IsCapture(m) {
		san += "x"
	}
	san += m.To.String()
	if m.Promotion != NoRole {
		san += "=" + string(m.Promotion.Letter())
	}
	return san
}

// origin returns as much of the move's first square as tells it from the moves of like pieces.
func (p *Position) origin(m Move) string {
	var rivals squareSet
	(&pattern{role: p.At(m.From).Role(), to: m.To}).findMen(p, &rivals)
	var buffer [usualMoves / 3]Move
	var rival, sameFile, sameRank bool
	for _, other := range p.appendMovesOf(buffer[:0], &rivals, m.To) {
		if other.To == m.To && other.From != m.From && p.At(other.From) == p.At(m.From) {
			rival = true
			sameFile = sameFile || other.From.File() == m.From.File()
			sameRank = sameRank || other.From.Rank() == m.From.Rank()
		}
	}
	name := m.From.String()
	switch {
	case !rival:
		return ""
	case !sameFile:
		return name[:1]
	case !sameRank:
		return name[1:]
	default:
		return name
	}
}

// ParseMove reads a legal move in SAN, long algebraic or UCI form. It accepts figurines,
// castling written with zeros or as the king's move to its rook, and a pawn's capture by its files alone.
// Signs for check and capture may be missing or wrong, and annotations such as !? are ignored.
func (p *Position) ParseMove(text string) (Move, error) {
	want, ok := p.parsePattern(text)
	if !ok && text == strings.ToUpper(text) && len(text) > 1 {
		// Typed in capitals: a piece's letter is followed by another letter, a file's by a digit.
		want, ok = p.parsePattern(text[:1] + strings.ToLower(text[1:]))
		if !ok || isDigit(text[1]) {
			want, ok = p.parsePattern(strings.ToLower(text))
		}
	}
	if !ok {
		return p.parseFilesOnly(text)
	}
	want.findCastling(p)
	var men squareSet
	want.findMen(p, &men)
	if m, ok := want.obviousMove(p, &men); ok {
		return m, nil
	}
	var buffer [usualMoves / 3]Move
	moves := p.appendMovesOf(buffer[:0], &men, want.to)
	matches := moves[:0]
	for _, m := range moves {
		if m.To == want.to && want.matches(p, m) {
			matches = append(matches, m)
		}
	}
	return p.onlyMatch(text, matches)
}

// parseFilesOnly reads a pawn's capture that names only its two files, such as "dc", "d:c" or "gh=Q".
func (p *Position) parseFilesOnly(text string) (Move, error) {
	files := strings.TrimRight(text, "+#!?")
	if len(files) > 2 && strings.ContainsRune("x:*", rune(files[1])) {
		files = files[:1] + files[2:]
	}
	if len(files) < 2 || files[0] != files[1]+1 && files[1] != files[0]+1 {
		return Move{}, fmt.Errorf("%w %.20q", ErrUnreadableMove, text)
	}
	// Any rank will do for reading the rest.
	want, ok := p.parsePattern(files[:1] + "x" + files[1:2] + "1" + files[2:])
	if !ok || want.role != Pawn {
		return Move{}, fmt.Errorf("%w %.20q", ErrUnreadableMove, text)
	}
	return p.onlyMatch(text, slices.DeleteFunc(p.Moves(), func(m Move) bool { return m.To.File() != want.to.File() || !want.matches(p, m) }))
}

// onlyMatch returns the one legal move that a text may stand for, or says why there is none.
func (p *Position) onlyMatch(text string, matches []Move) (Move, error) {
	switch len(matches) {
	case 0:
		return Move{}, fmt.Errorf("%w %.20q in %s", ErrIllegalMove, text, p.String())
	case 1:
		return matches[0], nil
	}
	names := make([]string, len(matches))
	for i, m := range matches {
		names[i] = p.unmarkedSAN(m)
	}
	return Move{}, fmt.Errorf("%w %.20q: it could be %s", ErrAmbiguousMove, text, strings.Join(names, " or "))
}

// pattern is what a written move says. A field is zero where the text leaves it open.
type pattern struct {
	role               Role
	fromFile, fromRank int // from 1
	to                 Square
	promotion          Role
	castles            bool
}

// findCastling sets the target of a pattern that stands for a castling, however it was written, to the To of that castling's Move.
func (want *pattern) findCastling(p *Position) {
	from := SquareAt(want.fromFile-1, want.fromRank-1)
	if !want.castles && p.rightHolders.kings&homeOf[from] == 0 {
		return
	}
	for c := range p.castlings {
		// A king's move to its target could be a step, unless it is longer.
		isLong := max(c.king, c.kingTarget)-min(c.king, c.kingTarget) > 1
		if want.to == c.kingTarget && (want.castles || from == c.king && isLong) || from == c.king && want.to == c.rook {
			want.to = c.move().To
			return
		}
	}
}

// findMen adds to a set the men that might make the move, unless it is castling. It looks back from the target.
func (want *pattern) findMen(p *Position, men *squareSet) {
	piece := want.role.Of(p.turn)
	consider := func(from Square) {
		if p.cells[from%gridCells] == piece && want.allowsOrigin(from) {
			men.toggle(from)
		}
	}
	from := SquareAt(want.fromFile-1, want.fromRank-1)
	switch {
	case from != NoSquare:
		if p.At(from).is(p.turn) {
			men.toggle(from)
		}
	case want.castles:
	case want.role == King && p.King(p.turn) != NoSquare:
		consider(p.King(p.turn))
	case want.role == Pawn:
		back := -p.turn.forward()
		for _, way := range [...]offset{back, 2 * back, back + east, back - east} {
			consider(want.to.plus(way))
		}
	case want.role.isDefined():
		for _, from := range p.definedAttackers(want.to, p.turn) {
			consider(from)
		}
	default:
		g := piece.movement()
		for i, r := range &rays {
			if g&(r.movement|stepsAsKing) != 0 {
				consider(p.firstMan(want.to, r.way, NoSquare))
			}
			if g&leapsAsKnight != 0 {
				consider(want.to.plus(knightLeaps[i]))
			}
		}
	}
}

// obviousMove settles the usual case without the generator: findMen has looked back
// from the target and found one man, and the king is safe without it.
func (want *pattern) obviousMove(p *Position, men *squareSet) (Move, bool) {
	m := Move{From: men.only(), To: want.to}
	king := p.King(p.turn)
	if m.From == NoSquare || king == NoSquare || want.hasFullOrigin() || want.promotion != NoRole {
		return Move{}, false
	}
	var buffer [3 * len(usualPromotions)]Move
	var reaches bool
	switch want.role {
	case King:
		return m, len(p.appendKingSteps(buffer[:0], king, m.To)) == 1
	case Pawn:
		reaches = slices.Contains(p.appendPawnMoves(buffer[:0], m.From), m)
	default:
		reaches = p.canLand(p.cells[m.To%gridCells])
	}
	return m, reaches && !p.attacked(king, p.turn.Other(), m.From)
}

func (want *pattern) hasFullOrigin() bool { return want.fromFile != 0 && want.fromRank != 0 }

func (want *pattern) allowsOrigin(from Square) bool {
	return (want.fromFile == 0 || want.fromFile == from.File()+1) &&
		(want.fromRank == 0 || want.fromRank == from.Rank()+1)
}

// matches reports whether a move fits the pattern in all but its target, which the caller compares.
func (want *pattern) matches(p *Position, m Move) bool {
	return (want.role == NoRole || want.role == p.At(m.From).Role()) &&
		want.allowsOrigin(m.From) &&
		(want.promotion == NoRole || want.promotion == m.Promotion) &&
		(want.castles == p.isCastling(m) || want.hasFullOrigin())
}

// parsePattern reads a move from its end, where the forms differ least.
func (p *Position) parsePattern(text string) (want pattern, ok bool) {
	text = withoutMarks(text)
	if text != "" && (text[0]|0x20 == 'o' || text[0] <= '0') && strings.Trim(text, "Oo0-") == "" {
		zeros := len(text) - strings.Count(text, "-")
		c := usualCastling(2*int(p.turn) + zeros%2)
		return pattern{to: c.kingTarget, castles: true}, zeros == 2 || zeros == 3
	}
	if symbol, size := utf8.DecodeLastRuneInString(text); size > 0 && !isDigit(text[len(text)-1]) {
		piece, ok := p.rules.ParsePiece(symbol)
		if !ok {
			return want, false
		}
		want.promotion = piece.Role()
		text = strings.TrimRight(text[:len(text)-size], "=(/")
	}
	text, rank := cutRank(text)
	text, file := cutFile(text)
	want.to = SquareAt(file-1, rank-1)
	if want.to == NoSquare {
		return want, false
	}
	// On a board that has an x-file, the x of a piece's quiet move is that file.
	quietFromX := p.size.Files > 'x'-'a' && p.At(want.to) == NoPiece && len(text) == 2 && text[0] < 'a'
	captures := false
	if trimmed := withoutSeparator(text); trimmed != text {
		captures = text[len(trimmed)] != '-'
		text = trimmed
	} else if !quietFromX {
		text, captures = strings.CutSuffix(text, "x")
	}
	if symbol, size := utf8.DecodeRuneInString(text); symbol < 'a' || int(symbol-'a') >= p.size.Files {
		if piece, ok := p.rules.ParsePiece(symbol); ok {
			want.role = piece.Role()
			text = text[size:]
		}
	}
	text, want.fromRank = cutRank(text)
	text, want.fromFile = cutFile(text)
	// A king that takes its own rook castles.
	if want.role == King && captures && want.fromFile+want.fromRank == 0 && p.MayCastle(want.to) && p.At(want.to).Color() == p.turn {
		king := p.King(p.turn)
		want.fromFile = king.File() + 1
		want.fromRank = king.Rank() + 1
	}
	if want.role == NoRole && !want.hasFullOrigin() {
		want.role = Pawn
		if want.fromFile == 0 && !captures {
			want.fromFile = file
		}
	}
	return want, text == ""
}

// withoutMarks drops what may follow a move's last square or its promotion.
func withoutMarks(text string) string {
	if plain := strings.TrimSuffix(text, "+"); plain != "" && isDigit(plain[len(plain)-1]) {
		return plain
	}
	text = strings.TrimRight(text, "+#!?†‡ ")
	text = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(text, "e.p."), "ep"), "+# ")
	return strings.TrimRight(text, "):")
}

// withoutSeparator drops any sign but x that stands before a move's last square.
func withoutSeparator(text string) string {
	if n := len(text); n == 0 || text[n-1] >= 'A' && text[n-1] <= 'z' {
		return text
	}
	return strings.TrimRight(text, "-:×*")
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// cutRank removes a rank's number from the end of text. It is 0 if there is none.
func cutRank(text string) (rest string, rank int) {
	n := len(text)
	switch {
	case n >= 2 && isDigit(text[n-1]) && isDigit(text[n-2]) && text[n-2] != '0':
		return text[:n-2], int(text[n-2]-'0')*10 + int(text[n-1]-'0')
	case n >= 1 && isDigit(text[n-1]) && text[n-1] != '0':
		return text[:n-1], int(text[n-1] - '0')
	default:
		return text, 0
	}
}

// cutFile removes a file's letter from the end of text. It is 1 for a, and 0 if there is none.
func cutFile(text string) (rest string, file int) {
	if n := len(text); n > 0 && text[n-1] >= 'a' && text[n-1] <= 'z' {
		return text[:n-1], int(text[n-1]-'a') + 1
	}
	return text, 0
}
