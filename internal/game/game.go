// Package game is what the solver and the front ends know of any game: its
// positions, their history, and the sources that value them. Each game has one
// adapter to it, in package adapter, and no code above asks which game it has.
package game

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Game is what an adapter says of its game as a whole.
type Game struct {
	Name string
	// HasClock is set if the 50-move rule applies.
	HasClock bool
	// Mates is set if a win is called a mate.
	Mates bool
	// IsDrawless is set if every position is won or lost.
	IsDrawless bool
	// HasNotation is set if players write a move otherwise than programs do.
	HasNotation bool
	// MostTableMen is the most men that a table holds, or 0 if there is no limit.
	MostTableMen int

	// MoveHash is for a game with a clock. The hashes of any moves that bring a position back XOR to 0, as in Zobrist hashing.
	MoveHash func(Move) uint64
	// Parse reads a position's String. The warnings name what it had to drop.
	Parse func(text string) (p Position, warnings []string, err error)
	// Sketch reads only the board of a text that Parse refuses, so that it can be drawn. It is nil if Parse takes any board.
	Sketch func(text string) (p Position, warnings []string, err error)
	// Adopt returns the position of this game that has another game's board, or ErrOtherBoard.
	Adopt func(other Position) (Position, error)
	// Open returns the game's sources for one solver.
	Open func(Stock) Sources
	// ProveMate returns the moves that the shortest mate takes and all its first
	// moves, or 0 if there is none within the limit. It is nil unless Mates is set.
	ProveMate func(ctx context.Context, p Position, within int) (moves int, keys []Move, err error)

	// Tables returns the tables that a name stands for. It is nil in a game that has none.
	Tables func(r table.Request, rules chess.Rules) ([]store.Named, error)
	// Finder returns a search of a table. The stands are men with their places, as users write them.
	Finder func(part store.Part, search *table.Search, stands []string, rules chess.Rules) (Finder, error)
	// Dealer returns a dealer of the ending with a name, on a board if the game has several.
	Dealer func(ending, board string, rules chess.Rules) (Dealer, error)
}

// ErrOtherBoard is the error of Game.Adopt for a game that is played on another kind of board.
var ErrOtherBoard = errors.New("the games have different boards")

// Dealer returns a random placement of an ending's men with White to move, and whether it is a regular position.
type Dealer func(*rand.Rand) (Position, bool)

// Finder gives found each position of a table that its search wants, and stops at found's first error.
type Finder func(ctx context.Context, contents store.Contents, work store.Work, found func(Position, table.Hit) error) error

// Side is a player of any game.
type Side string

// The two sides.
const (
	White Side = "white"
	Black Side = "black"
)

// Validate refuses a side that is given, but is neither of the two.
func (s Side) Validate() error {
	if s != "" && s != White && s != Black {
		return fmt.Errorf("turn is %.20q, want white or black", s)
	}
	return nil
}

// Other returns the opponent.
func (s Side) Other() Side {
	if s == White {
		return Black
	}
	return White
}

// Position is a position of any game, with the rules of play from it. It never changes. A Move that it takes must be one of its own.
// What is no part of the rules has an interface of its own: see [DisplayOf], [EditorOf] and [TablesOf].
type Position interface {
	Game() *Game
	// String returns the form that Game.Parse reads.
	String() string
	// Identity is the same for two positions if one repeats the other.
	Identity() string
	Turn() Side
	// Clock is the plies since the last capture or pawn move, or 0 in a game without the 50-move rule.
	Clock() int
	MoveNumber() int
	// Men counts the men that are still in play.
	Men() int
	Oddities() []string
	Validate() error
	// InCheck reports whether the side to move has a king, and that is attacked.
	InCheck() bool
	// Ending is Playing, Lost or Stalemate.
	Ending() Ending
	// HasTooFewMen reports whether too few men are left for either side to win.
	HasTooFewMen() bool
	// CannotWin reports whether it is proved that no series of moves wins for a side.
	CannotWin(Side) bool
	// IsOrdinaryChess reports whether the board, the men and the rules are those of FIDE's Laws, Chess960 included.
	IsOrdinaryChess() bool

	Moves() []Move
	After(Move) Position
	ParseMove(text string) (Move, error)
	Perft(depth int) uint64
	// Board returns a board that starts from the position.
	Board() Board
}

// Board plays one move after another, and keeps no position that it is not asked for.
type Board interface {
	ParseMove(text string) (Move, error)
	Play(Move)
	Clock() int
	Position() Position
	// Shows reports whether the board's position is the given one.
	Shows(Position) bool
}
