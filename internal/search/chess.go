package search

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Chess proves mates. Its transposition table has a fixed size, and a new entry replaces the old. It is not safe for concurrent use.
type Chess struct {
	transpositions []transposition
	rules          chess.Rules // under which the table holds
	// killers is for the killer heuristic: by the plies left, the last two moves that settled a position.
	killers [MaxPlies + 1][2]chess.Move
	moves   [MaxPlies + 1][]chess.Move
	men     int
	// widths holds the number of men and moves that each side had when its moves were last listed.
	widths [2]uint
}

type transposition struct {
	key hashKey
	winBounds
}

// NewChess returns a search whose transposition table has 2^tableBits entries of 24 bytes.
func NewChess(tableBits int) *Chess {
	return &Chess{transpositions: make([]transposition, 1<<tableBits)}
}

// hashKey is a Zobrist-style hash of a position. A collision could give a false mate, so it has 128 bits.
type hashKey [2]uint64

func hashKeyOf(p *chess.Position) hashKey {
	size := p.Size()
	f := mixed(1<<63 | uint64(size.Files)<<40 | uint64(size.Ranks)<<32 | uint64(p.EnPassant())<<16 | uint64(p.Turn()))
	for sq, piece := range p.Men() {
		identity := uint64(sq)<<8 | uint64(piece)
		if p.MayCastle(sq) {
			identity |= 1 << 32
		}
		man := mixed(identity)
		f[0] += man[0]
		f[1] += man[1]
	}
	return f
}

func mixed(x uint64) hashKey {
	fold := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		return high ^ low
	}
	x = fold(x^0x9E3779B97F4A7C15, 0xD1B54A32D192ED03)
	return hashKey{fold(x, 0xBF58476D1CE4E5B9), fold(x^0x2545F4914F6CDD1D, 0x94D049BB133111EB)}
}

// Within reports whether a valid position ends in mate within a number of plies, whatever the loser does.
func (c *Chess) Within(effort *Effort, p chess.Position, plies int) bool {
	if p.Rules() != c.rules {
		clear(c.transpositions)
		c.rules = p.Rules()
	}
	c.men = p.Count()
	// A mate in one is found without a list of the moves, so the width is measured here.
	if plies == 1 && p.Size() != chess.Standard() {
		c.listMoves(&p, plies)
	}
	if plies%2 == 1 {
		return c.mates(effort, &p, plies)
	}
	return c.isMated(effort, &p, plies)
}

// Key returns the first move of the win that Within has just found in so many plies.
func (c *Chess) Key(plies int) chess.Move { return c.killers[plies][0] }

func (c *Chess) listMoves(p *chess.Position, plies int) {
	c.moves[plies] = p.AppendMoves(c.moves[plies][:0])
	c.widths[p.Turn()&1] = uint(c.men + len(c.moves[plies]))
}

func (c *Chess) mates(effort *Effort, p *chess.Position, plies int) bool {
	if !effort.visit(c.widths[p.Turn()&1]) {
		return false
	}
	// A mate in one is quicker found than looked up.
	if plies == 1 {
		c.moves[plies] = p.AppendChecks(c.moves[plies][:0])
		return c.findMove(effort, p, plies, true)
	}
	key := hashKeyOf(p)
	s := &c.transpositions[key[0]&uint64(len(c.transpositions)-1)]
	var known winBounds
	if s.key == key {
		known = s.winBounds
	}
	wins, ok := known.answer(plies)
	if ok {
		return wins
	}
	c.listMoves(p, plies)
	wins = c.findMove(effort, p, plies, true)
	if effort.err == nil {
		*s = transposition{key, known.with(plies, wins)}
	}
	return wins
}

func (c *Chess) isMated(effort *Effort, p *chess.Position, plies int) bool {
	if !effort.visit(c.widths[p.Turn()&1]) {
		return false
	}
	if plies == 0 {
		return p.Status() == chess.Checkmate
	}
	c.listMoves(p, plies)
	if len(c.moves[plies]) == 0 {
		return p.InCheck()
	}
	return !c.findMove(effort, p, plies, false)
}

// findMove reports whether one of c.moves[plies] mates in time, or for the defender, avoids that.
func (c *Chess) findMove(effort *Effort, p *chess.Position, plies int, attacks bool) bool {
	moves, killers := c.moves[plies], &c.killers[plies]
	if plies > 1 {
		order(p, moves, killers)
	}
	for _, m := range moves {
		undo := p.Play(m)
		found := attacks && c.isMated(effort, p, plies-1) || !attacks && !c.mates(effort, p, plies-1)
		p.TakeBack(undo)
		if found || effort.err != nil {
			if m != killers[0] {
				killers[1] = killers[0]
				killers[0] = m
			}
			return found
		}
	}
	return false
}

// order puts first the killers, then captures and the king's moves, which are the likeliest to defend.
func order(p *chess.Position, moves []chess.Move, killers *[2]chess.Move) {
	placed := 0
	bring := func(i int) {
		moves[placed], moves[i] = moves[i], moves[placed]
		placed++
	}
	for _, killer := range killers {
		if i := slices.Index(moves, killer); i >= placed {
			bring(i)
		}
	}
	for i, king := placed, p.King(p.Turn()); i < len(moves); i++ {
		if moves[i].From == king || p.At(moves[i].To) != chess.NoPiece {
			bring(i)
		}
	}
}
