package chess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Rules is the pieces that a user has defined, and what a pawn may become. The zero Rules is
// ordinary chess. Rules never change, and == compares them. Each [Position] carries its own.
type Rules struct {
	// defined is empty if no piece is defined. Otherwise it holds the reaches of each letter from A to Z,
	// and then each atom's greatest reach among them. It is a string so that Rules stay comparable.
	defined string
	// promotions has a Role in each byte. It is empty for the usual four.
	promotions string
}

// MaxDefined is the most pieces that one Rules can define.
const MaxDefined = 16

const (
	alphabetSize    = 26
	promoteKey      = "promote"
	usualLetters    = "QRBN"
	usualPromotions = string(rune(Queen)) + string(rune(Rook)) + string(rune(Bishop)) + string(rune(Knight))
)

// ParseRules reads such text as "M=WF H=NN promote=QRBNM". An empty text is ordinary chess.
//
// A piece is a letter other than K, P and V, which may be that of a built-in piece, and its moves in Betza's notation:
// a sum of the atoms W, F, D, N, A, H, C, Z and G. A doubled atom rides, as in NN, and a number limits the ride, as in W3.
// R, B, Q and K are short for WW, FF, WWFF and WF. After "promote" come the letters of what a pawn may become.
func ParseRules(text string) (Rules, error) {
	r, _, err := Rules{}.with(strings.Fields(text))
	return r, err
}

// with returns the rules with some definitions added, and a warning for each earlier definition that they replace.
func (r Rules) with(definitions []string) (changed Rules, warnings []string, err error) {
	var given [alphabetSize]reaches
	var promote string
	for _, definition := range definitions {
		key, value, hasSign := strings.Cut(definition, "=")
		switch {
		case !hasSign && key != promoteKey:
			err = errors.New("want a letter, = and its moves, with no space among them, such as M=WF")
		case key != promoteKey:
			err = define(&given, key, value)
		case value == "" || promote != "" && promote != value:
			err = errors.New("want one list of letters, such as promote=QRBN")
		default:
			promote = value
		}
		if err != nil {
			return r, nil, fmt.Errorf("%.40q: %w", definition, err)
		}
	}
	for i, moves := range given {
		earlier := r.reachesAt(i)
		if moves == (reaches{}) {
			given[i] = earlier
		} else if earlier != moves && earlier != (reaches{}) {
			warnings = append(warnings, fmt.Sprintf("the position's own %c=%s takes the place of %[1]c=%[3]s", 'A'+i, moves, earlier))
		}
	}
	changed.defined, err = pack(&given)
	if err != nil {
		return r, nil, err
	}
	changed.promotions, err = changed.parsePromotions(cmp.Or(promote, r.promotionLetters()))
	if own := r.promotionLetters(); own != usualLetters && own != changed.promotionLetters() {
		warnings = append(warnings, fmt.Sprintf("the position's own promote=%s takes the place of promote=%s", promote, own))
	}
	return changed, warnings, err
}

// define reads one piece into its letter's place.
func define(pieces *[alphabetSize]reaches, letter, betza string) error {
	letter = strings.ToUpper(letter)
	switch {
	case len(letter) != 1 || letter[0] < 'A' || letter[0] > 'Z':
		return errors.New("want a letter, = and its moves, such as M=WF")
	case strings.ContainsAny(letter, "KPV"):
		return errors.New("the letters K, P and V are taken: they are the king, the pawn and the v of a table's name")
	}
	moves, err := parseBetza(betza)
	if err != nil {
		return err
	}
	place := &pieces[letter[0]-'A']
	if *place != (reaches{}) && *place != moves {
		return fmt.Errorf("%s is already %s", letter, *place)
	}
	*place = moves
	return nil
}

// pack returns the field Rules.defined. It leaves out a letter that is defined to move as its built-in piece does.
func pack(pieces *[alphabetSize]reaches) (string, error) {
	var packed []byte
	var greatest reaches
	count := 0
	for i, moves := range pieces {
		if moves == roles[builtInRole(rune('A'+i))].reaches {
			moves = reaches{}
		} else if moves != (reaches{}) {
			count++
		}
		for a, reach := range moves {
			greatest[a] = max(greatest[a], reach)
		}
		packed = append(packed, moves[:]...)
	}
	switch {
	case count > MaxDefined:
		return "", fmt.Errorf("%d pieces are defined, want at most %d", count, MaxDefined)
	case count == 0:
		return "", nil
	default:
		return string(append(packed, greatest[:]...)), nil
	}
}

func (r Rules) parsePromotions(letters string) (string, error) {
	var chosen []byte
	for _, letter := range letters {
		piece, ok := r.ParsePiece(letter)
		if !ok {
			return "", fmt.Errorf("a pawn cannot become %q, since no piece has that letter", letter)
		}
		if piece.Role() == King || piece.Role() == Pawn {
			return "", fmt.Errorf("a pawn cannot become a %s", piece.Role())
		}
		if !slices.Contains(chosen, byte(piece.Role())) {
			chosen = append(chosen, byte(piece.Role()))
		}
	}
	if len(chosen) == len(usualPromotions) && strings.Trim(string(chosen), usualPromotions) == "" {
		return "", nil
	}
	return string(chosen), nil
}

// String returns the form that ParseRules reads.
func (r Rules) String() string {
	var definitions []string
	for _, role := range r.Defined() {
		definitions = append(definitions, string(role.Letter())+"="+r.Betza(role))
	}
	if letters := r.promotionLetters(); letters != usualLetters {
		definitions = append(definitions, promoteKey+"="+letters)
	}
	return strings.Join(definitions, " ")
}

func (r Rules) promotionLetters() (letters string) {
	for _, role := range r.Promotions() {
		letters += string(role.Letter())
	}
	return letters
}

// Defined returns the roles of the defined pieces, in the order of their letters. None of them is one of the package's constants.
func (r Rules) Defined() (defined []Role) {
	for i := 0; i < alphabetSize && r.hasPieces(); i++ {
		if r.reachesAt(i) != (reaches{}) {
			defined = append(defined, definedRole(rune('A'+i)))
		}
	}
	return defined
}

// Promotions returns the roles that a pawn may become.
func (r Rules) Promotions() []Role { return []Role(r.promotionBytes()) }

func (r Rules) promotionBytes() string {
	if r.promotions == "" {
		return usualPromotions
	}
	return r.promotions
}

// Betza returns how a role moves, in one spelling for all the ways to write that. It is empty for a pawn.
func (r Rules) Betza(role Role) string { return r.reachesOf(role).String() }

// Rides returns the ways in which a role moves and captures. Two of them may land on the same square. A pawn has none.
func (r Rules) Rides(role Role) []Ride { return r.reachesOf(role).rides() }

// ParsePiece is like the function [ParsePiece], but reads a letter that the rules define as that piece.
func (r Rules) ParsePiece(symbol rune) (Piece, bool) {
	piece, ok := ParsePiece(symbol)
	if !r.hasPieces() {
		return piece, ok
	}
	color, letter := colorOf(symbol), unicode.ToUpper(symbol)
	if symbol > unicode.MaxASCII {
		color = piece.Color()
		letter = piece.Role().Letter()
	}
	if letter >= 'A' && letter <= 'Z' && r.has(definedRole(letter)) {
		return definedRole(letter).Of(color), true
	}
	if !r.has(piece.Role()) {
		return NoPiece, false
	}
	return piece, ok
}

// has reports whether a role exists under the rules. A built-in one does unless a definition has taken its letter.
func (r Rules) has(role Role) bool {
	if !r.hasPieces() {
		return role >= Pawn && role <= Amazon
	}
	letter := role.Letter()
	return letter != 0 && role.isDefined() == (r.reachesAt(int(letter-'A')) != reaches{})
}

// letters lists the men that a FEN may have.
func (r Rules) letters() string {
	letters := "KQRBNPACZ"
	for _, role := range r.Defined() {
		if !strings.ContainsRune(letters, role.Letter()) {
			letters += string(role.Letter())
		}
	}
	return letters
}

func (r Rules) hasPieces() bool { return r.defined != "" }

func (r Rules) reachesOf(role Role) reaches {
	if role.isDefined() {
		return r.reachesAt(int(role.Letter() - 'A'))
	}
	return roles[role].reaches
}

// reachesAt takes a letter's place in the alphabet, or alphabetSize for the greatest reaches.
func (r Rules) reachesAt(i int) (moves reaches) {
	if r.hasPieces() {
		copy(moves[:], r.defined[i*len(moves):])
	}
	return moves
}
