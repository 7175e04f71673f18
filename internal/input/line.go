package input

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// playLine plays the main line, as far as it is legal. It also returns the tokens with exactly one for each of its moves.
func playLine(start verdict.Position, tokens []pgn.Token) (played *verdict.History, read []pgn.Token, err error) {
	played = verdict.NewHistory(start)
	// Only in PlayOK's form is a bare number a point. Elsewhere it is a move number without its dot.
	numbered := start.Game() == verdict.Morris &&
		!slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && strings.ContainsAny(t.Text, "abcdefgABCDEFG") })
	// The result shares its memory with the tokens until the first that is dropped or changed.
	read, depth := tokens[:0:0], 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		depth += t.Nesting()
		if t.Kind == pgn.Move && depth == 0 {
			if t.Text[0] <= '9' && !numbered && t.Text == strconv.Itoa(MoveNumber(start, played.Plies()+1)) {
				continue
			}
			if numbered && i+1 < len(tokens) && tokens[i+1].Kind == pgn.Move && tokens[i+1].Text[0]|0x20 == 'x' {
				i++
				t.Text += tokens[i].Text
			}
			if err := played.Play(t.Text); err != nil {
				return played, nil, text.Errorf(t.Line, "move %d, %s: %w", MoveNumber(start, played.Plies()+1), played.Position().Turn(), err)
			}
		}
		if len(read) == i {
			read = tokens[: i+1 : i+1]
		} else {
			read = append(read, t)
		}
	}
	return played, read, nil
}

// MoveNumber returns the number of the move that holds a ply, counted from 1 at a start.
func MoveNumber(start verdict.Position, ply int) int {
	if start.Turn() == verdict.White {
		ply--
	}
	return game.Of(start).MoveNumber() + ply/2
}

// play plays some moves from a position. They may be numbered as in a game's record.
func play(p verdict.Position, written string) (*verdict.History, error) {
	games := pgn.NewReader(strings.NewReader(strings.ReplaceAll(written, "\n", " ")))
	g, err := games.Next()
	if errors.Is(err, io.EOF) {
		return verdict.NewHistory(p), nil
	}
	var played *verdict.History
	if err == nil {
		played, _, err = playLine(p, g.Tokens)
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return nil, fmt.Errorf("in the moves: %w", fault.Cause)
	}
	if _, err := games.Next(); !errors.Is(err, io.EOF) {
		return nil, errors.New("in the moves: they go on after a result")
	}
	return played, nil
}

// Played returns the entry after some moves, if any are written.
func (e Entry) Played(written string) (Entry, error) {
	if written == "" {
		return e, nil
	}
	history, err := play(e.Position, written)
	if err != nil {
		return Entry{}, err
	}
	e.Position = history.Position()
	e.History = history
	return e, nil
}
