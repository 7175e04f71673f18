// Package wire is the shapes of JSON that the library, the command and the server share.
package wire

import (
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Position is the fields that every answer about a position starts with.
type Position struct {
	Game     string `json:"game"`
	Position string `json:"position"`
	Turn     string `json:"turn"`
}

// NewPosition shapes a position.
func NewPosition(p game.Position) Position {
	return Position{p.Game().Name, p.String(), string(p.Turn())}
}

// Worth is a result with its distances.
type Worth struct {
	Result outcome.Result `json:"result"`
	Plies  *int           `json:"plies"`
	// DTZ is left out without the 50-move rule. Under it, it is a number or null.
	DTZ **int `json:"dtz,omitempty"`
}

// NewWorth shapes a value, and under the 50-move rule its count to zeroing.
func NewWorth(value, zeroing outcome.Value, fifty bool) Worth {
	w := Worth{Result: value.Result(), Plies: distance(value)}
	if fifty {
		w.DTZ = new(distance(zeroing))
	}
	return w
}

func distance(v outcome.Value) *int {
	if plies, ok := v.Plies(); ok {
		return &plies
	}
	return nil
}

// Values returns the result with its plies, and with its count to zeroing if it has one.
func (w Worth) Values() (value, zeroing outcome.Value, err error) {
	value = outcome.Of(w.Result)
	if w.Plies != nil {
		err = value.UnmarshalText(fmt.Appendf(nil, "%s in %d plies", w.Result, *w.Plies))
	}
	if err == nil && w.DTZ != nil && *w.DTZ != nil {
		zeroing, _, err = Worth{Result: w.Result, Plies: *w.DTZ}.Values()
	}
	return value, zeroing, err
}

// Move is a move with its worth for the mover.
type Move struct {
	Move string `json:"move"`
	SAN  string `json:"san,omitempty"`
	Worth
	Possible outcome.Range `json:"possible,omitzero"`
}

// Open returns a range whose result is unknown, and for any other the zero Range, which JSON leaves out.
func Open(r outcome.Range) outcome.Range {
	if r.Result() != outcome.Unknown {
		return outcome.Range{}
	}
	return r
}

// Missing says why a result is unknown.
type Missing struct {
	Table     string  `json:"table"`
	Reason    string  `json:"reason"`
	Buildable bool    `json:"buildable"`
	Seconds   float64 `json:"seconds,omitempty"`
	Bytes     int64   `json:"bytes,omitempty"`
}

// NewMissing shapes a missing table with its estimates.
func NewMissing(table, reason string, buildable bool, estimate time.Duration, disk int64) *Missing {
	return &Missing{table, reason, buildable, float64(estimate.Milliseconds()) / 1000, disk}
}
