package input

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/internal/input/pgn"
)

// Language is the letters that stand for the pieces in moves. The zero Language leaves them to each game.
type Language struct{ *alphabet }

type alphabet struct {
	// names starts with the one for messages. The rest are codes, and languages with the same letters.
	names []string
	// letters has the king, queen, rook, bishop and knight, with a space between the ways to write one.
	letters [len(englishLetters)]string
}

const englishLetters = "KQRBN"

func newAlphabet(names string, letters ...string) *alphabet {
	return &alphabet{strings.Fields(names), [len(englishLetters)]string(letters)}
}

var (
	english = newAlphabet("English en", "K", "Q", "R", "B", "N")
	german  = newAlphabet("German de Danish da Norwegian no Swedish sv Croatian hr", "K", "D", "T", "L", "S")
	french  = newAlphabet("French fr", "R", "D", "T", "F", "C")
	// Russian is often typed with the Latin letters that look the same.
	russian = newAlphabet("Russian ru", "Кр Кp Kр Kp КР", "Ф", "Л", "С C", "К K")

	commonAlphabets  = []*alphabet{german, french, russian, newAlphabet("Spanish es Italian it Catalan ca", "R", "D", "T", "A", "C")}
	foreignAlphabets = append(slices.Clone(commonAlphabets),
		newAlphabet("Portuguese pt", "R", "D", "T", "B", "C"),
		newAlphabet("Dutch nl", "K", "D", "T", "L", "P"),
		newAlphabet("Polish pl", "K", "H", "W", "G", "S"),
		newAlphabet("Czech cs Slovak sk", "K", "D", "V", "S", "J"),
		newAlphabet("Hungarian hu", "K", "V", "B", "F", "H"),
		newAlphabet("Romanian ro", "R", "D", "T", "N", "C"),
		newAlphabet("Finnish fi", "K", "D", "T", "L", "R"),
	)

	// latinLookalikes replaces the Cyrillic letters that are typed for files, captures and castling.
	latinLookalikes = strings.NewReplacer("а", "a", "с", "c", "е", "e", "х", "x", "О", "O")
)

// UnmarshalText takes a language's English name or its code. An empty name changes nothing.
func (l *Language) UnmarshalText(name []byte) error {
	if len(name) == 0 {
		return nil
	}
	var known []string
	for _, a := range append([]*alphabet{english}, foreignAlphabets...) {
		if slices.ContainsFunc(a.names, func(own string) bool { return strings.EqualFold(own, string(name)) }) {
			l.alphabet = a
			return nil
		}
		for _, own := range a.names {
			if isCode := len(own) == 2; !isCode {
				known = append(known, strings.ToLower(own))
			}
		}
	}
	return fmt.Errorf("%.20q is no language that Verdict knows: want one of %s", name, strings.Join(known, ", "))
}

func (a *alphabet) name() string      { return a.names[0] }
func (a *alphabet) flagValue() string { return strings.ToLower(a.name()) }

// cutPiece takes the alphabet's letter from the start of some text. The letter that it returns is English, or "" if there is none.
func (a *alphabet) cutPiece(s string) (letter, rest string) {
	for i, spellings := range a.letters {
		for spelling := range strings.SplitSeq(spellings, " ") {
			if after, ok := strings.CutPrefix(s, spelling); ok {
				return englishLetters[i : i+1], after
			}
		}
	}
	return "", s
}

// pieceAt returns where a move names a piece by a letter: at its start, or else where a pawn is promoted. It is -1 if it names none.
func pieceAt(move string) int {
	first, _ := utf8.DecodeRuneInString(move)
	if unicode.IsUpper(first) && first != 'O' && first != 'О' && !strings.HasPrefix(move, "Z0") {
		return 0
	}
	if len(move) <= 2 || !unicode.IsLower(first) {
		return -1
	}
	if at := strings.IndexFunc(move, unicode.IsUpper); at > 0 && strings.ContainsRune("18=(/", rune(move[at-1])) {
		return at
	}
	return -1
}

// translate returns a move with English letters. One with a letter that is not the alphabet's
// is put in quotes, so that it cannot be played as an English move.
func (a *alphabet) translate(move string) string {
	if at := pieceAt(move); at >= 0 {
		letter, rest := a.cutPiece(move[at:])
		if letter == "" {
			return "“" + move + "”"
		}
		move = move[:at] + letter + rest
	}
	if a == russian {
		move = latinLookalikes.Replace(move)
	}
	return move
}

// mainMoves yields the text of each move of the main line.
func mainMoves(tokens []pgn.Token) iter.Seq[string] {
	return func(yield func(string) bool) {
		depth := 0
		for i := range tokens {
			depth += tokens[i].Nesting()
			if depth == 0 && tokens[i].Kind == pgn.Move && !yield(tokens[i].Text) {
				return
			}
		}
	}
}

// pieceLetters returns the characters that the pieces of some moves start with, once each, or none if
// no foreign alphabet has them all. Cyrillic anywhere in a move counts as Ф.
func pieceLetters(moves iter.Seq[string]) (letters string) {
	const tooMany = 16 // bytes, more than the letters of any alphabet take
	for move := range moves {
		if at := pieceAt(move); at >= 0 {
			letter, _ := utf8.DecodeRuneInString(move[at:])
			letters = withRune(letters, letter)
		}
		if (move[0] >= utf8.RuneSelf || len(move) > 3) && strings.ContainsAny(move, "расехО") {
			letters = withRune(letters, 'Ф')
		}
		// Only English has N beside B, Q or K. Most games show that within a few moves, which ends the search early.
		if len(letters) > tooMany || len(letters) > 1 && strings.Contains(letters, "N") && strings.ContainsAny(letters, "BQK") {
			return ""
		}
	}
	return letters
}

func withRune(set string, r rune) string {
	if strings.ContainsRune(set, r) {
		return set
	}
	return set + string(r)
}

// mayHave reports whether a game with some piece letters should be tried in a foreign alphabet.
// If they are all English letters too, an illegal move is more likely a slip than a sign of another language.
// The exception is a game whose only letter is R, which may be the French king.
func (a *alphabet) mayHave(letters string) bool {
	for _, letter := range letters {
		if piece, _ := a.cutPiece(string(letter)); piece == "" {
			return false
		}
	}
	return strings.Trim(letters, englishLetters) != "" || a == french && letters != ""
}
