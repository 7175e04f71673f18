package morris

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string {
	if c == White {
		return "white"
	}
	return "black"
}

const (
	// MaxStones is the number of stones that a side starts with.
	MaxStones = 9
	// MinStones is the fewest stones with which a side plays on. With that many on the board and none in hand it flies.
	MinStones = 3
)

// Side is one player's stones.
type Side struct {
	Board Stones
	Hand  int
}

// Total returns the stones on the board and in hand.
func (s Side) Total() int { return s.Board.Count() + s.Hand }

// Position is the state of a game. It is comparable with ==.
type Position struct {
	sides [2]Side
	turn  Color
}

// Start returns the empty board with nine stones in each hand.
func Start() Position { return Position{sides: [2]Side{{Hand: MaxStones}, {Hand: MaxStones}}} }

// NewPosition returns a position with any stones on the board. Placing
// alternates, so the mover must hold as many stones as the opponent, or one more.
func NewPosition(white, black Side, turn Color) (Position, error) {
	p := Position{[2]Side{white, black}, turn & 1}
	mover, opponent := p.sides[p.turn], p.sides[p.turn.Other()]
	switch {
	case white.Board&black.Board != 0 || white.Board|black.Board > AllPoints:
		return Position{}, errors.New("two stones share a point, or one is off the board")
	case min(white.Hand, black.Hand) < 0 || max(white.Hand, black.Hand) > MaxStones:
		return Position{}, fmt.Errorf("the hands hold %d and %d stones, want 0 to %d", white.Hand, black.Hand, MaxStones)
	case mover.Hand != opponent.Hand && mover.Hand != opponent.Hand+1:
		return Position{}, fmt.Errorf("%s is to move with %d in hand against %d: placing alternates, so the mover holds as many stones or one more",
			p.turn, mover.Hand, opponent.Hand)
	}
	return p, nil
}

// ParsePosition reads "BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND". The board is the
// 24 points in reading order, each W, B or a dot, with slashes anywhere.
// Missing fields default to "w 0 0".
func ParsePosition(text string) (Position, error) {
	fields := strings.Fields(strings.ToUpper(text))
	defaults := []string{"", "W", "0", "0"}
	if len(fields) > len(defaults) {
		return Position{}, fmt.Errorf("position has %.20q after the board, the side and the two hands", fields[len(defaults)])
	}
	fields = append(fields, defaults[len(fields):]...)
	points := []rune(strings.ReplaceAll(fields[0], "/", ""))
	if len(points) != PointCount {
		return Position{}, fmt.Errorf("board has %d points, want %d", len(points), PointCount)
	}
	var sides [2]Side
	for i, symbol := range points {
		if color := strings.IndexRune("WB", symbol); color >= 0 {
			sides[color].Board |= readingOrder[i].Stones()
		} else if symbol != '.' {
			return Position{}, fmt.Errorf("point %s holds %q, want W, B or a dot", readingOrder[i], symbol)
		}
	}
	turn := strings.Index("WB", fields[1])
	if turn < 0 || len(fields[1]) != 1 {
		return Position{}, fmt.Errorf("side to move is %.20q, want w or b", strings.ToLower(fields[1]))
	}
	for color, field := range fields[2:] {
		var err error
		sides[color].Hand, err = strconv.Atoi(field)
		if err != nil {
			return Position{}, fmt.Errorf("%s's hand is %.20q, want a number from 0 to %d", Color(color), field, MaxStones)
		}
	}
	return NewPosition(sides[White], sides[Black], Color(turn))
}

// String returns the form that ParsePosition reads, with a slash between the rows.
func (p Position) String() string {
	var board []byte
	for i, point := range readingOrder {
		if i > 0 && i%3 == 0 && i != PointCount/2 {
			board = append(board, '/')
		}
		switch {
		case p.sides[White].Board.Has(point):
			board = append(board, 'W')
		case p.sides[Black].Board.Has(point):
			board = append(board, 'B')
		default:
			board = append(board, '.')
		}
	}
	return fmt.Sprintf("%s %c %d %d", board, p.turn.String()[0], p.sides[White].Hand, p.sides[Black].Hand)
}

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// Side returns one player's stones.
func (p Position) Side(c Color) Side { return p.sides[c&1] }

func (p Position) empty() Stones { return AllPoints &^ (p.sides[White].Board | p.sides[Black].Board) }

// Oddities lists what keeps the position from being a game: a side with more
// than nine stones, or the side that is not to move with fewer than three.
func (p Position) Oddities() []string {
	var odd []string
	for color, side := range p.sides {
		if side.Total() > MaxStones {
			odd = append(odd, fmt.Sprintf("%s has %d stones, more than %d", Color(color), side.Total(), MaxStones))
		}
	}
	if waiting := p.turn.Other(); p.sides[waiting].Total() < MinStones {
		odd = append(odd, fmt.Sprintf("%s has fewer than %d stones and has lost already, but it is %s's move", waiting, MinStones, p.turn))
	}
	return odd
}

// Validate returns the first of the position's oddities as an error.
// A valid position need not be reachable from the start.
func (p Position) Validate() error {
	if odd := p.Oddities(); len(odd) > 0 {
		return errors.New(odd[0])
	}
	return nil
}
