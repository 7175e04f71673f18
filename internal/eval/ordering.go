package eval

import (
	"math"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Ordering lists the moves of a depth-first search, and hands out the likeliest first. It learns from those that succeed, by the history heuristic.
type Ordering struct {
	*Evaluator
	queen   chess.Role // or what takes its place
	stack   []chess.Move
	scores  []int32
	history [1 << historyBits]int32
}

const historyBits = 14

// NewOrdering returns an ordering with nothing learnt.
func NewOrdering(rules chess.Rules) *Ordering {
	return &Ordering{Evaluator: NewEvaluator(rules), queen: BestPromotion(rules)}
}

// MoveList is the moves of one position that have not been handed out.
type MoveList struct {
	first, next, end int
	// isLate is set once the gains and a few other moves have failed. Then the rest mostly do too, in any order.
	isLate bool
}

// Len counts all the position's moves.
func (l *MoveList) Len() int { return l.end - l.first }

// List finds a position's moves. Lists must be dropped in the reverse of the order in which they were made.
func (o *Ordering) List(p *chess.Position) MoveList {
	first := len(o.stack)
	o.stack = p.AppendMoves(o.stack)
	o.scores = slices.Grow(o.scores[:first], len(o.stack)-first)[:len(o.stack)]
	return MoveList{first: first, next: first, end: len(o.stack)}
}

// Drop frees a list.
func (o *Ordering) Drop(l *MoveList) { o.stack = o.stack[:l.first] }

// IsGain reports whether a move captures or queens.
func (o *Ordering) IsGain(p *chess.Position, m chess.Move) bool {
	return m.Promotion == o.queen || m.Promotion == chess.NoRole && p.At(m.To) != chess.NoPiece
}

// Next returns the likeliest of the moves that are left: first a given one, then the gains, and then the others.
func (o *Ordering) Next(p *chess.Position, l *MoveList, first chess.Move) (m chess.Move, ok bool) {
	if l.next == l.end {
		return m, false
	}
	if l.next == l.first {
		o.score(p, l, first)
	}
	best := l.next
	for i := best + 1; i < l.end && !l.isLate; i++ {
		if o.scores[i] > o.scores[best] {
			best = i
		}
	}
	const earlyMoves = 4
	l.isLate = l.next-l.first >= earlyMoves && o.scores[best] < gainScore
	m = o.stack[best]
	o.stack[best] = o.stack[l.next]
	o.scores[best] = o.scores[l.next]
	l.next++
	return m, true
}

const gainScore = 1 << 29

func (o *Ordering) score(p *chess.Position, l *MoveList, first chess.Move) {
	for i, m := range o.stack[l.first:l.end] {
		score := &o.scores[l.first+i]
		switch {
		case m == first:
			*score = math.MaxInt32
		case m.Promotion != chess.NoRole && m.Promotion != o.queen:
			*score = -1
		case o.IsGain(p, m):
			*score = gainScore + int32(o.ValueOf(max(p.At(m.To).Role(), m.Promotion)))
		default:
			*score = *o.historyOf(p, m)
		}
	}
}

func (o *Ordering) historyOf(p *chess.Position, m chess.Move) *int32 {
	return &o.history[(uint32(p.At(m.From))<<16|uint32(m.To))*0x9E3779B1>>(32-historyBits)]
}

// Reward notes that a move has succeeded in a search of some weight.
func (o *Ordering) Reward(p *chess.Position, m chess.Move, weight int) {
	const most = 1 << 16
	score := o.historyOf(p, m)
	*score += int32(min(weight, most))
	if *score > most {
		for i := range o.history {
			o.history[i] /= 2
		}
	}
}
