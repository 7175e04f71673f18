package chesstable

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/verdict-solver/verdict/chess"
)

// String returns such a name as "KQvKR". It needs no rules beside it: a defined piece is its moves in brackets, as in
// "K(WF)vK", and any promotions but the usual ones follow an equals sign, as in "KPvK=QCARBN".
func (m Material) String() string {
	names := [2]string{"K", "K"}
	hasPawns := false
	for _, piece := range m.pieces() {
		names[piece.Color()] += m.nameOf(piece.Role())
		hasPawns = hasPawns || piece.Role() == chess.Pawn
	}
	name := names[chess.White] + "v" + names[chess.Black]
	if promotions := m.rules.Promotions(); hasPawns && !slices.Equal(promotions, chess.Rules{}.Promotions()) {
		name += "="
		for _, role := range promotions {
			name += m.nameOf(role)
		}
	}
	return name
}

func (m Material) nameOf(role chess.Role) string {
	if role > chess.Amazon {
		return "(" + m.rules.Betza(role) + ")"
	}
	return string(role.Letter())
}

// ParseMaterial reads what String writes, White's men first. The letters may be in either case, and stand for what the rules say.
func ParseMaterial(name string, size chess.Size, rules chess.Rules) (Material, error) {
	const longestBetza = 32
	wrong := fmt.Errorf("%.30q is not a table's name, want each side's king and men such as KQvKR", name)
	if len(name) > size.Files*size.Ranks+1+2*chess.MaxDefined*longestBetza {
		return Material{}, wrong
	}
	men, promoted, hasPromotions := strings.Cut(name, "=")
	sides := strings.Split(strings.ReplaceAll(men, "V", "v"), "v")
	if len(sides) != 2 || hasPromotions && (promoted == "" || strings.ContainsAny(promoted, "KPkp")) {
		return Material{}, wrong
	}
	var lists [3][]moves // White's men, Black's, and the promotions
	for i, text := range append(sides, promoted) {
		list, kings, err := parseMen(text, rules)
		if err != nil {
			return Material{}, fmt.Errorf("%s: %w", wrong.Error(), err)
		}
		if kings != one(i < len(sides)) {
			return Material{}, wrong
		}
		lists[i] = list
	}
	if !hasPromotions {
		lists[2] = movesOf(rules, rules.Promotions())
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists[:]...))))
	kinds = slices.DeleteFunc(kinds, func(m moves) bool { return builtInMoves[m] != chess.NoRole })
	if len(kinds) > chess.MaxDefined || len(lists[0])+len(lists[1])+2 > size.Files*size.Ranks {
		return Material{}, wrong
	}
	d := newCanonicalRules(slices.Concat(lists[0], lists[1]), lists[2])
	m := Material{Size: size, rules: d.rules}
	for color, list := range lists[:2] {
		for _, man := range list {
			*m.count(d.role(man).Of(chess.Color(color)))++
		}
	}
	return m, nil
}

// parseMen reads letters, and moves in brackets. It only counts the kings.
func parseMen(text string, rules chess.Rules) (men []moves, kings int, err error) {
	for rest := []rune(text); len(rest) > 0; rest = rest[1:] {
		if end := slices.Index(rest, ')'); rest[0] == '(' && end > 0 && !slices.ContainsFunc(rest[:end], unicode.IsSpace) {
			own, err := chess.ParseRules("M=" + string(rest[1:end]))
			if err != nil {
				return nil, 0, errors.Unwrap(err)
			}
			men = append(men, own.Betza(own.Defined()[0]))
			rest = rest[end:]
			continue
		}
		switch piece, ok := rules.ParsePiece(rest[0]); {
		case !ok:
			return nil, 0, fmt.Errorf("no piece has the letter %q", rest[0])
		case piece.Role() == chess.King:
			kings++
		default:
			men = append(men, rules.Betza(piece.Role()))
		}
	}
	return men, kings, nil
}

// AllMaterials returns every table with three up to the given number of men. They are
// queens, rooks, bishops, knights, pawns, and any other piece that the rules define or promote to.
func AllMaterials(size chess.Size, men int, rules chess.Rules) []Material {
	var roles []chess.Role
	for _, letter := range "QRBNP" {
		piece, _ := rules.ParsePiece(letter)
		roles = append(roles, piece.Role())
	}
	roles = slices.Concat(roles, rules.Promotions(), rules.Defined())
	d := canonicalRulesOf(rules, roles)
	all := []Material{{Size: size, rules: d.rules}}
	isListed := map[Material]bool{}
	for i := 0; i < len(all) && all[i].Men() < men; i++ {
		for _, role := range roles {
			for color := chess.White; color <= chess.Black; color++ {
				if more := all[i].with(d.piece(rules, role.Of(color))).canonical(); !isListed[more] {
					isListed[more] = true
					all = append(all, more)
				}
			}
		}
	}
	return all[1:]
}
