package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Winners counts the attacker's winning moves in all the positions of a cell at once. It serves one thread.
// Every move is read from the exits, as if it left the slice.
type Winners struct {
	// Twice is the positions with several winning moves, and ByUnderPromotion those in which an under-promotion wins.
	Twice, ByUnderPromotion []uint64

	once      []uint64
	men, king *worker  // the second has the anchors to which the king steps
	won       []uint64 // a cell for each target of a piece
}

// NewWinners returns a counter for the cells of a shape. It calls newExits for each shape in which it reads.
func NewWinners(shape *Shape, metric Metric, newExits func(*Shape) Exits) *Winners {
	c := &Winners{once: make([]uint64, shape.Words), ByUnderPromotion: make([]uint64, shape.Words), Twice: make([]uint64, shape.Words)}
	c.men, c.king = newMovers(shape, metric, newExits)
	c.men.listener = c.addPawnMove
	return c
}

// newMovers returns workers that only read exits: one for the cells of a shape, and one that has the anchors to which the attacker's king steps from there.
func newMovers(shape *Shape, metric Metric, newExits func(*Shape) Exits) (men, king *worker) {
	newWorker := func(s *Shape) *worker { return (&Kernel{Shape: s, metric: metric}).newWorker(newExits(s)) }
	men = newWorker(shape)
	if !shape.IsCorner {
		return men, men
	}
	var reached []Spot
	for _, anchor := range shape.Anchors {
		reached = append(reached, shape.kingSteps(anchor)...)
	}
	return men, newWorker(shape.narrow(reached))
}

// CountPawns starts on a valid placement with no right to castle, and tries the pawns' moves. What it finds for an illegal position means nothing.
func (c *Winners) CountPawns(p *Placement) (err error) {
	for _, cell := range [...][]uint64{c.once, c.Twice, c.ByUnderPromotion} {
		clear(cell)
	}
	for i, m := range p.Men() {
		if err == nil && m.Piece == chess.Pawn.Of(chess.White) {
			err = c.men.tryPawn(p, i, Wins)
		}
	}
	return err
}

// CountRest goes on with the other men. It stops early once isSettled holds.
func (c *Winners) CountRest(p *Placement, isSettled func() bool) (err error) {
	if !isSettled() {
		err = c.tryKing(p)
	}
	for i, m := range p.Men() {
		if err == nil && m.Piece.Color() == chess.White && !m.IsFixed() && !isSettled() {
			err = c.tryPiece(p, i)
		}
	}
	return err
}

func (c *Winners) add(word int, won uint64) {
	c.Twice[word] |= c.once[word] & won
	c.once[word] |= won
}

// winning returns the positions of word i in which the move that was last read wins, within the 50-move rule if that applies.
func (w *worker) winning(i int) uint64 {
	if w.metric == DTZ {
		return w.move.Words[i].Won &^ w.move.Above(i, Wins.Limit())
	}
	return w.move.Words[i].Won
}

func (c *Winners) addPawnMove(becomes chess.Role) {
	for i := range c.ByUnderPromotion {
		won := c.men.winning(i)
		c.add(i, won)
		if becomes != chess.Pawn && becomes != c.men.Queen {
			c.ByUnderPromotion[i] |= won
		}
	}
}

func (c *Winners) tryKing(p *Placement) error {
	if err := c.king.read(c.king.move, p, Losses, quiet); err != nil {
		return err
	}
	for _, to := range c.king.Anchors {
		c.addStepsTo(to)
	}
	for i, victim := range p.Men() {
		if victim.Piece.Color() == chess.White || c.king.AnchorAt[victim.At] == noAnchor {
			continue
		}
		if err := c.king.read(c.king.move, new(p.without(i)), Losses, zeroing); err != nil {
			return err
		}
		c.addStepsTo(victim.At)
	}
	return nil
}

func (c *Winners) addStepsTo(to Spot) {
	laneWords := c.men.LaneWords
	for word := range laneWords {
		won := c.king.winning(int(c.king.AnchorAt[to])*laneWords + word)
		for i := 0; won != 0 && i < len(c.men.kingSteps(to)); i++ {
			if from := c.men.AnchorAt[c.men.kingSteps(to)[i]]; from != noAnchor {
				c.add(int(from)*laneWords+word, won)
			}
		}
	}
}

// tryPiece gathers a piece's moves by their targets, since two ways to one square are one move.
func (c *Winners) tryPiece(p *Placement, piece int) error {
	w, from, others := c.men, p.List[piece], p.without(piece)
	movement := w.movement(from.Piece)
	targets := movement.targets[from.At]
	c.won = slices.Grow(c.won[:0], len(targets)*w.Words)[:len(targets)*w.Words]
	clear(c.won)
	try := func(to Spot) error {
		rest, kind, ok := others.takenOn(to, chess.White)
		if !ok {
			return nil
		}
		err := w.read(w.move, new(rest.With(Man{Piece: from.Piece, At: to})), Losses, kind)
		won := w.cell(c.won, slices.Index(targets, to))
		for i := range won {
			won[i] |= w.winning(i) & w.allowed[i]
		}
		return err
	}
	rays := slices.Concat(slices.Collect(slices.Chunk(movement.leaps[from.At], 1)), movement.rays[from.At])
	for _, ray := range rays {
		fillOnes(w.allowed)
		for _, to := range sightAlong(ray, others.Men()) {
			if err := try(to); err != nil {
				return err
			}
			w.keepKingsOff(w.allowed, to)
		}
	}
	for won := range slices.Chunk(c.won, w.Words) {
		bitvec.OrAnd(c.Twice, c.once, won)
		bitvec.Or(c.once, won)
	}
	return nil
}
