// Package forcing searches single positions for forcing play: a way for one side to reach an end that suits it, against every defence.
//
// As in proof-number search, it looks first where a proof would be smallest. But it goes depth-first, within a budget that each
// move spends according to how many replies it allows. So checks are followed far, and it needs no tree in memory.
//
// What it finds is a guess. It takes its caller's word for the leaves, its table may confuse two positions, and a repetition that
// holds on one path is taken to hold on all. Package ledger plays the moves out before it believes them.
package forcing

import (
	"math"
	"slices"
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
)

// Goal is what a search is for.
type Goal struct {
	Side chess.Color
	// Wins is false if the side need only not lose. Then a stalemate or a repetition suits it too.
	Wins bool
	// IsLeaf reports whether play may stop at a position with the side to move.
	IsLeaf func(p *chess.Position) bool
	// GoesOn is asked now and then. Once it returns false, all that follows fails.
	GoesOn func() bool
}

// Search is the search for one goal. It is not safe for concurrent use.
type Search struct {
	Goal
	// Nodes counts the positions that it has visited.
	Nodes int

	order *eval.Ordering
	board chess.Position
	path  []uint64 // the keys of the positions that lead to the board, with the side to move
	table []transposition
	// epoch numbers the times that the leaves have changed. Only what has succeeded since then counts.
	epoch     uint16
	isStopped bool
}

// Budget is the size of the proofs that are looked for: about four times the logarithm of their leaves.
type Budget int16

type transposition struct {
	check uint32 // the part of the key that does not pick the entry
	// move is the last that suited the side to move. It is the zero Move at a leaf.
	move chess.Move
	// succeeded is the epoch in which it did, or 0. failsBelow is the least budget that has not failed.
	succeeded  uint16
	failsBelow Budget
}

// EntryBytes is the size of an entry of the table.
const EntryBytes = int(unsafe.Sizeof(transposition{}))

// New returns a search that needs a table. See Resize.
func New(rules chess.Rules, goal Goal) *Search {
	return &Search{Goal: goal, order: eval.NewOrdering(rules), epoch: 1}
}

// Entries returns the size of the table.
func (s *Search) Entries() int { return len(s.table) }

// Resize enlarges the table to a power of two. Each entry is copied to all the places at which it may now belong.
func (s *Search) Resize(entries int) {
	larger := make([]transposition, entries)
	for first := 0; first < entries && len(s.table) > 0; first += len(s.table) {
		copy(larger[first:], s.table)
	}
	s.table = larger
}

// Doubt has the search find its successes again, since some leaf has turned out not to be one.
func (s *Search) Doubt() { s.epoch = s.epoch%math.MaxUint16 + 1 }

// Succeeds reports whether the side reaches its goal from a position within a budget.
func (s *Search) Succeeds(p *chess.Position, budget Budget) bool {
	s.board = *p
	if p.Turn() == s.Side {
		return s.attack(budget)
	}
	return s.defend(budget, false)
}

// Move returns the side's move in a position, searching again within a budget if the table has lost it. It finds none at a leaf.
func (s *Search) Move(p *chess.Position, budget Budget) (m chess.Move, ok bool) {
	if !s.Succeeds(p, budget) {
		return m, false
	}
	_, known := s.lookUp(eval.Hash(p))
	return known.move, known.move != chess.Move{}
}

// lookUp returns the place for a key, and what it has on that key.
func (s *Search) lookUp(key uint64) (*transposition, transposition) {
	const pollNodes = 1 << 13
	s.Nodes++
	if s.Nodes%pollNodes == 0 && !s.isStopped {
		s.isStopped = !s.GoesOn()
	}
	entry := &s.table[key&uint64(len(s.table)-1)]
	if entry.check == uint32(key>>32) {
		return entry, *entry
	}
	return entry, transposition{check: uint32(key >> 32), failsBelow: -quiescence}
}

// quiescence is how many gains may be played out once the budget is spent.
const quiescence = 3

// costOf returns the budget that a move spends by allowing so many replies.
func costOf(replies int) Budget { return costs[min(replies, len(costs)-1)] }

var costs = func() (costs [64]Budget) {
	for replies := 1; replies < len(costs); replies++ {
		costs[replies] = Budget(math.Round(2 + 4*math.Log2(float64(replies))))
	}
	return costs
}()

// attack searches with the side to move, which needs one move that succeeds.
func (s *Search) attack(budget Budget) bool {
	p := &s.board
	key := eval.Hash(p)
	entry, known := s.lookUp(key)
	switch {
	case known.succeeded == s.epoch:
		return true
	case slices.Contains(s.path[max(0, len(s.path)-p.Clock()/2):], key):
		return !s.Wins
	case budget < known.failsBelow || s.isStopped:
		return false
	case s.IsLeaf(p):
		*entry = transposition{check: known.check, succeeded: s.epoch, failsBelow: -quiescence}
		return true
	}
	s.path = append(s.path, key)
	m, ok := s.findAttack(budget, known.move)
	s.path = s.path[:len(s.path)-1]
	if ok {
		known.move, known.succeeded = m, s.epoch
	} else {
		known.failsBelow = budget + 1
	}
	*entry = known
	return ok
}

func (s *Search) findAttack(budget Budget, first chess.Move) (chess.Move, bool) {
	p := &s.board
	moves := s.order.List(p)
	defer s.order.Drop(&moves)
	if moves.Len() == 0 {
		return chess.Move{}, !s.Wins && !p.InCheck()
	}
	// A move that is no check leaves the opponent about as many replies as any other, and seldom fewer than a king's.
	const fewReplies = 3
	for {
		m, ok := s.order.Next(p, &moves, first)
		if !ok {
			return m, false
		}
		isGain := s.order.IsGain(p, m)
		if budget < 0 && !isGain {
			continue
		}
		undo := p.Play(m)
		succeeds := (isGain || budget >= costOf(fewReplies) || p.InCheck()) && s.defend(budget, isGain)
		p.TakeBack(undo)
		if succeeds {
			s.order.Reward(p, m, 1+int(max(0, budget)))
			return m, true
		}
	}
}

// defend searches with the opponent to move, against whose every move the side must succeed.
func (s *Search) defend(budget Budget, followsGain bool) bool {
	p := &s.board
	entry, known := s.lookUp(eval.Hash(p))
	switch {
	case known.succeeded == s.epoch:
		return true
	case budget < known.failsBelow && !followsGain:
		return false
	}
	moves := s.order.List(p)
	defer s.order.Drop(&moves)
	if moves.Len() == 0 {
		return !s.Wins || p.InCheck()
	}
	left := budget - costOf(moves.Len())
	if left < 0 {
		if !followsGain || budget <= -quiescence {
			known.failsBelow = max(known.failsBelow, costOf(moves.Len()))
			*entry = known
			return false
		}
		left = min(budget, 0) - 1
	}
	for {
		m, ok := s.order.Next(p, &moves, known.move)
		if !ok {
			known.succeeded = s.epoch
			*entry = known
			return true
		}
		undo := p.Play(m)
		succeeds := s.attack(left)
		p.TakeBack(undo)
		if !succeeds {
			s.order.Reward(p, m, 1+int(max(0, left)))
			known.move, known.failsBelow = m, budget+1
			*entry = known
			return false
		}
	}
}
