// Package input recognises positions and games in whatever form people have them.
// docs/input.md lists the forms.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Entry is a position, and the line on which it starts.
type Entry struct {
	Line     int
	Position game.Position
	// Played is the moves of Options.Moves, which lead to the position. It is nil if there are none.
	Played   *game.History
	Fifty    bool // its link asks for the 50-move rule
	Problem  Problem
	Warnings []string
}

// Positions yields each position of the source, or in its place a *text.Error,
// and goes on to the next. A failure to read ends it.
func Positions(source io.Reader, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := reader{Reader: text.NewReader(source), Options: options, recent: map[int]describedLine{}}
		found := false
		for line, ok := r.nextEntry(); ok; line, ok = r.nextEntry() {
			entry, err := r.read(line)
			if r.isCutShort() {
				break
			}
			if err == nil && entry.Position == nil {
				continue
			}
			if err == nil {
				entry.Problem = entry.Problem.or(r.above)
				entry, err = entry.played(options.Moves, options.Language)
			}
			if _, located := errors.AsType[*text.Error](err); err != nil && !located {
				err = &text.Error{Line: line.Number, Cause: err}
			}
			entry.Line = line.Number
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

// One reads a text that holds one position. A fault on its first line is told without the line's number.
func One(written string) (p game.Position, warnings []string, err error) {
	// What String writes is the usual case, and needs no recognising.
	if parsed, warnings, err := adapter.Parse(written); err == nil {
		return parsed, warnings, nil
	}
	for entry, err := range Positions(strings.NewReader(written), Options{}) {
		if err != nil {
			return nil, nil, text.WithoutFirstLine(err)
		}
		if p != nil {
			return nil, nil, fmt.Errorf("line %d has a second position, want only one", entry.Line)
		}
		p = entry.Position
		warnings = entry.Warnings
		if entry.Fifty {
			warnings = append(warnings, "the link asks for the 50-move rule, which is no part of a position: set Query.Fifty")
		}
	}
	return p, warnings, nil
}

type reader struct {
	*text.Reader
	Options
	// recent holds the traits of the last lines by their numbers, since each
	// line that is no position makes the reader look at those below it again.
	recent map[int]describedLine
	// isProblem is set if a stipulation stands above the entry that is being read.
	isProblem bool
	// above is what the comment just above it says of a mate.
	above Problem
}

// nextEntry passes over blank lines and comments. A line such as "#2 Circe" is returned, since it must be refused.
func (r *reader) nextEntry() (text.Line, bool) {
	r.isProblem = false
	r.above = Problem{}
	for {
		line, ok := r.NextClean()
		isStipulation := line.IsComment() && directMate().MatchString(line.Text)
		if !ok || line.Text != "" && !line.IsComment() || isStipulation && checkOrthodox(line.Text) != nil {
			return line, ok
		}
		r.isProblem = isStipulation && bareMate().MatchString(line.Text)
		r.above = Problem{}
		if line.IsComment() {
			r.above = problemInComment(line.Text)
		}
	}
}

// isCutShort reports whether the last entry ran into a failure to read, so that it may lack some of its lines.
func (r *reader) isCutShort() bool { return r.Err() != nil && !r.HasUnread() }

// read takes the position that starts on a line. The entry is empty if the line only introduces one.
func (r *reader) read(line text.Line) (Entry, error) {
	if line.IsComment() {
		return Entry{}, r.refuseCaption(line)
	}
	first, _, _ := strings.Cut(line.Text, " ")
	if _, err := strconv.Atoi(first); err == nil {
		if entry, ok, err := r.readNumber(line); ok {
			return entry, err
		}
	}
	if startsPopeye(first) {
		return r.readPopeye(line)
	}
	if isTagLine(line.Text) {
		return r.readTags(line)
	}
	if isEngineNote(line.Text) {
		return Entry{}, nil
	}
	if isOneLine(line.Text) && !listsMen(line.Text) {
		return r.readOneLine(line.Text)
	}
	return r.readBlock(line)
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
	if len(fields) == 1 || !allSquares(fields[1:]) && r.Game != adapter.Race {
		r.Unread(taken...)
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
	entry, err = r.asGame(Entry{Position: adapter.FromRace(race)})
	return entry, true, err
}

func allSquares(fields []string) bool {
	for _, field := range fields {
		if letter := field[0] | 0x20; letter < 'a' || letter > 'z' || !isNumber(field[1:]) {
			return false
		}
	}
	return true
}

// asGame converts an entry to the game that was asked for, such as a chessboard to a pawn race, or fails if it cannot be one.
func (r *reader) asGame(entry Entry) (Entry, error) {
	if r.Game == nil || r.Game == entry.Position.Game() {
		return entry, nil
	}
	adopted, err := r.Game.Adopt(entry.Position)
	if errors.Is(err, game.ErrOtherBoard) {
		return Entry{}, fmt.Errorf("this is a position of %s, but the game asked for is %s", entry.Position.Game().Name, r.Game.Name)
	}
	if err != nil {
		return Entry{}, err
	}
	entry.Position = adopted
	return entry, nil
}

// Options settles what the input leaves open. A zero field leaves it to the input.
type Options struct {
	Game     *game.Game
	Language Language
	Turn     game.Side   // where the input does not say
	Moves    string      // are played from each position
	Rules    chess.Rules // of chess, beside any that a position has itself

	links int // through which the text was reached
}

// ParseOptions reads the names of a game, a language and the side to move. Any may be empty.
func ParseOptions(gameName, language string, turn game.Side) (Options, error) {
	named, errGame := ParseGame(gameName)
	options := Options{Game: named, Turn: turn}
	errLanguage := options.Language.UnmarshalText([]byte(language))
	return options, cmp.Or(turn.Validate(), errGame, errLanguage)
}

// ParseGame reads the name of a game. An empty name gives nil, which leaves the game to the input.
func ParseGame(name string) (*game.Game, error) {
	named := adapter.Named(name)
	if named == nil && name != "" {
		return nil, fmt.Errorf("%.20q is not a game, want one of %s", name, strings.Join(adapter.Names(), ", "))
	}
	return named, nil
}
