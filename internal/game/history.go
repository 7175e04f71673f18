package game

import (
	"fmt"
	"iter"
	"sync/atomic"
)

// Line is moves from a position. It keeps few of the positions between them, and
// plays the others again when they are asked for, so a ply takes some bytes and not a board.
type Line struct {
	start BoundMove // any move of the first position
	moves []Move
	marks []Position // the position after each markPlies moves
	// recent, if not nil, holds the position that was last asked for, since a reader wants one
	// several times, and one a little before it, since a review goes backward.
	recent *[2]atomic.Pointer[replayed]
}

type replayed struct {
	plies    int
	position Position
}

const markPlies = 128

// Start returns the position before the first move.
func (l *Line) Start() Position { return l.start.From() }

// Plies returns the number of moves.
func (l *Line) Plies() int { return len(l.moves) }

// At returns the move that follows some plies.
func (l *Line) At(plies int) BoundMove {
	return BoundMove{line: l, plies: int32(plies), Code: l.moves[plies]}
}

// Moves returns all the moves.
func (l *Line) Moves() []BoundMove {
	moves := make([]BoundMove, len(l.moves))
	for plies := range moves {
		moves[plies] = l.At(plies)
	}
	return moves
}

// PositionsFrom yields the position after some plies and each later one, with its plies.
func (l *Line) PositionsFrom(first int) iter.Seq2[int, Position] {
	return func(yield func(int, Position) bool) {
		board := l.PositionAfter(first).Board()
		for plies := first; yield(plies, board.Position()) && plies < len(l.moves); plies++ {
			board.Play(l.moves[plies])
		}
	}
}

// PositionAfter returns the position after some plies.
func (l *Line) PositionAfter(plies int) Position {
	const stepBack = 16
	from := l.nearest(plies)
	if l.recent == nil || from.plies == plies {
		return l.replay(from, plies).position
	}
	if from.plies < plies-stepBack {
		from = l.replay(from, plies-stepBack)
		l.recent[1].Store(new(from))
	}
	wanted := l.replay(from, plies)
	l.recent[0].Store(&wanted)
	return wanted.position
}

func (l *Line) replay(from replayed, plies int) replayed {
	if from.plies == plies {
		return from
	}
	board := from.position.Board()
	for _, m := range l.moves[from.plies:plies] {
		board.Play(m)
	}
	return replayed{plies, board.Position()}
}

// nearest returns the last position at hand that is no later than some plies.
func (l *Line) nearest(plies int) replayed {
	mark := min(plies/markPlies, len(l.marks))
	for i := 0; l.recent != nil && i < len(l.recent); i++ {
		if r := l.recent[i].Load(); r != nil && r.plies <= plies && r.plies >= mark*markPlies {
			return *r
		}
	}
	if mark == 0 {
		return replayed{0, l.Start()}
	}
	return replayed{mark * markPlies, l.marks[mark-1]}
}

// History is a game so far. It is not safe for concurrent use while moves are added.
type History struct {
	Line
	board Board
	// highestClock spares most games the search for a law that has ended them.
	highestClock int
}

// NewHistory returns a game in which no move is played yet.
func NewHistory(start Position) *History {
	return &History{Line{start: BoundMove{from: start}, moves: make([]Move, 0, markPlies), recent: new([2]atomic.Pointer[replayed])}, start.Board(), start.Clock()}
}

// Replay returns the game of some written moves, as far as they are legal.
func Replay(start Position, moves []string) (*History, error) {
	h := NewHistory(start)
	for i, m := range moves {
		if err := h.Play(m); err != nil {
			return h, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return h, nil
}

// Play adds a move that is written in any usual notation of the game.
func (h *History) Play(written string) error {
	m, err := h.board.ParseMove(written)
	if err != nil {
		return err
	}
	h.Add(m)
	return nil
}

// Add adds one of the last position's moves.
func (h *History) Add(m Move) {
	h.board.Play(m)
	h.highestClock = max(h.highestClock, h.board.Clock())
	h.moves = append(h.moves, m)
	if len(h.moves)%markPlies == 0 {
		h.marks = append(h.marks, h.board.Position())
	}
}

// Shows reports whether a position is the one after all the moves.
func (h *History) Shows(p Position) bool { return h.board.Shows(p) }

// Last returns the position after all the moves.
func (h *History) Last() Position { return h.board.Position() }
