// Package outcome holds the value of a position or a move: a win, a draw or a
// loss, with its distance.
package outcome

import "fmt"

// Result says how a game ends with perfect play. Greater is better for the
// player it describes, except that Unknown has no rank.
type Result uint8

// The results. The zero Result is Unknown.
const (
	Unknown Result = iota
	Loss
	Draw
	Win
)

var resultNames = [...]string{Unknown: "unknown", Loss: "loss", Draw: "draw", Win: "win"}

// String returns "win", "draw", "loss" or "unknown".
func (r Result) String() string {
	if int(r) >= len(resultNames) {
		return resultNames[Unknown]
	}
	return resultNames[r]
}

// MarshalText writes the result's name.
func (r Result) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a name that MarshalText wrote.
func (r *Result) UnmarshalText(text []byte) error {
	for result, name := range resultNames {
		if name == string(text) {
			*r = Result(result)
			return nil
		}
	}
	return fmt.Errorf("%q is not a result: want win, draw, loss or unknown", text)
}

// Opposite returns the same result as the other player sees it.
func (r Result) Opposite() Result {
	switch r {
	case Win:
		return Loss
	case Loss:
		return Win
	default:
		return r
	}
}

// Value is a result with, where it is proved, the plies to the end of the game.
// Values are comparable with ==. The zero Value is unknown.
type Value struct {
	result   Result
	distance int32 // plies + 1, or 0 for none
}

// Of returns a result with no distance.
func Of(r Result) Value { return Value{result: r} }

// WinIn returns a win that takes the given number of plies.
func WinIn(plies int) Value { return Value{Win, int32(plies) + 1} }

// LossIn returns a loss that takes the given number of plies; 0 if the game is over.
func LossIn(plies int) Value { return Value{Loss, int32(plies) + 1} }

// Result returns the value without its distance.
func (v Value) Result() Result { return v.result }

// Plies returns the distance. A draw has none, nor has a result whose length is not proved.
func (v Value) Plies() (plies int, ok bool) { return max(int(v.distance)-1, 0), v.distance > 0 }

// Back turns the value of a position into the value, for the mover, of the move that leads to it.
func (v Value) Back() Value {
	if v.distance > 0 {
		v.distance++
	}
	v.result = v.result.Opposite()
	return v
}

// Compare is positive if a player prefers v to w, negative if w to v, and 0 if they are equal.
// The order is quick wins, slow wins, draws, unknown, slow losses, quick losses.
// A result with no distance counts as slower than any with one.
func (v Value) Compare(w Value) int { return v.preference() - w.preference() }

func (v Value) preference() int {
	const slowest = 1 << 28
	speed := 1
	if v.distance > 0 {
		speed = slowest - int(v.distance)
	}
	switch v.result {
	case Win:
		return 1 + speed
	case Draw:
		return 1
	case Loss:
		return -speed
	default:
		return 0
	}
}

// String returns such text as "draw" or "win in 69 plies".
func (v Value) String() string {
	plies, ok := v.Plies()
	switch {
	case !ok:
		return v.result.String()
	case plies == 1:
		return v.result.String() + " in 1 ply"
	default:
		return fmt.Sprintf("%s in %d plies", v.result, plies)
	}
}
