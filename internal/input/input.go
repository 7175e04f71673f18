// Package input recognises positions and games in whatever form people have them.
// docs/input.md lists the forms.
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
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Options settles what the input leaves open. A zero field leaves it to the input.
type Options struct {
	Game verdict.Game
	Turn verdict.Side // where the input does not say
}

// Entry is a position, and the line on which it starts.
type Entry struct {
	Line     int
	Position verdict.Position
	History  *verdict.History // the last moves that led to it, or nil
	Warnings []string
}

// Positions yields each position of the source, or in its place a *text.Error,
// and goes on to the next. A failure to read ends it.
func Positions(source io.Reader, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := reader{Reader: text.NewReader(source), Options: options}
		found := false
		for line, ok := r.NextFilled(); ok; line, ok = r.NextFilled() {
			entry, err := r.read(line)
			if _, located := errors.AsType[*text.Error](err); err != nil && !located {
				err = &text.Error{Line: line.Number, Cause: err}
			}
			entry.Line = line.Number
			if entry.Position == nil && err == nil {
				continue
			}
			found = true
			if !yield(entry, err) {
				return
			}
		}
		if r.Err() != nil {
			yield(Entry{}, r.Err())
		} else if !found {
			yield(Entry{}, text.Errorf(r.LastNumber(), "the input holds no position"))
		}
	}
}

type reader struct {
	*text.Reader
	Options
	// recent holds the traits of the last lines by their numbers, since each
	// line that is no position makes the reader look at those below it again.
	recent map[int]describedLine
}

// read takes the position that starts on a line. The entry is empty if the line only introduces one.
func (r *reader) read(line text.Line) (Entry, error) {
	first, _, _ := strings.Cut(line.Text, " ")
	if _, err := strconv.Atoi(first); err == nil {
		if entry, ok, err := r.readNumber(line); ok {
			return entry, err
		}
	}
	if tagLine.MatchString(line.Text) {
		return r.readTags(line)
	}
	if isOneLine(line.Text) {
		return r.readOneLine(line.Text)
	}
	return r.readBlock(line)
}

var (
	tagLine  = regexp.MustCompile(`^\[\s*(\w+)\s*"(.*)"\s*\]$`)
	moveText = regexp.MustCompile(`^(\d+ ?\.|\{|\*$|1-0$|0-1$|1/2-1/2$)`)
)

// readTags takes the position from the FEN tag of a PGN game, and passes over its moves.
func (r *reader) readTags(line text.Line) (entry Entry, err error) {
	hasFEN, ok := false, true
	err = errors.New("this is a game with no FEN tag, not a position: `verdict review` reads games")
	for ; ok && tagLine.MatchString(line.Text); line, ok = r.NextFilled() {
		if tag := tagLine.FindStringSubmatch(line.Text); strings.EqualFold(tag[1], "FEN") && hasFEN {
			break
		} else if strings.EqualFold(tag[1], "FEN") {
			hasFEN = true
			entry, err = r.readOneLine(tag[2])
		}
	}
	if ok && moveText.MatchString(line.Text) && len(line.Text) > len("1/2-1/2") {
		entry.Warnings = append(entry.Warnings, "this is where the game starts: `verdict review` reads its moves")
	}
	for inMoves := moveText.MatchString(line.Text); ok && inMoves && line.Text != "" && !tagLine.MatchString(line.Text) && !r.isPosition(line.Text); {
		line, ok = r.NextClean()
	}
	if ok {
		r.Unread(line)
	}
	return entry, err
}

func (r *reader) isPosition(line string) bool {
	_, err := r.readOneLine(line)
	return err == nil
}

// readNumber reads a pawn race, if three squares follow the line's number, or
// passes over the count of KNGCHECK's boards. Otherwise it takes nothing.
func (r *reader) readNumber(line text.Line) (entry Entry, ok bool, err error) {
	const raceFields = 4
	fields, rest := line.CutWords(raceFields)
	var taken []text.Line
	for len(fields) < raceFields && allSquares(fields[1:]) {
		next, ok := r.NextFilled()
		if !ok {
			break
		}
		if len(fields) == 1 && isGridRow(next.Text) {
			r.Unread(next)
			return Entry{}, true, nil
		}
		more, after := next.CutWords(raceFields - len(fields))
		if !allSquares(more[:1]) {
			r.Unread(next)
			break
		}
		taken = append(taken, next)
		fields = append(fields, more...)
		rest = after
	}
	if len(fields) == 1 || !allSquares(fields[1:]) && r.Game != verdict.TwoPawns {
		r.unreadAll(taken)
		return Entry{}, false, nil
	}
	if len(fields) < raceFields {
		return Entry{}, true, errors.New("a pawn race needs N and three squares: the white pawn, the black pawn and the black king")
	}
	if rest.Text != "" {
		r.Unread(rest)
	}
	race, err := pawnrace.ParseStart(strings.Join(fields, " "))
	if err != nil {
		return Entry{}, true, err
	}
	entry, err = r.asGame(Entry{Position: verdict.FromTwoPawns(race)})
	return entry, true, err
}

// unreadAll makes some lines the next to be read, in their order.
func (r *reader) unreadAll(lines []text.Line) {
	for _, line := range slices.Backward(lines) {
		r.Unread(line)
	}
}

func allSquares(fields []string) bool {
	for _, field := range fields {
		if letter := field[0] | 0x20; len(field) < 2 || letter < 'a' || letter > 'z' || strings.Trim(field[1:], "0123456789") != "" {
			return false
		}
	}
	return true
}

// asGame holds an entry to the game that was asked for, which may share its board with another.
func (r *reader) asGame(entry Entry) (Entry, error) {
	if r.Game == "" || r.Game == entry.Position.Game() {
		return entry, nil
	}
	adopted, err := adapter.Named(string(r.Game)).Adopt(game.Of(entry.Position))
	if errors.Is(err, game.ErrOtherBoard) {
		return Entry{}, fmt.Errorf("this is a position of %s, but the game asked for is %s", entry.Position.Game(), r.Game)
	}
	if err != nil {
		return Entry{}, err
	}
	entry.Position, err = Public(adopted)
	return entry, err
}

// Public returns a position that an adapter has made as the solver takes it.
func Public(p game.Position) (verdict.Position, error) {
	public, _, err := verdict.ParsePosition(p.String())
	return public, err
}

// ParseGame reads the name of a game.
func ParseGame(name string) (verdict.Game, error) {
	if adapter.Named(name) == nil {
		return "", fmt.Errorf("%.20q is not a game, want one of %s", name, strings.Join(adapter.Names(), ", "))
	}
	return verdict.Game(name), nil
}
