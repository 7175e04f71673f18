package verdict

import (
	"io"
	"iter"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
)

// ParsePosition reads one position in any form that the command does: a FEN, an EPD line, a diagram, a list of men, a link,
// "startpos", a Morris board such as ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0", or a pawn race such as "8 d5 h6 b6".
// A FEN may be followed by its rules, such as "M=WF promote=QM": see [chess.ParseRules].
// The word "moves" and some moves may follow. The warnings name what was dropped or guessed, such as a right that cannot be real.
func ParsePosition(written string) (p Position, warnings []string, err error) {
	parsed, warnings, err := input.One(written)
	return positionOf(parsed), warnings, err
}

// ReadOptions settles what a text leaves open. A zero field leaves it to the text.
// A message that advises one of these names the command's flag for it, such as --language.
type ReadOptions struct {
	// Game takes the place of the guess at the game.
	Game Game
	// Language is that of the piece letters in moves, such as "german" or "fr".
	Language string
	// Turn is the side to move in a position that does not say.
	Turn Side
	// Moves are played from each position that [ReadPositions] finds.
	Moves string
	// Rules are those of each chess position and game, beside any that the text gives it.
	Rules chess.Rules
}

func (o ReadOptions) inner() (input.Options, error) {
	options, err := input.ParseOptions(string(o.Game), o.Language, game.Side(o.Turn))
	options.Moves, options.Rules = o.Moves, o.Rules
	return options, err
}

// Entry is a position of a text.
type Entry struct {
	// Line is where it starts, from 1.
	Line     int
	Position Position
	// Fifty is set if the text asks for the 50-move rule, as a link to the page may.
	Fifty bool
	// Warnings names what was dropped or guessed.
	Warnings []string
}

// ReadPositions yields each position of a text, in the forms that [ParsePosition] reads. A bad one gets an error
// that names its line, and the rest go on. The text is UTF-8 or Latin-1, or what a byte order mark says.
func ReadPositions(source io.Reader, options ReadOptions) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		settled, err := options.inner()
		if err != nil {
			yield(Entry{}, err)
			return
		}
		for read, err := range input.Positions(source, settled) {
			entry := Entry{Line: read.Line, Fifty: read.Fifty, Warnings: read.Warnings}
			if err == nil {
				entry.Position = positionOf(read.Position)
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}
