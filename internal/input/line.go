package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// reading is a main line, played in one way for as far as it is legal.
type reading struct {
	played *game.History
	// tokens has exactly one for each of the main line's moves, and English letters. It is nil after a fault.
	tokens   []pgn.Token
	alphabet *alphabet
	warnings []string
	fault    error
}

// readLine plays the main line in a language. Where none is named, it is the one in which the whole line is legal.
func readLine(start game.Position, tokens []pgn.Token, language Language) reading {
	if start.Game() == adapter.Morris {
		return playLine(start, tokens)
	}
	best := playIn(cmp.Or(language.alphabet, english), start, tokens)
	// A defined letter could be taken for a foreign one.
	if language.alphabet != nil || len(rulesOf(start).Defined()) > 0 {
		return best
	}
	letters := pieceLetters(tokens)
	for _, a := range foreignAlphabets {
		if !a.mayHave(letters) {
			continue
		}
		other := playIn(a, start, tokens)
		switch {
		case best.fault != nil && other.getsFurtherThan(best):
			best = other
		case best.fault == nil && other.fault == nil && !best.hasMovesOf(other):
			return best.withRival(other)
		}
	}
	if best.fault == nil && best.alphabet != english && letters == "R" {
		best.warnings = append(best.warnings, "the moves are not legal in English, so R was read as the French king: --language english refuses them")
	}
	return best
}

// getsFurtherThan reports whether a reading is better than another, which has a fault: it has none, or it plays more moves.
// Where both stop at the same move, to find it illegal is better than to be unable to parse it.
func (r reading) getsFurtherThan(other reading) bool {
	lead := r.played.Plies() - other.played.Plies()
	return r.fault == nil || lead > 0 || lead == 0 && errors.Is(other.fault, chess.ErrUnreadableMove) && !errors.Is(r.fault, chess.ErrUnreadableMove)
}

func (r reading) hasMovesOf(other reading) bool {
	for plies := range r.played.Plies() {
		if r.played.At(plies).Code != other.played.At(plies).Code {
			return false
		}
	}
	return true
}

// withRival returns a legal reading, given that another language makes other legal moves of the same text.
// It gains a warning if its own language is much the likelier, and otherwise a fault that asks the user to choose.
func (r reading) withRival(rival reading) reading {
	doubt := fmt.Sprintf("the moves are legal in %s and in %s, and differ", r.alphabet.name(), rival.alphabet.name())
	if r.alphabet == english || slices.Contains(commonAlphabets, r.alphabet) && !slices.Contains(commonAlphabets, rival.alphabet) {
		r.warnings = append(r.warnings, fmt.Sprintf("%s: they were read as %s, and --language %s reads them the other way", doubt, r.alphabet.name(), rival.alphabet.flagValue()))
	} else {
		r.fault = text.Errorf(r.tokens[0].Line, "%s: pass --language %s or --language %s", doubt, r.alphabet.flagValue(), rival.alphabet.flagValue())
	}
	return r
}

// playIn plays the main line with the piece letters of a language.
func playIn(a *alphabet, start game.Position, tokens []pgn.Token) reading {
	if a != english {
		tokens = slices.Clone(tokens)
		for i, t := range tokens {
			if t.Kind == pgn.Move {
				tokens[i].Text = a.translate(t.Text)
			}
		}
	}
	r := playLine(start, tokens)
	r.alphabet = a
	if fault, ok := errors.AsType[*text.Error](r.fault); ok && a != english {
		r.fault = text.Errorf(fault.Line, "%w (the letters were read as %s)", fault.Cause, a.name())
	}
	return r
}

// playLine plays the main line as it is written.
func playLine(start game.Position, tokens []pgn.Token) reading {
	played := game.NewHistory(start)
	// Only in PlayOK's form is a bare number a point. Elsewhere it is a move number without its dot.
	numbered := start.Game() == adapter.Morris &&
		!slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && strings.ContainsAny(t.Text, "abcdefgABCDEFG") })
	if numbered || start.Game() == adapter.Morris && slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && t.Text[0] == 'X' }) {
		tokens = withCapturesJoined(tokens)
	}
	// Most games keep all their tokens, so read is only a prefix of them, with no copy, until one is dropped or changed.
	read, depth := tokens[:0:0], 0
	for i, t := range tokens {
		depth += t.Nesting()
		if t.Kind == pgn.Move && depth == 0 {
			if t.Text[0] <= '9' && !numbered && t.Text == strconv.Itoa(game.MoveNumberAt(start, played.Plies()+1)) {
				continue
			}
			if err := played.Play(t.Text); err != nil {
				move, mark, ok := cutLetterMark(t)
				if !ok || played.Play(move.Text) != nil {
					return reading{played: played, fault: text.Errorf(t.Line, "move %d, %s: %w", game.MoveNumberAt(start, played.Plies()+1), played.Last().Turn(), withEncodingHint(err, t.Text))}
				}
				read = append(read, move, mark)
				continue
			}
		}
		if len(read) == i && (i == 0 || &read[0] == &tokens[0]) {
			read = tokens[: i+1 : i+1]
		} else {
			read = append(read, t)
		}
	}
	return reading{played: played, tokens: read}
}

// withEncodingHint adds advice to the error of a move that starts as Cyrillic does when it is read as Latin-1.
func withEncodingHint(err error, move string) error {
	if first, _ := utf8.DecodeRuneInString(move); first >= 'À' && first <= 'ÿ' {
		return fmt.Errorf("%w; a file in Cyrillic needs --encoding, such as windows-1251", err)
	}
	return err
}

// withCapturesJoined puts each capture that the reader has left apart, such as PlayOK's "x4", on its move.
func withCapturesJoined(tokens []pgn.Token) (joined []pgn.Token) {
	const longestMove = 32
	move := -1
	for _, t := range tokens {
		if t.Kind == pgn.Move && t.Text[0]|0x20 == 'x' && move >= 0 && len(joined[move].Text) < longestMove {
			joined[move].Extend(t.Text)
			continue
		}
		if t.Kind == pgn.Move {
			move = len(joined)
		} else if !t.IsAnnotation() {
			move = -1
		}
		joined = append(joined, t)
	}
	return joined
}

var letterMark = text.RarePattern(`^(.+?)(TN|N|D)([!?]*)$`)

// cutLetterMark splits off the mark of a novelty or a diagram. Only the board can tell it from a promotion.
func cutLetterMark(t pgn.Token) (move, mark pgn.Token, ok bool) {
	parts := letterMark().FindStringSubmatch(t.Text)
	if parts == nil {
		return move, mark, false
	}
	t.Text = parts[1] + parts[3]
	return t, pgn.Token{Kind: pgn.Glyph, Line: t.Line, Text: parts[2]}, true
}

// played returns the entry after some moves, if any are written. They may be numbered as in a game's record.
func (e Entry) played(written string, language Language) (Entry, error) {
	if written == "" {
		return e, nil
	}
	tokens, err := pgn.ParseMoves(written)
	var line reading
	if err == nil {
		line = readLine(e.Position, tokens, language)
		err = line.fault
	}
	if err != nil {
		return Entry{}, fmt.Errorf("in the moves: %w", text.WithoutLine(err))
	}
	e.Position = line.played.Last()
	e.Warnings = slices.Concat(e.Warnings, line.warnings)
	return e, nil
}
