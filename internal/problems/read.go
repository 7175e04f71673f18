package problems

import (
	"io"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// ReadAll calls visit with each board of an input, and the line on which it starts.
func (p *Problem) ReadAll(input io.Reader, visit func(b Board, line int) error) error {
	tokens := text.NewTokens(text.NewReader(input))
	count, countLine := int64(-1), 0
	if p.MaxBoards > 0 {
		var err error
		count, countLine, err = readNumber(tokens, "the number of boards", 0, 1<<31)
		if err != nil {
			return err
		}
	}
	read := int64(0)
	for ; !tokens.AtEnd(); read++ {
		line := tokens.Line()
		if read == count {
			return text.Errorf(line, "the input goes on after the %s that line %d announces", phrase.Count(int(count), "board"), countLine)
		}
		b, err := p.read(tokens)
		if err != nil {
			return err
		}
		if err := visit(b, line); err != nil {
			return err
		}
	}
	switch {
	case tokens.Err() != nil:
		return tokens.Err()
	case read < count:
		return text.Errorf(tokens.LastNumber(), "the input ends after %s, but line %d announces %d", phrase.Count(int(read), "board"), countLine, count)
	case read == 0 && count < 0:
		return text.Errorf(tokens.LastNumber(), "the input is empty")
	default:
		return nil
	}
}

func readNumber(tokens *text.Tokens, what string, least, most int64) (number int64, line int, err error) {
	token, err := tokens.Want(what)
	if err != nil {
		return 0, 0, err
	}
	number, err = strconv.ParseInt(token.Text, 10, 64)
	if err != nil || number < least || number > most {
		return 0, 0, text.Errorf(token.Line, "%s is %.30q, want a number from %d to %d", what, token.Text, least, most)
	}
	return number, token.Line, nil
}

// Input returns the input that holds some boards.
func (p *Problem) Input(boards []Board) string {
	written := make([]string, len(boards))
	for i, b := range boards {
		written[i] = b.Input()
	}
	if p.MaxBoards == 0 {
		return strings.Join(written, p.separator)
	}
	return strconv.Itoa(len(boards)) + "\n" + strings.Join(written, p.separator)
}

// newTrap reads a trap's boards from a short notation.
func newTrap[B Board](name, remedy string, parse func(string) (B, error), boards ...string) Trap {
	return Trap{name, remedy, func() (all []Board) {
		for _, written := range boards {
			b, err := parse(written)
			if err != nil {
				panic(err) // the boards are written in this package's source
			}
			all = append(all, b)
		}
		return all
	}}
}

// newSample reads the boards of one input from a short notation.
func newSample[B Board](parse func(string) (B, error), boards ...string) Sample {
	return newTrap("", "", parse, boards...).Boards
}
