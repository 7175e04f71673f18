package game

import (
	"slices"
	"strconv"
	"strings"
)

// Move is a move in a form that only the position it is played in can read.
type Move uint32

// Pass is the null move of a record, which only hands the turn over. It is no legal move, so only a Board reads one.
const Pass = ^Move(0)

// Places is where a move starts and lands, which other place it takes a man from,
// and the letter of what the man becomes. What does not apply is empty.
type Places struct{ From, To, Taken, Promotion string }

// BoundMove is a move bound to the position that it is played in. The zero BoundMove is no move.
type BoundMove struct {
	// from is nil for a move of a line, whose position is played again from there when it is asked for.
	from  Position
	line  *Line
	plies int32
	Code  Move
}

// Bind joins a position to one of its moves.
func Bind(from Position, m Move) BoundMove { return BoundMove{from: from, Code: m} }

// BindAll is Bind for each of some moves.
func BindAll(from Position, moves []Move) []BoundMove {
	bound := slices.Grow([]BoundMove(nil), len(moves))
	for _, m := range moves {
		bound = append(bound, Bind(from, m))
	}
	return bound
}

// IsZero reports whether it is no move.
func (m BoundMove) IsZero() bool { return m.from == nil && m.line == nil }

// From returns the position that the move is played in.
func (m BoundMove) From() Position {
	if m.line != nil {
		return m.line.PositionAfter(int(m.plies))
	}
	return m.from
}

// After returns the position that the move leads to.
func (m BoundMove) After() Position { return m.From().After(m.Code) }

// Sibling returns another move of the same position.
func (m BoundMove) Sibling(other Move) BoundMove {
	m.Code = other
	return m
}

// Continued returns the moves that follow this one in some play. They keep no positions, so thousands of such lines take little memory.
func (m BoundMove) Continued(play []BoundMove) []BoundMove {
	line := &Line{start: m, moves: []Move{m.Code}}
	following := slices.Grow([]BoundMove(nil), len(play))
	for i, next := range play {
		line.moves = append(line.moves, next.Code)
		following = append(following, line.At(i+1))
	}
	return following
}

// String writes the move as programs do.
func (m BoundMove) String() string {
	if m.IsZero() {
		return "-"
	}
	return DisplayOf(m.From()).Name(m.Code)
}

// Notation writes the move as players do.
func (m BoundMove) Notation() string {
	if m.IsZero() {
		return m.String()
	}
	return DisplayOf(m.From()).Notation(m.Code)
}

// Places says where the move starts and lands.
func (m BoundMove) Places() Places {
	if m.IsZero() {
		return Places{}
	}
	return DisplayOf(m.From()).Places(m.Code)
}

// SortByName sorts some moves of a position by their names, and returns them.
func SortByName(p Position, moves []Move) []Move {
	type named struct {
		name string
		move Move
	}
	all, display := make([]named, len(moves)), DisplayOf(p)
	for i, m := range moves {
		all[i] = named{display.Name(m), m}
	}
	slices.SortFunc(all, func(a, b named) int { return strings.Compare(a.name, b.name) })
	for i, n := range all {
		moves[i] = n.move
	}
	return moves
}

// MoverAt returns the side that plays a ply, counted from 1 at a start.
func MoverAt(start Position, ply int) Side {
	if ply%2 == 1 {
		return start.Turn()
	}
	return start.Turn().Other()
}

// MoveNumberAt returns the number that players give the move of that ply.
func MoveNumberAt(start Position, ply int) int {
	if start.Turn() == White {
		ply--
	}
	return start.MoveNumber() + ply/2
}

// Numbered gives written moves in a row a number where one is due, as in "7...Kd7", "8.Qe5" and "Kc8".
// The first of them is the ply with some number, counted from 1 at a start.
func Numbered(start Position, ply int, moves []string) []string {
	numbered := slices.Clone(moves)
	for i, move := range moves {
		number := strconv.Itoa(MoveNumberAt(start, ply+i))
		if MoverAt(start, ply+i) == White {
			numbered[i] = number + "." + move
		} else if i == 0 {
			numbered[i] = number + "..." + move
		}
	}
	return numbered
}
