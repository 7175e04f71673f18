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
	// tokens is nil unless the game's own had to be changed.
	tokens   []pgn.Token
	alphabet *alphabet
	warnings []string
	fault    error
	// isCutShort is set if the fault is a move that cannot be played.
	isCutShort bool
}

// readLine plays the main line in a language. Where none is named, it is the one in which the whole line is legal.
func readLine(start game.Position, tokens []pgn.Token, language Language) reading {
	if start.Game() == adapter.Morris {
		return playIn(english, start, tokens)
	}
	best := playIn(cmp.Or(language.alphabet, english), start, tokens)
	// A defined letter could be taken for a foreign one.
	if language.alphabet != nil || len(rulesOf(start).Defined()) > 0 {
		return best
	}
	letters := pieceLetters(mainMoves(tokens))
	for _, a := range foreignAlphabets {
		if !a.mayHave(letters) {
			continue
		}
		other := playIn(a, start, tokens)
		switch {
		case best.fault != nil && other.getsFurtherThan(best):
			best = other
		case best.fault == nil && other.fault == nil && !best.hasMovesOf(other):
			return best.withRival(other, tokens[0].Line)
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
func (r reading) withRival(rival reading, line int) reading {
	doubt := fmt.Sprintf("the moves are legal in %s and in %s, and differ", r.alphabet.name(), rival.alphabet.name())
	if r.alphabet == english || slices.Contains(commonAlphabets, r.alphabet) && !slices.Contains(commonAlphabets, rival.alphabet) {
		r.warnings = append(r.warnings, fmt.Sprintf("%s: they were read as %s, and --language %s reads them the other way", doubt, r.alphabet.name(), rival.alphabet.flagValue()))
	} else {
		r.fault = text.Errorf(line, "%s: pass --language %s or --language %s", doubt, r.alphabet.flagValue(), rival.alphabet.flagValue())
	}
	return r
}

// playIn plays the main line with the piece letters of a language.
func playIn(a *alphabet, start game.Position, tokens []pgn.Token) reading {
	n, tokens := notationOf(a, start, tokens)
	r := reading{played: game.NewHistory(start), alphabet: a}
	depth := 0
	for _, t := range tokens {
		depth += t.Nesting()
		if t.Kind != pgn.Move || depth > 0 || n.isMoveNumber(t, r.played.Plies()+1) {
			continue
		}
		if _, err := n.play(r.played.Play, t); err != nil {
			r.fault = text.Errorf(t.Line, "move %d, %s: %w", game.MoveNumberAt(start, r.played.Plies()+1), r.played.Last().Turn(), err)
			r.isCutShort = true
			break
		}
	}
	return r
}

// notation is the way in which one game writes its moves.
type notation struct {
	*alphabet
	start game.Position
	// numbersPoints is set for PlayOK's form, in which a bare number is a point. Elsewhere it is a move number without its dot.
	numbersPoints bool
}

// notationOf also returns the game's tokens, with each capture on its move.
func notationOf(a *alphabet, start game.Position, tokens []pgn.Token) (notation, []pgn.Token) {
	n := notation{alphabet: a, start: start}
	if start.Game() != adapter.Morris {
		return n, tokens
	}
	n.numbersPoints = !slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && strings.ContainsAny(t.Text, "abcdefgABCDEFG") })
	if n.numbersPoints || slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && t.Text[0] == 'X' }) {
		tokens = withCapturesJoined(tokens)
	}
	return n, tokens
}

// isMoveNumber reports whether a token that was taken for a move is only the number of a ply's move.
func (n notation) isMoveNumber(t pgn.Token, ply int) bool {
	return t.Text[0] <= '9' && !n.numbersPoints && t.Text == strconv.Itoa(game.MoveNumberAt(n.start, ply))
}

var letterMark = text.RarePattern(`^(.+?)(TN|N|D)([!?]*)$`)

// play has a function play a token's move, in English. It returns any mark of a novelty or a diagram, which only the board can tell from a promotion.
func (n notation) play(play func(move string) error, t pgn.Token) (letters string, err error) {
	move := t.Text
	if n.alphabet != english {
		move = n.translate(move)
	}
	err = play(move)
	if err == nil {
		return "", nil
	}
	if parts := letterMark().FindStringSubmatch(move); parts != nil && play(parts[1]+parts[3]) == nil {
		return parts[2], nil
	}
	if n.alphabet != english {
		return "", fmt.Errorf("%w (the letters were read as %s)", withEncodingHint(err, move), n.name())
	}
	return "", withEncodingHint(err, move)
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
	e.Problem = Problem{} // that was about the position before the moves
	e.Warnings = slices.Concat(e.Warnings, line.warnings)
	return e, nil
}
