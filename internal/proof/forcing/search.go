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
	// IsLeaf reports whether play may stop at a position with the side to move, given the side's lead.
	IsLeaf func(p *chess.Position, lead eval.Centipawns) bool
	// Probed is asked first about such a position: whether the goal is known to be reached from there, or lost.
	Probed func(p *chess.Position) (isReached, isKnown bool)
	// GoesOn is asked now and then, and may resize the table. Once it returns false, all that follows fails.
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
	firstLead eval.Centipawns // the side's, at the start
}

// Budget is the size of the proofs that are looked for: about four times the logarithm of their leaves.
type Budget int16

// Succeeds is what a goal that is reached needs, and Never what one does that is lost for good.
const (
	Succeeds Budget = -10_000
	Never    Budget = 10_000
)

type transposition struct {
	check uint32 // the part of the key that does not pick the entry
	// move is the last that suited the side to move. It is the zero Move at a leaf.
	move chess.Move
	// succeeded is the epoch in which it did, or 0. need is the least budget that may not fail.
	succeeded uint16
	need      Budget
}

// EntryBytes is the size of an entry of the table.
const EntryBytes = int(unsafe.Sizeof(transposition{}))

// New returns a search that needs a table. See Resize.
func New(start *chess.Position, goal Goal) *Search {
	s := &Search{Goal: goal, order: eval.NewOrdering(start.Rules()), epoch: 1}
	s.firstLead = s.order.Lead(start)
	if start.Turn() != goal.Side {
		s.firstLead = -s.firstLead
	}
	return s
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

// Need returns Succeeds if the side reaches its goal from a position within a budget, or else a greater budget with which it first might.
func (s *Search) Need(p *chess.Position, budget Budget) Budget {
	s.board = *p
	if p.Turn() == s.Side {
		return s.attack(budget)
	}
	return s.defend(budget, false)
}

// Move returns the side's move in a position, searching again within a budget if the table has lost it. It finds none at a leaf.
func (s *Search) Move(p *chess.Position, budget Budget) (m chess.Move, ok bool) {
	if s.Need(p, budget) != Succeeds {
		return m, false
	}
	known := s.lookUp(eval.Hash(p))
	return known.move, known.move != chess.Move{}
}

// lookUp returns what the table has on a key.
func (s *Search) lookUp(key uint64) transposition {
	const pollNodes = 1 << 13
	s.Nodes++
	if s.Nodes%pollNodes == 0 && !s.isStopped {
		s.isStopped = !s.GoesOn()
	}
	if entry := s.entryOf(key); entry.check == uint32(key>>32) {
		return *entry
	}
	return transposition{check: uint32(key >> 32), need: -quiescence}
}

func (s *Search) entryOf(key uint64) *transposition { return &s.table[key&uint64(len(s.table)-1)] }

// quiescence is how many gains may be played out once the budget is spent.
const quiescence = 3

// costOf returns the budget that a choice among so many moves spends.
func costOf(moves int) Budget { return costs[min(moves, len(costs)-1)] }

var costs = func() (costs [64]Budget) {
	for moves := 1; moves < len(costs); moves++ {
		costs[moves] = Budget(math.Round(2 + 4*math.Log2(float64(moves))))
	}
	return costs
}()

// plus adds a cost to a need.
func (need Budget) plus(cost Budget) Budget { return min(need+cost, Never) }

// attack is Need with the side to move, for which one move will do.
func (s *Search) attack(budget Budget) Budget {
	// What a repetition rules out on one path may be found on another, so it counts only for a while.
	const repetition = 30
	p := &s.board
	key := eval.Hash(p)
	known := s.lookUp(key)
	isRepeated := slices.Contains(s.path[max(0, len(s.path)-p.Clock()/2):], key)
	switch {
	case known.succeeded == s.epoch || isRepeated && !s.Wins:
		return Succeeds
	case isRepeated || s.isStopped:
		return budget.plus(repetition)
	case budget < known.need:
		return known.need
	}
	lead := s.order.Lead(p)
	isReached, isKnown := s.Probed(p)
	if isKnown && !isReached {
		return Never
	}
	if isReached || s.IsLeaf(p, lead) {
		*s.entryOf(key) = transposition{check: known.check, succeeded: s.epoch, need: -quiescence}
		return Succeeds
	}
	s.path = append(s.path, key)
	m, need := s.deepen(budget, known, lead)
	s.path = s.path[:len(s.path)-1]
	known.move = m
	if need == Succeeds {
		known.succeeded = s.epoch
	} else {
		known.need = need
	}
	*s.entryOf(key) = known
	return need
}

// deepen is findAttack with smaller budgets first, so that a side line gets the small proof that it has, and not the first that turns up.
func (s *Search) deepen(budget Budget, known transposition, lead eval.Centipawns) (m chess.Move, need Budget) {
	const step = 16
	m = known.move
	for tried := max(known.need, 0); tried+step <= budget; tried = max(need, tried+step) {
		m, need = s.findAttack(tried, m, lead)
		if need == Succeeds || need > budget {
			return m, need
		}
	}
	return s.findAttack(budget, m, lead)
}

// findAttack returns the move that needs least. A move that neither checks nor gains also pays for being one of
// many, and any but a gain pays for what the side has given up so far, since a sacrifice has to work at once.
func (s *Search) findAttack(budget Budget, first chess.Move, lead eval.Centipawns) (best chess.Move, least Budget) {
	p := &s.board
	moves := s.order.List(p)
	defer s.order.Drop(&moves)
	if moves.Len() == 0 && !s.Wins && !p.InCheck() {
		return best, Succeeds
	}
	const fewReplies, sacrifice, perCost, mostForLoss = 3, 150, 40, 20
	forLoss := Budget(min(max(0, min(s.firstLead, 0)-lead-sacrifice)/perCost, mostForLoss))
	forQuiet := forLoss + 2*costOf(moves.Len())
	if !s.Wins {
		forLoss = 0
	}
	for least = Never; ; {
		m, ok := s.order.Next(p, &moves, first)
		if !ok {
			return best, least
		}
		isGain := s.order.IsGain(p, m)
		need := Budget(0)
		if isGain || budget >= 0 {
			undo := p.Play(m)
			switch {
			case isGain:
				need = s.defend(budget, true)
			case p.InCheck():
				need = s.defendAfter(budget, forLoss/2, 1)
			default:
				need = s.defendAfter(budget, forQuiet, fewReplies)
			}
			p.TakeBack(undo)
		}
		if need == Succeeds {
			s.order.Reward(p, m, 1+int(max(0, budget)))
			return m, Succeeds
		}
		if need < least {
			best, least = m, need
		}
	}
}

// defendAfter is defend for a move that has a cost of its own, and is taken to allow at least some replies.
func (s *Search) defendAfter(budget, cost Budget, replies int) Budget {
	if replies > 1 && budget < cost+costOf(replies) || budget < cost {
		return max(budget+1, cost+costOf(replies))
	}
	need := s.defend(budget-cost, false)
	if need == Succeeds {
		return need
	}
	return need.plus(cost)
}

// defend is Need with the opponent to move, against whose every move the side must succeed.
func (s *Search) defend(budget Budget, followsGain bool) Budget {
	p := &s.board
	key := eval.Hash(p)
	known := s.lookUp(key)
	switch {
	case known.succeeded == s.epoch:
		return Succeeds
	case budget < known.need:
		return known.need
	}
	moves := s.order.List(p)
	defer s.order.Drop(&moves)
	inCheck := p.InCheck()
	if moves.Len() == 0 && s.Wins && !inCheck {
		return Never
	}
	cost := costOf(moves.Len())
	if inCheck {
		cost /= 2
	}
	left := budget - cost
	if left < 0 && moves.Len() > 0 {
		if !followsGain || budget <= -quiescence {
			return max(budget+1, cost)
		}
		left = min(budget, 0) - 1
	}
	for {
		m, ok := s.order.Next(p, &moves, known.move)
		if !ok {
			known.succeeded = s.epoch
			*s.entryOf(key) = known
			return Succeeds
		}
		undo := p.Play(m)
		need := s.attack(left)
		p.TakeBack(undo)
		if need != Succeeds {
			s.order.Reward(p, m, 1+int(max(0, left)))
			known.move, known.need = m, max(budget+1, need.plus(cost))
			*s.entryOf(key) = known
			return known.need
		}
	}
}
