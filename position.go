package verdict

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/report"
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
func (s Side) Other() Side { return Side(game.Side(s).Other()) }

// Position is a position of any game. It never changes, so it is safe to share.
// Only this package implements it.
type Position interface {
	Game() Game
	Turn() Side
	// String returns the form that [ParsePosition] reads.
	String() string
	// MarshalText writes that form, which is also the position's JSON. To read it back, decode a string and parse that.
	MarshalText() ([]byte, error)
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

	inner() game.Position
}

// position is the public face of a game's adapter.
type position struct{ adapted game.Position }

func (p position) inner() game.Position            { return p.adapted }
func (p position) Game() Game                      { return Game(p.adapted.Game().Name) }
func (p position) Turn() Side                      { return Side(p.adapted.Turn()) }
func (p position) String() string                  { return p.adapted.String() }
func (p position) MarshalText() ([]byte, error)    { return []byte(p.String()), nil }
func (p position) Oddities() []string              { return p.adapted.Oddities() }
func (p position) Validate() error                 { return p.adapted.Validate() }
func (p position) Perft(depth int) uint64          { return p.adapted.Perft(depth) }
func (p position) Chess() (chess.Position, bool)   { return adapter.AsChess(p.adapted) }
func (p position) Morris() (morris.Position, bool) { return adapter.AsMorris(p.adapted) }
func (p position) Moves() []Move                   { return each(game.BindAll(p.adapted, p.adapted.Moves()), moveOf) }

func (p position) ParseMove(text string) (Move, error) {
	m, err := p.adapted.ParseMove(text)
	return Move{game.Bind(p.adapted, m)}, err
}

// positionOf returns nil for nil.
func positionOf(p game.Position) Position {
	if p == nil {
		return nil
	}
	return position{p}
}

// FromChess returns a chess position as a Position.
func FromChess(p chess.Position) Position { return positionOf(adapter.FromChess(p)) }

// FromMorris returns a Morris position as a Position.
func FromMorris(p morris.Position) Position { return positionOf(adapter.FromMorris(p)) }

// FromTwoPawns returns a pawn race as a Position.
func FromTwoPawns(p pawnrace.Position) Position { return positionOf(adapter.FromRace(p)) }

// Move is a legal move of a position.
type Move struct{ bound game.BoundMove }

func moveOf(m game.BoundMove) Move   { return Move{m} }
func (m Move) inner() game.BoundMove { return m.bound }

// IsZero reports whether it is no move. Such a Move is written as "-".
func (m Move) IsZero() bool { return m.bound.IsZero() }

// String returns the move in UCI form, such as "e7e8q", or in Morris such text as "a1-a4xb2".
func (m Move) String() string { return m.bound.String() }

// MarshalText writes what String returns. [Position.ParseMove] reads it back.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Squares returns where the man stood, where it lands, and in Morris which stone it takes.
// A stone that is placed comes from "", and "" is taken if none is.
func (m Move) Squares() (from, to, taken string) {
	places := m.bound.Places()
	return places.From, places.To, places.Taken
}

// Promotion returns the capital letter of the piece that a pawn becomes, or "".
func (m Move) Promotion() string { return m.bound.Places().Promotion }

// Notation returns the move as players write it: SAN, such as "e8=Q+", or in Morris the same as String.
func (m Move) Notation() string { return m.bound.Notation() }

// After returns the position that the move leads to, or nil for the zero Move.
func (m Move) After() Position {
	if m.IsZero() {
		return nil
	}
	return position{m.bound.After()}
}

// SVG returns a file that draws a position above a caption, and needs no other. It marks
// checks and mills, and has an arrow for each of some moves of that position.
func SVG(p Position, caption string, arrows ...Move) string {
	return report.SVG(p.inner(), caption, each(arrows, Move.inner))
}

// each converts a list between a public type and the inner one. It keeps an empty list nil.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := slices.Grow([]To(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
