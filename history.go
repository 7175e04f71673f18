package verdict

import (
	"encoding/json"
	"fmt"

	"github.com/verdict-solver/verdict/internal/game"
)

// History is a game so far. It keeps some bytes for each move, where a list of
// [Move] keeps a whole position. It is not safe for concurrent use while moves are added.
// The zero History has no start, and serves only to decode JSON into.
type History struct{ history *game.History }

// NewHistory returns a game in which no move is played yet.
func NewHistory(start Position) *History { return &History{game.NewHistory(start.inner())} }

// Play adds a legal move, written in any usual notation of the game. After an error the game is as it was.
// In chess it also takes a null move, "--", by a side that is not in check. That is never judged.
func (h *History) Play(text string) error { return h.history.Play(text) }

// Plies returns the number of moves played.
func (h *History) Plies() int { return h.history.Plies() }

// Move returns the move with a number, from 1 to Plies.
func (h *History) Move(number int) Move { return Move{h.history.At(number - 1)} }

// Start returns the position before the first move.
func (h *History) Start() Position { return position{h.history.Start()} }

// Position returns the position after the last move.
func (h *History) Position() Position { return position{h.history.Last()} }

// Ending is why a game is over.
type Ending string

// The endings. All but Playing and Lost are draws.
const (
	Playing    Ending = ""
	Lost       Ending = "lost" // the side to move is mated, or has lost by another rule of its game
	Stalemate  Ending = "stalemate"
	TooFewMen  Ending = "too few men"   // neither side has the men to mate
	Dead       Ending = "dead position" // neither side can ever mate, as the pawns are locked or the moves are forced
	FiftyMoves Ending = "fifty moves"
	Repetition Ending = "repetition" // the position stands for the third time

	// These two end a game that nobody has claimed. Only a [Review] has them.
	SeventyFiveMoves Ending = "seventy-five moves"
	FifthRepetition  Ending = "fifth repetition"
)

// Ending says whether the last position ends the game, with or without the 50-move rule.
// A draw that a player could claim counts. The game must have started from a valid position.
func (h *History) Ending(fifty bool) Ending { return Ending(h.history.Ending(fifty)) }

type historyJSON struct {
	Start string   `json:"start"`
	Moves []string `json:"moves"`
}

// MarshalJSON writes "start" and "moves". The zero History is null.
func (h History) MarshalJSON() ([]byte, error) {
	if h.history == nil {
		return json.Marshal(nil)
	}
	return json.Marshal(historyJSON{h.Start().String(), append([]string{}, each(h.history.Moves(), game.BoundMove.String)...)})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (h *History) UnmarshalJSON(data []byte) error {
	var shaped *historyJSON
	if err := json.Unmarshal(data, &shaped); err != nil || shaped == nil {
		return err
	}
	start, _, err := ParsePosition(shaped.Start)
	if err != nil {
		return fmt.Errorf("a game's start: %w", err)
	}
	read, err := game.Replay(start.inner(), shaped.Moves)
	if err == nil {
		h.history = read
	}
	return err
}

// inner returns nil for a History that is nil or has no start.
func (h *History) inner() *game.History {
	if h == nil {
		return nil
	}
	return h.history
}
