package ledger

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// trailKey names a trail.
type trailKey struct {
	slice     *Slice
	stamp     uint64
	isNatural bool
}

// trailOf solves a slice again, for the order in which its proved wins fall. The trail lasts
// until the next call. A position that only a table proves is not on it.
func (l *Ledger) trailOf(t *workers.Thread, s *Slice, isNatural bool) (kernel.Trail, error) {
	key := trailKey{s, l.stamp(s, l.ByProof), isNatural}
	if l.trailed == key {
		return l.trail, nil
	}
	l.trailed = trailKey{}
	done, err := t.Reserve(&s.Field, SolveSets)
	if err != nil {
		return nil, err
	}
	defer done()
	value := l.ByProof
	if isNatural {
		value = l.naturally(s)
	}
	start := l.Flooding(t, s, value)
	start.Spare = t.Spares(&s.Field)
	defer t.Return(start.Open[:]...)
	defer t.Return(start.Spare[:]...)
	start.Order = kernel.InLayers
	start.NewPage = l.pager()
	wins := l.Gains(t, s, chess.White, value)
	flood := t.StartFlood(start)
	flood.Win(wins)
	t.Return(wins)
	if _, err := l.finish(t, flood, l.Horizon()); err != nil {
		return nil, err
	}
	l.trail = flood.End()
	l.trailed = key
	return l.trail, nil
}

// naturally is ByProof for a winner that plays as people do: it gives up no piece, and with a lone queen against no
// piece it makes no pawn move. It only makes lines easier to follow: locate falls back on ByProof.
func (l *Ledger) naturally(s *Slice) Valuer {
	isEasy := len(s.Pieces) == 1 && s.Pieces[0] == chess.Queen.Of(chess.White)
	return func(e *Exit, to *Slice) Outlook {
		losesPiece := e.Mover == chess.Black && e.lost.axis != noAxis && e.Kind != Castling
		if losesPiece || isEasy && e.Mover == chess.White && e.Kind != Capture {
			return Outlook{Favours: chess.Black}
		}
		return l.ByProof(e, to)
	}
}

// pager returns the source of pages for the ledger's own trail, which outlasts the workers' scratch space. It overwrites the trail before.
func (l *Ledger) pager() func() kernel.Set {
	const leastWords = 4096
	used := 0
	return func() kernel.Set {
		if used == len(l.pages) {
			l.pages = append(l.pages, l.heap.Take(max(leastWords, l.Whole().Words)))
		}
		used++
		return l.pages[used-1]
	}
}

// Strategy plays a proved win out. Each of the winner's moves leaves the slice for a proved position, or goes down
// the slice's trail. Only where no slice has the win is it that of a step. So no position comes back whatever the loser does.
type Strategy struct {
	ledger    *Ledger
	within    *Slice
	isNatural bool // the trail that it follows there
}

// NewStrategy returns a strategy for one game, of a ledger whose claim is a win. It serves one thread, which has the ledger to itself.
func (l *Ledger) NewStrategy() *Strategy { return &Strategy{ledger: l} }

// Move returns the winner's move in a position, or a stubborn one for the loser.
// It finds none if the game is over, if the win is not proved, or if it rests on a table from here on.
func (st *Strategy) Move(t *workers.Thread, p *chess.Position) (m chess.Move, ok bool, err error) {
	moves := p.Moves()
	trail, layer, err := st.locate(t, p)
	if err != nil || len(moves) == 0 {
		return m, false, err
	}
	if p.Turn() == st.ledger.Side {
		if mate := slices.IndexFunc(moves, func(m chess.Move) bool { return mates(p, m) }); mate >= 0 {
			return moves[mate], true, nil
		}
		if s, ok := st.ledger.stepAt(p); ok && layer < 0 {
			return s.move, s.move != chess.Move{}, nil
		}
		// The first layer is the wins by an exit.
		if layer <= 0 {
			return st.leave(t, p, moves)
		}
		m, ok = st.stay(t, p, moves, trail)
		return m, ok, nil
	}
	if lasting := slices.DeleteFunc(slices.Clone(moves), func(m chess.Move) bool { return allowsMate(p, m) }); len(lasting) > 0 {
		moves = lasting
	}
	if m, ok := st.stay(t, p, moves, trail); ok {
		return m, true, nil
	}
	if s, ok := st.ledger.stepAt(p); ok && slices.Contains(moves, s.move) {
		return s.move, true, nil
	}
	// The loser would rather take something.
	return moves[max(0, slices.IndexFunc(moves, p.IsCapture))], true, nil
}

func mates(p *chess.Position, m chess.Move) bool {
	after := *p
	after.Play(m)
	return after.Status() == chess.Checkmate
}

func allowsMate(p *chess.Position, m chess.Move) bool {
	after := *p
	after.Play(m)
	return slices.ContainsFunc(after.AppendChecks(nil), func(reply chess.Move) bool { return mates(&after, reply) })
}

// locate returns the trail that the game is on and a position's layer there, or nil and -1.
func (st *Strategy) locate(t *workers.Thread, p *chess.Position) (trail kernel.Trail, layer int, err error) {
	l := st.ledger
	place, isWithin := st.placeOf(t, p)
	if !isWithin {
		place, isWithin, err = l.provedPlace(t, p, nil)
		if !isWithin || place.IsRead() {
			return nil, -1, err
		}
		st.within = place.Slice
		// With the most pieces a trail takes seconds, so it is not worth making one that may have to give way to the other.
		st.isNatural = len(place.Pieces) < kernel.MaxPieces
	}
	for {
		trail, err = l.trailOf(t, st.within, st.isNatural)
		if err != nil {
			return nil, -1, err
		}
		layer = trail.LayerOf(place.Mover, place.Point)
		isInTime := l.Horizon() == 0 || pliesOf(layer, place.Mover) <= l.pliesLeft(st.within, p.Clock())
		if layer >= 0 && isInTime || !st.isNatural {
			return trail, layer, nil
		}
		st.isNatural = false
	}
}

// leave finds a capture, a pawn's move or a castling that keeps the win.
func (st *Strategy) leave(t *workers.Thread, p *chess.Position, moves []chess.Move) (best chess.Move, ok bool, err error) {
	bestGain := -1
	for _, m := range moves {
		after := *p
		after.Play(m)
		gain := int(m.Promotion) + int(p.At(m.To).Role())
		if after.Clock() > 0 && !isCastling(p, m) || gain <= bestGain {
			continue
		}
		shown, err := st.ledger.Shows(t, &after, nil)
		if err != nil {
			return best, false, err
		}
		if shown {
			best = m
			bestGain = gain
		}
	}
	return best, bestGain >= 0, nil
}

// stay finds the move within the slice that leads lowest on a trail for the winner, and highest for the loser.
func (st *Strategy) stay(t *workers.Thread, p *chess.Position, moves []chess.Move, trail kernel.Trail) (best chess.Move, ok bool) {
	bestLayer := -1
	isWinner := p.Turn() == st.ledger.Side
	for _, m := range moves {
		after := *p
		after.Play(m)
		place, isWithin := st.placeOf(t, &after)
		if trail == nil || !isWithin || isCastling(p, m) {
			continue
		}
		layer := trail.LayerOf(place.Mover, place.Point)
		if layer >= 0 && (bestLayer < 0 || isWinner && layer < bestLayer || !isWinner && layer > bestLayer) {
			best = m
			bestLayer = layer
		}
	}
	return best, bestLayer >= 0
}

// placeOf returns a position's place in the slice that the game is in, if it is proved there.
func (st *Strategy) placeOf(t *workers.Thread, p *chess.Position) (Place, bool) {
	for _, place := range st.ledger.places(t, p, false) {
		if place.Slice == st.within && st.ledger.IsProved(t, place) {
			return place, true
		}
	}
	return Place{}, false
}
