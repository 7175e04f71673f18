package verdict

import (
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Game names a game that Verdict plays.
type Game string

// The games.
const (
	Chess    Game = "chess"
	Morris   Game = "morris"
	TwoPawns Game = "twopawns" // the pawn race of Timus 1216
)

// Side is a player of any game.
type Side string

// The two sides.
const (
	White Side = "white"
	Black Side = "black"
)

// Other returns the opponent.
func (s Side) Other() Side {
	if s == White {
		return Black
	}
	return White
}

// Position is a position of any game. It never changes, so it is safe to share.
// Only this package implements it.
type Position interface {
	Game() Game
	Turn() Side
	// String returns the form that [ParsePosition] reads.
	String() string
	// Moves returns the legal moves.
	Moves() []Move
	// ParseMove reads a legal move in any usual notation of the game.
	ParseMove(text string) (Move, error)
	// Oddities lists what is irregular in the position.
	Oddities() []string
	// Validate says why the position cannot be solved, or returns nil.
	Validate() error
	// Perft counts the paths of legal moves that are depth plies long.
	Perft(depth int) uint64

	// Chess returns the board of a chess position or a pawn race.
	Chess() (chess.Position, bool)
	// Morris returns the board of a Morris position.
	Morris() (morris.Position, bool)

	after(Move) Position
	notation(Move) string
}

// Move is a legal move of a position.
type Move struct {
	from   Position
	chess  chess.Move
	morris morris.Move
}

// String returns the move in UCI form, such as "e7e8q", or in Morris such text as "a1-a4xb2".
func (m Move) String() string {
	if m.chess == (chess.Move{}) {
		return m.morris.String()
	}
	return m.chess.String()
}

// Squares returns where the man stood, where it lands, and in Morris which stone it takes.
// A stone that is placed comes from "", and "" is taken if none is.
func (m Move) Squares() (from, to, taken string) {
	name := func(place fmt.Stringer) string { return strings.TrimPrefix(place.String(), "-") }
	if m.chess == (chess.Move{}) {
		return name(m.morris.From), name(m.morris.To), name(m.morris.Take)
	}
	return name(m.chess.From), name(m.chess.To), ""
}

// Notation returns the move as players write it: SAN, such as "e8=Q+", or in Morris the same as String.
func (m Move) Notation() string { return m.from.notation(m) }

// After returns the position that the move leads to.
func (m Move) After() Position { return m.from.after(m) }

// ParsePosition reads a chess FEN, a Morris line such as
// ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0", or "twopawns" and a FEN.
// The warnings name any right that was dropped because it cannot be real.
func ParsePosition(text string) (p Position, warnings []string, err error) {
	text = strings.TrimSpace(text)
	first, rest, _ := strings.Cut(text, " ")
	if strings.Contains(first, ".") && !strings.ContainsAny(first, "0123456789") || strings.ContainsAny(first, "Ww") && strings.Trim(first, "WBwb/") == "" {
		board, err := morris.ParsePosition(text)
		if err != nil {
			return nil, nil, err
		}
		return FromMorris(board), nil, nil
	}
	isRace := strings.EqualFold(first, string(TwoPawns))
	if isRace {
		text = rest
	}
	board, warnings, err := chess.ParseFEN(text)
	if err != nil {
		return nil, nil, err
	}
	if !isRace {
		return FromChess(board), warnings, nil
	}
	race, err := pawnrace.FromBoard(board)
	if err != nil {
		return nil, nil, err
	}
	return FromTwoPawns(race), warnings, nil
}
