package verdict

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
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

	// Holder has no method that other packages can call.
	game.Holder
}

// position is the public face of a game's adapter.
type position struct{ game.Handle }

func public(p game.Position) Position { return position{game.Hold(p)} }

func (p position) Game() Game                      { return Game(game.Of(p).Game().Name) }
func (p position) Turn() Side                      { return Side(game.Of(p).Turn()) }
func (p position) String() string                  { return game.Of(p).String() }
func (p position) Oddities() []string              { return game.Of(p).Oddities() }
func (p position) Validate() error                 { return game.Of(p).Validate() }
func (p position) Perft(depth int) uint64          { return game.Of(p).Perft(depth) }
func (p position) Chess() (chess.Position, bool)   { return adapter.AsChess(game.Of(p)) }
func (p position) Morris() (morris.Position, bool) { return adapter.AsMorris(game.Of(p)) }
func (p position) Moves() []Move                   { return movesFrom(p, game.Of(p).Moves()) }

func (p position) ParseMove(text string) (Move, error) {
	m, err := game.Of(p).ParseMove(text)
	return Move{p, m}, err
}

// FromChess returns a chess position as a Position.
func FromChess(p chess.Position) Position { return public(adapter.FromChess(p)) }

// FromMorris returns a Morris position as a Position.
func FromMorris(p morris.Position) Position { return public(adapter.FromMorris(p)) }

// FromTwoPawns returns a pawn race as a Position.
func FromTwoPawns(p pawnrace.Position) Position { return public(adapter.FromRace(p)) }

// Move is a legal move of a position.
type Move struct {
	from game.Holder
	move game.Move
}

func movesFrom(from game.Holder, moves []game.Move) []Move {
	wrapped := slices.Grow([]Move(nil), len(moves))
	for _, m := range moves {
		wrapped = append(wrapped, Move{from, m})
	}
	return wrapped
}

// String returns the move in UCI form, such as "e7e8q", or in Morris such text as "a1-a4xb2".
func (m Move) String() string {
	if m.from == nil {
		return "-"
	}
	return game.Of(m.from).Name(m.move)
}

// Squares returns where the man stood, where it lands, and in Morris which stone it takes.
// A stone that is placed comes from "", and "" is taken if none is.
func (m Move) Squares() (from, to, taken string) {
	places := m.places()
	return places.From, places.To, places.Taken
}

// Promotion returns the capital letter of the piece that a pawn becomes, or "".
func (m Move) Promotion() string { return m.places().Promotion }

func (m Move) places() game.Places {
	if m.from == nil {
		return game.Places{}
	}
	return game.Of(m.from).Places(m.move)
}

// Notation returns the move as players write it: SAN, such as "e8=Q+", or in Morris the same as String.
func (m Move) Notation() string { return game.Of(m.from).Notation(m.move) }

// After returns the position that the move leads to.
func (m Move) After() Position { return public(game.Of(m.from).After(m.move)) }
