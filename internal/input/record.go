package input

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/pgn"
	"github.com/verdict-solver/verdict/internal/text"
	"github.com/verdict-solver/verdict/morris"
)

// Record is a game of a file, with its main line played.
type Record struct {
	*pgn.Game
	Number   int // from 1
	Start    verdict.Position
	Moves    []verdict.Move
	Warnings []string
}

// Records yields each game of the source. A bad one comes with a *text.Error,
// and the rest go on. A failure to read ends it, with a record that has no game.
func Records(source io.Reader, game verdict.Game) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		games := pgn.NewReader(source)
		for number := 1; ; number++ {
			g, err := games.Next()
			if errors.Is(err, io.EOF) && number == 1 {
				err = text.Errorf(1, "the input holds no game")
			} else if errors.Is(err, io.EOF) {
				return
			}
			r := Record{Game: g, Number: number}
			if err == nil && (!g.IsRemark() || number == 1) {
				err = r.play(game)
			}
			if fault, ok := errors.AsType[*text.Error](err); ok && g != nil {
				err = text.Errorf(fault.Line, "game %d: %w", number, fault.Cause)
			}
			if !yield(r, err) || g == nil {
				return
			}
		}
	}
}

var (
	chessVariants  = []string{"", "standard", "from position", "fromposition", "normal", "chess", "classical", "orthodox"}
	morrisVariants = []string{"morris", "nine men's morris", "nine mens morris", "mill", "mills"}
)

// starts returns the positions that the record may begin from, the likeliest first.
func (r *Record) starts(game verdict.Game) ([]verdict.Position, error) {
	if variant := strings.ToLower(text.Clean(r.Tag("Variant"))); slices.Contains(morrisVariants, variant) {
		game = verdict.Morris
	} else if !slices.Contains(chessVariants, variant) {
		return nil, fmt.Errorf("its variant is %s, which Verdict does not play", quoted(r.Tag("Variant")))
	}
	if fen := r.Tag("FEN"); fen != "" {
		entry, err := (&reader{Options: Options{Game: game}}).readOneLine(text.Clean(fen))
		if err == nil {
			err = entry.Position.Validate()
		}
		if err != nil {
			return nil, fmt.Errorf("its FEN tag: %w", err)
		}
		r.Warnings = entry.Warnings
		return []verdict.Position{entry.Position}, nil
	}
	if r.IsRemark() {
		return nil, errors.New("it is only a comment")
	}
	if game == "" && (r.Tag("ECO") != "" || slices.ContainsFunc(r.Tokens, isChessOnly)) {
		game = verdict.Chess
	}
	starts := []verdict.Position{verdict.FromChess(chess.Start()), verdict.FromMorris(morris.Start())}
	if starts = slices.DeleteFunc(starts, func(p verdict.Position) bool { return game != "" && game != p.Game() }); len(starts) == 0 {
		return nil, errors.New("a pawn race needs a FEN tag")
	}
	return starts, nil
}

var chessOnly = regexp.MustCompile(`^(?:[KQRN♔-♟]|B[a-hx]|[O0]-[O0]|[a-h]x[a-h]|h[1-8]|[a-h]8)`)

// isChessOnly holds for a move that no Morris record has.
func isChessOnly(t pgn.Token) bool { return t.Kind == pgn.Move && chessOnly.MatchString(t.Text) }

// isNoSquare holds for a move that is more than a square's name, and so hints at its game.
func isNoSquare(t pgn.Token) bool { return t.Kind == pgn.Move && (len(t.Text) != 2 || t.Text[0] < 'a') }

// play reads the main line. Where the game is not named, it is the one in which the moves get further.
func (r *Record) play(game verdict.Game) (err error) {
	starts, err := r.starts(game)
	if err != nil {
		return &text.Error{Line: r.Line, Cause: err}
	}
	var tokens []pgn.Token
	for _, start := range starts {
		moves, read, fault := playLine(start, r.Tokens)
		switch {
		case r.Start != nil && err != nil && fault == nil && len(r.Moves) > 0 && !slices.ContainsFunc(r.Tokens, isNoSquare):
			r.Warnings = append(r.Warnings, fmt.Sprintf("the moves were read as Morris, since they are not chess (%v)", errors.Unwrap(err)))
			fallthrough
		case r.Start == nil || err != nil && fault == nil || (err == nil) == (fault == nil) && len(moves) > len(r.Moves):
			r.Start, r.Moves, tokens, err = start, moves, read, fault
		case err == nil && fault == nil && len(moves) > 0:
			r.Warnings = append(r.Warnings, "the moves are legal in chess and in Morris, and were read as chess: --game morris reads them the other way")
		}
	}
	if err == nil {
		r.Tokens = tokens
	}
	return err
}

// playLine plays the main line. It also returns the tokens with exactly one for each of its moves.
func playLine(start verdict.Position, tokens []pgn.Token) (moves []verdict.Move, read []pgn.Token, err error) {
	// Only in PlayOK's form is a bare number a point. Elsewhere it is a move number without its dot.
	numbered := start.Game() == verdict.Morris &&
		!slices.ContainsFunc(tokens, func(t pgn.Token) bool { return t.Kind == pgn.Move && strings.ContainsAny(t.Text, "abcdefgABCDEFG") })
	p, depth := start, 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if depth += t.Nesting(); t.Kind == pgn.Move && depth == 0 {
			if t.Text[0] <= '9' && !numbered && t.Text == strconv.Itoa(MoveNumber(start, len(moves)+1)) {
				continue
			}
			if numbered && i+1 < len(tokens) && tokens[i+1].Kind == pgn.Move && tokens[i+1].Text[0]|0x20 == 'x' {
				i++
				t.Text += tokens[i].Text
			}
			m, err := p.ParseMove(t.Text)
			if err != nil {
				return moves, nil, text.Errorf(t.Line, "move %d, %s: %w", MoveNumber(start, len(moves)+1), p.Turn(), err)
			}
			if moves == nil {
				moves, read = make([]verdict.Move, 0, len(tokens)), slices.Grow(read, len(tokens))
			}
			moves, p = append(moves, m), m.After()
		}
		read = append(read, t)
	}
	return moves, read, nil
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
	var moves []verdict.Move
	if err == nil {
		moves, _, err = playLine(p, g.Tokens)
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return nil, fmt.Errorf("in the moves: %w", fault.Cause)
	}
	if _, err := games.Next(); !errors.Is(err, io.EOF) {
		return nil, errors.New("in the moves: they go on after a result")
	}
	if len(moves) == 0 {
		return p, nil
	}
	return moves[len(moves)-1].After(), nil
}
