package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
		if _, err := n.play(r.played, t); err != nil {
			r.fault = text.Errorf(t.Line, "move %d, %s: %w", game.MoveNumberAt(start, r.played.Plies()+1), r.played.Last().Turn(), err)
			r.isCutShort = true
			break
		}
	}
	return r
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
	e.Played = line.played
	e.Problem = Problem{} // that was about the position before the moves
	e.Warnings = slices.Concat(e.Warnings, line.warnings)
	return e, nil
}
