package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// A piece list is how problemists write a position: "White Kg6 Ra1 Black Kh8 Pa7", or "wKg6 wRa1 bKh8 bPa7".

const (
	whiteWord = `(?i:white|wei(?:ß|ss)|blancs?|белые|w:)`
	blackWord = `(?i:black|schwarz|noirs?|ч[её]рные|[bs]:)`
	// men is a letter, if they are no pawns, and their squares.
	men = `(\p{Lu}р? ?|[♔-♟]|[kqrbnsp])?((?:[a-h][1-8])+)\b`
	// sideStart follows a side's name: perhaps the number of its men, and then the first of them or the line's end.
	sideStart = `(?:[ :]*(?:\(\d+\)[ :]*)?` + men + `| ?:$)`
)

var (
	listStart  = text.RarePattern(`^(?i:pieces:? )?(?:(?:` + whiteWord + `|` + blackWord + `)` + sideStart + `|[wb][KQRBNSP][a-h][1-8]\b)`)
	whiteStart = text.RarePattern(`(?:^|[^\pL])(?:` + whiteWord + sideStart + `|wK[a-h][1-8])`)
	blackStart = text.RarePattern(`(?:^|[^\pL])(?:` + blackWord + sideStart + `|[bs]K[a-h][1-8])`)
	// bareSides is a list whose sides only start with their kings.
	bareSides  = text.RarePattern(`^(K[a-h][1-8]\b[^-/;]*)[-/;] *(K[a-h][1-8]\b)`)
	germanSide = text.RarePattern(`(?i)wei(ß|ss)|schwarz|\bs:|\bsK[a-h]`)
	listItem   = text.RarePattern(`^(?:(?i:\(?(white|black) to (?:move|play)(?: and \w+(?: in \w+)?)?\)?)|(?:([wbs])([A-Zp]))?` +
		men + `|(` + whiteWord + `)|(` + blackWord + `)|(?i:pieces|pawns?|and|stipulation|mate in \w+|win|draw)\b|[+=]|\x60+|\(\d+(?: ?\+ ?\d+)?\)|#.*)`)
)

// The groups of listItem.
const (
	turnGroup = 1 + iota
	colorGroup
	coloredLetterGroup
	letterGroup
	squaresGroup
	whiteGroup
	blackGroup
)

func listsMen(line string) bool {
	// The cheap tests come first, so that most lines skip the slow patterns.
	first, _ := utf8.DecodeRuneInString(line)
	return strings.ContainsRune("wbpsnkбч", unicode.ToLower(first)) && !isFENLike(line) && listStart().MatchString(withSidesNamed(line))
}

func isFENLike(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return strings.Count(first, "/") > 1
}

func withSidesNamed(line string) string {
	return bareSides().ReplaceAllString(line, "White ${1} Black ${2}")
}

// listedMan is a man of a list, with its letter as it was written.
type listedMan struct {
	color  chess.Color
	letter string
	square chess.Square
}

type pieceList struct {
	men   []listedMan
	color chess.Color
	turn  game.Side
}

// readPieceList returns the board, and the side to move if the list names it.
func (r *reader) readPieceList(lines []text.Line) (chess.Position, game.Side, error) {
	var list pieceList
	alphabets := []*alphabet{english, german, french, russian}
	for _, line := range lines {
		if germanSide().MatchString(line.Text) {
			alphabets = []*alphabet{german, english} // German first, in which B is a pawn
		}
		if err := list.add(withSidesNamed(line.Text)); err != nil {
			return chess.Position{}, "", &text.Error{Line: line.Number, Cause: err}
		}
	}
	if r.Language.alphabet != nil {
		alphabets = []*alphabet{r.Language.alphabet}
	}
	var firstErr error
	for _, a := range alphabets {
		board, err := list.board(a, r.Rules)
		if err == nil {
			return board, list.turn, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return chess.Position{}, "", firstErr
}

func (l *pieceList) add(line string) error {
	const gaps, squares = " ,;:./-", 64
	for line = strings.TrimLeft(line, gaps); line != ""; {
		item := listItem().FindStringSubmatch(line)
		if item == nil {
			return fmt.Errorf("the list of men has %s, want a man such as Kg6, Sf3 or a7", quoted(line))
		}
		l.turn = cmp.Or(game.Side(strings.ToLower(item[turnGroup])), l.turn)
		if item[whiteGroup] != "" || item[colorGroup] == "w" {
			l.color = chess.White
		} else if item[blackGroup] != "" || item[colorGroup] != "" {
			l.color = chess.Black
		}
		for names := item[squaresGroup]; names != ""; names = names[2:] {
			if len(l.men) == squares {
				return errors.New("the list has more men than the board has squares")
			}
			square := chess.SquareAt(int(names[0]-'a'), int(names[1]-'1'))
			l.men = append(l.men, listedMan{l.color, strings.ToUpper(item[coloredLetterGroup] + strings.TrimSpace(item[letterGroup])), square})
		}
		line = strings.TrimLeft(line[len(item[0]):], gaps)
	}
	return nil
}

func (l *pieceList) board(a *alphabet, rules chess.Rules) (chess.Position, error) {
	board, err := rules.Empty(chess.Standard())
	if err != nil {
		return board, err
	}
	hasLetter := func(letter string) bool {
		return slices.ContainsFunc(l.men, func(m listedMan) bool { return m.letter == letter })
	}
	if a == english && hasLetter("S") && hasLetter("N") && definedRole(rules, "S") == chess.NoRole {
		return board, errors.New("the list has both S and N: where S is the knight and N the nightrider, pass --piece S=N --piece N=NN")
	}
	hasKing := false
	for _, m := range l.men {
		role := cmp.Or(definedRole(rules, m.letter), a.roleOf(m.letter, rules))
		if role == chess.NoRole {
			return board, fmt.Errorf("the list has %s%s, but %s is no piece in %s: --language names another, and --piece defines one", m.letter, m.square, m.letter, a.name())
		}
		if board.At(m.square) != chess.NoPiece {
			return board, fmt.Errorf("the list has two men on %s", m.square)
		}
		board.Put(m.square, role.Of(m.color))
		hasKing = hasKing || role == chess.King
	}
	if !hasKing {
		return board, errors.New("the list has no king")
	}
	return board, nil
}

// definedRole returns the piece that some rules define with a letter, or NoRole.
func definedRole(rules chess.Rules, letter string) chess.Role {
	for _, role := range rules.Defined() {
		if string(role.Letter()) == letter {
			return role
		}
	}
	return chess.NoRole
}

// roleOf returns what a letter of a list stands for, or NoRole.
func (a *alphabet) roleOf(written string, rules chess.Rules) chess.Role {
	letter, _ := a.cutPiece(written)
	symbol, _ := utf8.DecodeRuneInString(cmp.Or(letter, written))
	switch {
	case letter == "" && (written == "" || written == "P" || written == "B" && a == german):
		return chess.Pawn
	case letter == "" && symbol < '♔' && (written != "S" || a != english):
		return chess.NoRole
	}
	piece, _ := rules.ParsePiece(symbol)
	// A German S is a knight, whatever the rules have made of N.
	if letter != "" && letter != written && definedRole(rules, letter) != chess.NoRole {
		return chess.NoRole
	}
	return piece.Role()
}

// gatherOtherSide adds to one side's list the other's, if that follows a blank line.
func (r *reader) gatherOtherSide(b *block) {
	next, _ := r.NextFilled()
	if listed := r.traitsOf(next) & (listsWhite | listsBlack); listed == 0 || b.has(listed) {
		r.Unread(next)
		return
	}
	other := r.gather(next)
	b.lines = append(b.lines, other.lines...)
	b.turn = cmp.Or(b.turn, other.turn)
	b.stipulation = cmp.Or(b.stipulation, other.stipulation)
	b.problem = b.problem.or(other.problem)
}
