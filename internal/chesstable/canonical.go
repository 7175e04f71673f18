package chesstable

import (
	"cmp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// A table is known by how its pieces move. So this package gives them letters of its own: a piece that
// moves as a built-in one has that one's, and the rest have spareLetters, in the order of their Betza text.

const spareLetters = "DEFGHIJLMOSTUWXY"

// moves is how a man moves, as chess.Rules spells it in Betza's notation. A pawn's is empty.
type moves = string

// builtInMoves is that of each role in strongestFirst that needs no definition.
var builtInMoves = func() map[moves]chess.Role {
	all := map[moves]chess.Role{}
	for _, role := range strongestFirst[len(spareLetters):] {
		all[chess.Rules{}.Betza(role)] = role
	}
	return all
}()

// canonicalRules is a user's rules respelled with those letters. It defines only the pieces that some men are, or can promote to.
type canonicalRules struct {
	rules   chess.Rules
	defined []moves // in the order of spareLetters
}

// newCanonicalRules takes at most chess.MaxDefined kinds of piece besides the built-in ones. Without a pawn among the men, the promotions do not matter.
func newCanonicalRules(men, promotions []moves) (d canonicalRules) {
	if !slices.Contains(men, "") {
		promotions = nil
	}
	d.defined = slices.DeleteFunc(slices.Concat(men, promotions), func(m moves) bool { return builtInMoves[m] != chess.NoRole })
	slices.Sort(d.defined)
	d.defined = slices.Compact(d.defined)
	var text strings.Builder
	for i, m := range d.defined {
		text.WriteString(spareLetters[i:i+1] + "=" + m + " ")
	}
	promotions = slices.SortedFunc(slices.Values(promotions), func(a, b moves) int { return cmp.Compare(strengthRank[d.role(a)], strengthRank[d.role(b)]) })
	for i, m := range promotions {
		if i == 0 {
			text.WriteString("promote=")
		}
		text.WriteRune(d.role(m).Letter())
	}
	d.rules, _ = chess.ParseRules(text.String()) // each part comes from rules that were read before
	return d
}

// canonicalRulesOf returns the canonical rules for some roles of a user's rules.
func canonicalRulesOf(rules chess.Rules, roles []chess.Role) canonicalRules {
	return newCanonicalRules(movesOf(rules, roles), movesOf(rules, rules.Promotions()))
}

func movesOf(rules chess.Rules, roles []chess.Role) (all []moves) {
	for _, role := range roles {
		if role != chess.King {
			all = append(all, rules.Betza(role))
		}
	}
	return all
}

func (d canonicalRules) role(m moves) chess.Role {
	if i := slices.Index(d.defined, m); i >= 0 {
		return strongestFirst[i]
	}
	return builtInMoves[m]
}

// piece translates a piece of a user's rules.
func (d canonicalRules) piece(rules chess.Rules, piece chess.Piece) chess.Piece {
	if piece.Role() <= chess.Amazon {
		return piece
	}
	return d.role(rules.Betza(piece.Role())).Of(piece.Color())
}

// translated returns a position as its table has it. That is the same one in ordinary chess.
func translated(p *chess.Position) *chess.Position {
	if p.Rules() == (chess.Rules{}) {
		return p
	}
	var roles []chess.Role
	for _, piece := range p.Men() {
		roles = append(roles, piece.Role())
	}
	slices.Sort(roles)
	d := canonicalRulesOf(p.Rules(), slices.Compact(roles))
	return new(respelled(p, d.rules, func(piece chess.Piece) chess.Piece { return d.piece(p.Rules(), piece) }))
}

// respelled returns a position under other rules, which must have what translate gives for each of its men.
func respelled(p *chess.Position, rules chess.Rules, translate func(chess.Piece) chess.Piece) chess.Position {
	const fenFields = 6
	fields := strings.Fields(p.String())[:fenFields]
	fields[0] = strings.Map(func(symbol rune) rune {
		if piece, ok := p.Rules().ParsePiece(symbol); ok {
			return translate(piece).Letter()
		}
		return symbol
	}, fields[0])
	// Only a FEN can give a position its rights. This one is a position's own.
	other, _, _ := rules.ParseChess960(strings.Join(fields, " "))
	return other
}

// spelling is how some rules write the men of a table.
type spelling struct {
	rules chess.Rules
	roles [len(strongestFirst)]chess.Role // by strengthRank
}

// spellingUnder returns the letters that a user's rules give a material's men. If they lack one, or promote otherwise, it is the material's own.
func (m Material) spellingUnder(rules chess.Rules) spelling {
	s := spelling{rules: rules}
	// A built-in piece keeps its letter, unless the rules have given that away.
	for _, role := range slices.Concat(rules.Defined(), strongestFirst[len(spareLetters):]) {
		own, _ := rules.ParsePiece(role.Letter())
		if like := m.roleLike(rules, role); own.Role() == role && like != chess.NoRole {
			s.roles[strengthRank[like]] = role
		}
	}
	var used []chess.Role
	for _, piece := range m.pieces() {
		used = append(used, s.roles[strengthRank[piece.Role()]])
	}
	promotions := func(r chess.Rules) []moves {
		return slices.Compact(slices.Sorted(slices.Values(movesOf(r, r.Promotions()))))
	}
	if slices.Contains(used, chess.NoRole) || slices.Contains(used, chess.Pawn) && !slices.Equal(promotions(rules), promotions(m.rules)) {
		return spelling{m.rules, strongestFirst}
	}
	return s
}

// RulesUnder returns the rules in which to show the men to a user: the user's own if they can spell them, and else the canonical ones.
func (m Material) RulesUnder(rules chess.Rules) chess.Rules { return m.spellingUnder(rules).rules }

// roleLike returns the role that a material has for one of a user's rules, or NoRole.
func (m Material) roleLike(rules chess.Rules, role chess.Role) chess.Role {
	return canonicalRules{defined: movesOf(m.rules, m.rules.Defined())}.role(rules.Betza(role))
}

// Has reports whether a piece of a user's rules is among the men, or with swap set, among those with the colours exchanged.
func (m Material) Has(rules chess.Rules, piece chess.Piece, swap bool) bool {
	_, men := m.Set(swap)
	return piece.Role() == chess.King || slices.Contains(men, m.roleLike(rules, piece.Role()).Of(piece.Color()))
}

// InLettersOf returns a position of a table as a user's rules write it, if they can.
func InLettersOf(rules chess.Rules, p *chess.Position) chess.Position {
	s := materialIn(p).spellingUnder(rules)
	return respelled(p, s.rules, func(piece chess.Piece) chess.Piece {
		if piece.Role() == chess.King {
			return piece
		}
		return s.roles[strengthRank[piece.Role()]].Of(piece.Color())
	})
}
