package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Zeroings finds what the mover gets by a capture or a pawn's move, in all the positions of a cell at once, under DTZ. It serves one thread.
// It tries no under-promotion, and what it finds for an illegal position means nothing.
type Zeroings struct {
	// Best is the positions in which such a move wins for the attacker within the 50-move rule, or holds for the defender without it.
	Best []uint64
	// Cursed is those in which one of the attacker's leads to a cursed win.
	Cursed []uint64

	men, king *worker // the second has the anchors to which the attacker's king steps
	// afterKing remembers what a king gets by a capture, since that is the same cell wherever the victim stood.
	afterKing map[afterCapture][][2]uint64
}

type afterCapture struct {
	men  Placement
	half Half
}

// NewZeroings returns a finder for the cells of a shape whose lane is one word. It calls newExits for each shape in which it reads.
func NewZeroings(shape *Shape, newExits func(*Shape) Exits) *Zeroings {
	z := &Zeroings{Best: make([]uint64, shape.Words), Cursed: make([]uint64, shape.Words), afterKing: map[afterCapture][][2]uint64{}}
	z.men, z.king = newMovers(shape, DTZ, newExits)
	z.men.queensOnly = true
	z.men.listener = func(chess.Role) {
		fillOnes(z.men.allowed)
		z.add(Wins)
	}
	return z
}

// TryCaptures tries the captures in a valid placement with no right to castle, and with a half's side to move.
func (z *Zeroings) TryCaptures(p *Placement, h Half) error {
	clear(z.Best)
	clear(z.Cursed)
	for v, victim := range p.Men() {
		if victim.Piece.Color() == h.Mover() {
			continue
		}
		others := p.without(v)
		if err := z.tryKing(&others, victim.At, h); err != nil {
			return err
		}
		for i, m := range others.Men() {
			if m.Piece.Color() != h.Mover() || !z.men.Reaches(m, victim.At) {
				continue
			}
			if err := z.tryMan(others.without(i), m, victim.At, h); err != nil {
				return err
			}
		}
	}
	return nil
}

// outcomes returns the positions of word i for Best and for Cursed, by the move that was last read.
func (w *worker) outcomes(i int, h Half) (best, cursed uint64) {
	after := &w.move.Words[i]
	if h == Losses {
		return after.legal &^ after.Won, 0
	}
	best = w.winning(i)
	return best, after.Won &^ best
}

// kingOutcomes returns the outcomes of each word of the cell that a king's capture leaves.
func (z *Zeroings) kingOutcomes(w *worker, after *Placement, h Half) ([][2]uint64, error) {
	const mostWords = 1 << 17
	key := afterCapture{*after, h}
	clear(key.men.List[after.count:])
	if known := z.afterKing[key]; known != nil {
		return known, nil
	}
	if err := w.read(w.move, after, h^1, zeroing); err != nil {
		return nil, err
	}
	if len(z.afterKing)*w.Words > mostWords {
		clear(z.afterKing)
	}
	outcomes := make([][2]uint64, w.Words)
	for i := range outcomes {
		outcomes[i][0], outcomes[i][1] = w.outcomes(i, h)
	}
	z.afterKing[key] = outcomes
	return outcomes, nil
}

func (z *Zeroings) tryKing(after *Placement, to Spot, h Half) error {
	if h == Losses {
		outcomes, err := z.kingOutcomes(z.men, after, h)
		near := wordOf(z.men.kingSteps(to))
		for i, holds := range outcomes {
			z.Best[i] |= near & -(holds[0] >> to & 1)
		}
		return err
	}
	anchor := z.king.AnchorAt[to]
	if anchor == noAnchor {
		return nil
	}
	outcomes, err := z.kingOutcomes(z.king, after, h)
	for _, from := range z.king.kingSteps(to) {
		if a := z.men.AnchorAt[from]; a != noAnchor && err == nil {
			z.Best[a] |= outcomes[anchor][0]
			z.Cursed[a] |= outcomes[anchor][1]
		}
	}
	return err
}

func (z *Zeroings) tryMan(others Placement, m Man, to Spot, h Half) error {
	w := z.men
	fillOnes(w.allowed)
	for _, ray := range w.movement(m.Piece).rays[m.At] {
		for _, passed := range ray[:max(0, slices.Index(ray, to))] {
			if others.find(passed) >= 0 {
				return nil
			}
			w.keepKingsOff(w.allowed, passed)
		}
	}
	m.At = to
	if m.Piece.Role() == chess.Pawn && w.OwnRank(m) == w.Size.Ranks-1 {
		m = Man{Piece: w.Queen.Of(h.Mover()), At: to, IsStill: true}
	}
	if err := w.read(w.move, new(others.With(m)), h^1, zeroing); err != nil {
		return err
	}
	z.add(h)
	return nil
}

// add takes in the move that was last read, where that is allowed.
func (z *Zeroings) add(h Half) {
	for i, allowed := range z.men.allowed {
		best, cursed := z.men.outcomes(i, h)
		z.Best[i] |= best & allowed
		z.Cursed[i] |= cursed & allowed
	}
}

// TryPawns tries the moves of the attacker's pawns in such a placement.
func (z *Zeroings) TryPawns(p *Placement) (err error) {
	clear(z.Best)
	clear(z.Cursed)
	for i, m := range p.Men() {
		if err == nil && m.Piece == chess.Pawn.Of(chess.White) {
			err = z.men.tryPawn(p, i, Wins)
		}
	}
	return err
}
