package ledger

import (
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Place is a position's bit in a slice. A slice knows neither en passant nor the claimant's castling, so Shows plays those moves itself.
type Place struct {
	*Slice
	kernel.Point
	Mover chess.Color
}

// Work tries to prove a position by solving slices. It is given the position's places, none of which is proved yet.
type Work func(places []Place) error

// Shows reports whether the claim is proved of a valid position. If work is not nil, it is given the chance to prove it.
func (l *Ledger) Shows(t *workers.Thread, p *chess.Position, work Work) (bool, error) {
	if _, ok := l.stepAt(p); ok {
		return true, nil
	}
	var special []chess.Move
	moves := p.Moves()
	for _, m := range moves {
		if isEnPassant(p, m) || isCastling(p, m) && p.Turn() == l.Side {
			special = append(special, m)
		}
	}
	// The claimant needs one move that succeeds, and its opponent one that makes the claimant fail.
	decisive := p.Turn() == l.Side
	for _, m := range special {
		after := *p
		after.Play(m)
		if shown, err := l.Shows(t, &after, work); err != nil || shown == decisive {
			return shown, err
		}
	}
	if len(special) > 0 && len(special) == len(moves) {
		return !decisive, nil
	}
	_, shown, err := l.provedPlace(t, p, work)
	return shown, err
}

func isEnPassant(p *chess.Position, m chess.Move) bool {
	return m.To == p.EnPassant() && p.At(m.From).Role() == chess.Pawn
}

func isCastling(p *chess.Position, m chess.Move) bool {
	files := m.To.File() - m.From.File()
	return p.At(m.From).Role() == chess.King && files*files > 1
}

// provedPlace returns a place of a position at which the claim is proved, if there is one.
func (l *Ledger) provedPlace(t *workers.Thread, p *chess.Position, work Work) (place Place, ok bool, err error) {
	places := l.places(t, p, work != nil)
	if work != nil && !slices.ContainsFunc(places, func(p Place) bool { return l.IsProved(t, p) }) {
		if err := work(places); err != nil {
			return place, false, err
		}
	}
	for _, place := range places {
		if ok, err := l.isProvedWith(t, place, p.Clock()); ok || err != nil {
			return place, ok, err
		}
	}
	return place, false, nil
}

// Places returns where the slices have a position, and makes those slices if need be. It leaves out the moves that Shows plays itself.
func (l *Ledger) Places(t *workers.Thread, p *chess.Position) []Place { return l.places(t, p, true) }

// MetPlaces is Places for the slices that have been met, solved or not.
func (l *Ledger) MetPlaces(t *workers.Thread, p *chess.Position) []Place {
	return l.places(t, p, false)
}

// IsProved reports whether the claim is proved at a place, with the clock at 0.
func (l *Ledger) IsProved(t *workers.Thread, p Place) bool { return l.Favours(t, &p.proved, p) }

// pliesLeft returns the most plies that a win with a horizon may yet stay in a slice.
func (l *Ledger) pliesLeft(s *Slice, clock int) int {
	left := chess.ClockLimit - clock
	if s.rights != 0 {
		left -= l.Horizon() // castling leaves the slice, but does not reset the clock
	}
	return left
}

// isProvedWith reports whether the claim is proved at a place with some clock. Under the 50-move rule a higher clock only helps the defender.
func (l *Ledger) isProvedWith(t *workers.Thread, p Place, clock int) (bool, error) {
	isProved, left := l.IsProved(t, p), l.pliesLeft(p.Slice, clock)
	if !l.Wins {
		// Its opponent's castling counts as if it reset the clock.
		left = chess.ClockLimit - clock + slack
	}
	if !l.Fifty || isProved != l.Wins || p.proved.plies <= left {
		return isProved, nil
	}
	trail, err := l.trailOf(t, p.Slice, false)
	if err != nil {
		return false, err
	}
	layer := trail.LayerOf(p.Mover, p.Point)
	isInTime := layer >= 0 && pliesOf(layer, p.Mover) <= left
	return isInTime == l.Wins, nil
}

// places returns where the slices have a position: that in which all pieces move, and those in which all but one of the
// claimant's are parked. It leaves out slices with too many pieces, and unless create is set, those not yet met.
func (l *Ledger) places(t *workers.Thread, p *chess.Position, create bool) (places []Place) {
	var kings [2]kernel.Spot
	var all []kernel.Man
	movers := []int{everyPiece}
	for sq, piece := range p.Men() {
		man := l.turned(kernel.Man{Piece: piece, At: l.SpotOf(sq)})
		if piece.Role() == chess.King {
			kings[man.Piece.Color()] = man.At
			continue
		}
		if piece.Role() != chess.Pawn && piece.Color() == l.Side {
			movers = append(movers, len(all))
		}
		all = append(all, man)
	}
	if len(movers) <= 2 {
		movers = movers[:1]
	}
	least := l.rightsOf(p)
	mover := l.turned(kernel.Man{Piece: chess.King.Of(p.Turn())}).Piece.Color()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, only := range movers {
		// What is proved against more castling rights holds against fewer, so try every set of wings that includes the real one.
		for wings := least; wings <= bothWings; wings = (wings + 1) | least {
			spots := l.draftOf(all, only, wings)
			if len(spots) > kernel.MaxPieces {
				break
			}
			if s := l.find(create && wings == least); s != nil && s.rights == wings {
				places = append(places, Place{s, t.PointOf(spots, kings), mover})
			}
		}
	}
	return places
}

const everyPiece = -1

// draftOf sets the draft to some men, and parks all the claimant's pieces but all[only], or none for everyPiece. It returns the spots of the axes.
func (l *Ledger) draftOf(all []kernel.Man, only int, wings rights) (spots []kernel.Spot) {
	l.draft.set(&men{rights: wings})
	for i, man := range all {
		if man.Piece.Role() == chess.Pawn || only != everyPiece && i != only && man.Piece.Color() == l.Claimant {
			l.draft.addFixed(man.Piece, man.At)
			continue
		}
		added := l.addPiece(man)
		spots = slices.Insert(spots, int(added.axis), man.At)
	}
	return spots
}

// Turned returns a position's men as the slices have them.
func (l *Ledger) Turned(p *chess.Position) (all []kernel.Man) {
	for sq, piece := range p.Men() {
		all = append(all, l.turned(kernel.Man{Piece: piece, At: l.SpotOf(sq)}))
	}
	return all
}

// turned returns a man as the slices have it: if Black is the attacker, with the other colour and the ranks mirrored.
func (l *Ledger) turned(m kernel.Man) kernel.Man {
	if l.Side == l.Claimant {
		return m
	}
	return kernel.Man{Piece: m.Piece.Role().Of(m.Piece.Color().Other()), At: l.Image[kernel.MirrorRanks][m.At]}
}

// rightsOf returns the wings on which the claimant's opponent may castle.
func (l *Ledger) rightsOf(p *chess.Position) (wings rights) {
	letters := p.Castling().String()
	if strings.ContainsRune(letters, chess.King.Of(l.Side.Other()).Letter()) {
		wings |= kingside
	}
	if strings.ContainsRune(letters, chess.Queen.Of(l.Side.Other()).Letter()) {
		wings |= queenside
	}
	return wings
}
