package chess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// atom is a letter of Betza's notation: one step, such as the knight's, in all its directions. It is an index into atomLetters.
type atom int

// The atoms that the code needs by name: W, F, D, N, A, H and G.
const (
	wazir atom = iota
	ferz
	dabbaba
	knightAtom
	alfil
	threeleaper
	tripper atom = 8
)

const atomLetters = "WFDNAHCZG"

var atomSteps = func() (all [len(atomLetters)][]Step) {
	for a, step := range [...]Step{{1, 0}, {1, 1}, {2, 0}, {2, 1}, {2, 2}, {3, 0}, {3, 1}, {3, 2}, {3, 3}} {
		for range 4 {
			step = Step{step.Ranks, -step.Files}
			all[a] = append(all[a], step)
		}
		if mirrored := (Step{step.Files, -step.Ranks}); !slices.Contains(all[a], mirrored) {
			for _, step := range all[a] {
				all[a] = append(all[a], Step{step.Files, -step.Ranks})
			}
		}
	}
	return all
}()

// reaches is how a piece moves: for each atom, the most steps that one move takes.
type reaches [len(atomLetters)]uint8

// unlimited is a reach that crosses any board.
const unlimited = MaxSide - 1

// shorthands are the letters that stand for other atoms, with their reach.
var shorthands = map[byte]struct {
	atoms []atom
	reach uint8
}{
	'R': {[]atom{wazir}, unlimited}, 'B': {[]atom{ferz}, unlimited}, 'Q': {[]atom{wazir, ferz}, unlimited}, 'K': {[]atom{wazir, ferz}, 1},
}

// parseBetza reads a sum of atoms. All the ways to write one piece give the same reaches.
func parseBetza(text string) (r reaches, err error) {
	if text == "" {
		return r, errors.New("it has no moves, want Betza's notation such as WF, NN or R3")
	}
	for text != "" {
		letter, rest := text[0], text[1:]
		term, isShort := shorthands[letter]
		if a := strings.IndexByte(atomLetters, letter); a >= 0 {
			term.atoms = []atom{atom(a)}
			term.reach = 1
		} else if !isShort {
			return r, unsupported(text)
		}
		if after, isDoubled := strings.CutPrefix(rest, string(letter)); isDoubled {
			term.reach = unlimited
			rest = after
		}
		after := strings.TrimLeft(rest, "0123456789")
		if digits := rest[:len(rest)-len(after)]; digits != "" {
			limit, _ := strconv.Atoi(digits) // too many digits give the greatest number
			// XBoard and Fairy-Stockfish write 0 for no limit.
			term.reach = uint8(min(cmp.Or(limit, unlimited), unlimited))
		}
		for _, a := range term.atoms {
			r[a] = max(r[a], term.reach)
		}
		text = after
	}
	r.trim(wazir, dabbaba, threeleaper)
	r.trim(ferz, alfil, tripper)
	return r, nil
}

// trim shortens a ride for as long as a longer atom on the same line reaches its last square anyway.
// So W2D becomes WD, and one piece has one spelling.
func (r *reaches) trim(single, double, triple atom) {
	for r[single] > 1 && r[single] < unlimited {
		last := r[single]
		if (last%2 != 0 || r[double] < last/2) && (last%3 != 0 || r[triple] < last/3) {
			return
		}
		r[single]--
	}
}

// unsupported returns the error for a text that starts with no atom. It names the kind of move, if it knows the modifier.
func unsupported(text string) error {
	end := strings.IndexFunc(text, unicode.IsUpper)
	part := text
	if end >= 0 {
		part = text[:end] + string([]rune(text[end:])[:1])
	}
	var kind string
	switch {
	case end < 0 || !unicode.IsLower(rune(text[0])):
	case strings.ContainsAny(part, "pg"):
		kind = "hoppers"
	case strings.ContainsAny(part, "fblrvsh"):
		kind = "one-way moves"
	case strings.ContainsAny(part, "mc"):
		kind = "moves that differ from captures"
	case strings.ContainsAny(part, "nj"):
		kind = "leaps that depend on the squares between"
	}
	if kind != "" {
		return fmt.Errorf("cannot read %.20q: Verdict plays no %s", part, kind)
	}
	return fmt.Errorf("cannot read %.20q: want the capitals W F D N A H C Z G or R B Q K, each perhaps doubled or with a number", part)
}

// String returns the one spelling of the reaches. The names of tables' files depend on it.
func (r reaches) String() string {
	var text strings.Builder
	write := func(leaper, rider string, reach uint8) {
		switch reach {
		case 0:
		case 1:
			text.WriteString(leaper)
		case unlimited:
			text.WriteString(rider)
		default:
			text.WriteString(rider[:1] + strconv.Itoa(int(reach)))
		}
	}
	switch {
	case r[wazir] == r[ferz]:
		write("WF", "Q", r[wazir])
	case r[wazir] == 1 && r[ferz] > 1:
		write("F", "B", r[ferz])
		text.WriteString("W")
	default:
		write("W", "R", r[wazir])
		write("F", "B", r[ferz])
	}
	for a := dabbaba; int(a) < len(r); a++ {
		letter := atomLetters[a : a+1]
		write(letter, letter+letter, r[a])
	}
	return text.String()
}

// Ride is a way to move: up to Reach equal steps in a line, of which only the last may land on a man. A leap has a Reach of 1.
type Ride struct {
	Step
	Reach int
}

func (r reaches) rides() (all []Ride) {
	for a, reach := range r {
		for i := 0; i < len(atomSteps[a]) && reach > 0; i++ {
			all = append(all, Ride{atomSteps[a][i], int(reach)})
		}
	}
	return all
}
