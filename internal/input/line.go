package input

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// MainLine is the moves of a game. Most of a chess game has too many men for any
// table, so that part is played on one board, and no position of it is kept.
type MainLine struct {
	Start   verdict.Position
	Opening []chess.Move     // the moves that are played with too many men
	Ending  verdict.Position // the position after those
	Moves   []verdict.Move   // the rest
}

// Plies returns the number of moves played.
func (l *MainLine) Plies() int { return len(l.Opening) + len(l.Moves) }

// player plays a main line.
type player struct {
	MainLine
	board   chess.Position   // during the opening
	current verdict.Position // after it
}

func (p *player) play(written string) error {
	if p.current != nil {
		m, err := p.current.ParseMove(written)
		if err == nil {
			p.Moves = append(p.Moves, m)
			p.current = m.After()
		}
		return err
	}
	m, err := p.board.ParseMove(written)
	if err != nil {
		return err
	}
	p.board.Play(m)
	p.Opening = append(p.Opening, m)
	if p.board.Clock() == 0 && p.board.Count() <= chesstable.MaxMen {
		p.endOpening()
	}
	return nil
}

func (p *player) endOpening() {
	if p.current == nil {
		p.Ending = verdict.FromChess(p.board)
		p.current = p.Ending
	}
}

// playLine plays the main line. It also returns the tokens with exactly one for each of its moves.
func playLine(start verdict.Position, tokens []pgn.Token) (line MainLine, read []pgn.Token, err error) {
	p := player{MainLine: MainLine{Start: start, Ending: start}, current: start}
	if board, ok := start.Chess(); ok && board.Count() > chesstable.MaxMen {
		p.board = board
		p.current = nil
		p.Opening = make([]chess.Move, 0, len(tokens))
	}
	// Only in PlayOK's form is a bare number a point. Elsewhere it is a move number without its dot.
	numbered := start.Game() == verdict.Morris &&
		!slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && strings.ContainsAny(t.Text, "abcdefgABCDEFG") })
	// It shares the tokens until one has to go.
	read, depth := tokens[:0:0], 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		depth += t.Nesting()
		if t.Kind == pgn.Move && depth == 0 {
			if t.Text[0] <= '9' && !numbered && t.Text == strconv.Itoa(MoveNumber(start, p.Plies()+1)) {
				continue
			}
			if numbered && i+1 < len(tokens) && tokens[i+1].Kind == pgn.Move && tokens[i+1].Text[0]|0x20 == 'x' {
				i++
				t.Text += tokens[i].Text
			}
			if err := p.play(t.Text); err != nil {
				p.endOpening()
				return p.MainLine, nil, text.Errorf(t.Line, "move %d, %s: %w", MoveNumber(start, p.Plies()+1), p.current.Turn(), err)
			}
		}
		if len(read) == i {
			read = tokens[: i+1 : i+1]
		} else {
			read = append(read, t)
		}
	}
	p.endOpening()
	return p.MainLine, read, nil
}

// MoveNumber returns the number of the move that holds a ply, counted from 1 at a start.
func MoveNumber(start verdict.Position, ply int) int {
	first := 1
	if board, ok := start.Chess(); ok {
		first = board.MoveNumber()
	}
	if start.Turn() == verdict.White {
		ply--
	}
	return first + ply/2
}

// Play returns the position after some moves, which may be numbered as in a game's record.
func Play(p verdict.Position, written string) (verdict.Position, error) {
	games := pgn.NewReader(strings.NewReader(strings.ReplaceAll(written, "\n", " ")))
	g, err := games.Next()
	if errors.Is(err, io.EOF) {
		return p, nil
	}
	var line MainLine
	if err == nil {
		line, _, err = playLine(p, g.Tokens)
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return nil, fmt.Errorf("in the moves: %w", fault.Cause)
	}
	if _, err := games.Next(); !errors.Is(err, io.EOF) {
		return nil, errors.New("in the moves: they go on after a result")
	}
	if len(line.Moves) == 0 {
		return line.Ending, nil
	}
	return line.Moves[len(line.Moves)-1].After(), nil
}
