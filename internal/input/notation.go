package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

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

// play adds a token's move to a game. It returns any mark of a novelty or a diagram, which only the board can tell from a promotion.
func (n notation) play(played *game.History, t pgn.Token) (letters string, err error) {
	move := t.Text
	if n.alphabet != english {
		move = n.translate(move)
	}
	err = played.Play(move)
	if err == nil {
		return "", nil
	}
	if parts := letterMark().FindStringSubmatch(move); parts != nil && played.Play(parts[1]+parts[3]) == nil {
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
