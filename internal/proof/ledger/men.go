package ledger

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// men names a slice. The pieces are in the order of byAxis, and the fixed men in that of their spots.
type men struct {
	kernel.Field
	rights rights
}

// rights is the wings on which the claimant's opponent may castle. It keeps them until it does so, even if
// king or rook move away and come back. That is more than the rules allow it, and so is safe for the claimant.
type rights uint8

const (
	kingside rights = 1 << iota
	queenside
	bothWings = kingside | queenside
)

// noAxis is the axis of a fixed man, or of no man.
const noAxis = -1

// axisSpot is a piece that an exit takes, makes, parks or frees: its axis in the slice that has one for it, and its spot at that moment.
type axisSpot struct {
	axis int8
	at   kernel.Spot
}

var noAxisSpot = axisSpot{axis: noAxis}

func byAxis(a, b chess.Piece) int {
	return cmp.Or(cmp.Compare(a.Color(), b.Color()), cmp.Compare(b.Role(), a.Role()))
}

func (m *men) set(from *men) {
	m.Pieces = append(m.Pieces[:0], from.Pieces...)
	m.Regions = append(m.Regions[:0], from.Regions...)
	m.Fixed = append(m.Fixed[:0], from.Fixed...)
	m.rights = from.rights
}

// addPiece adds to the draft a piece that moves about. Like pieces are in the order of their regions.
func (l *Ledger) addPiece(man kernel.Man) axisSpot {
	m, region := &l.draft, l.RegionOf(man)
	axis := 0
	for axis < len(m.Pieces) && cmp.Or(byAxis(m.Pieces[axis], man.Piece), cmp.Compare(m.Regions[axis], region)) < 0 {
		axis++
	}
	m.Pieces = slices.Insert(m.Pieces, axis, man.Piece)
	m.Regions = slices.Insert(m.Regions, axis, region)
	return axisSpot{int8(axis), man.At}
}

func (m *men) removePiece(axis int) {
	m.Pieces = slices.Delete(m.Pieces, axis, axis+1)
	m.Regions = slices.Delete(m.Regions, axis, axis+1)
}

func (m *men) addFixed(piece chess.Piece, at kernel.Spot) {
	i := len(m.Fixed)
	for i > 0 && m.Fixed[i-1].At > at {
		i--
	}
	m.Fixed = slices.Insert(m.Fixed, i, kernel.Man{Piece: piece, At: at})
}

func (m *men) removeFixed(at kernel.Spot) {
	i := m.FixedOn(at)
	m.Fixed = slices.Delete(m.Fixed, i, i+1)
}

// HasRights reports whether the claimant's opponent may castle.
func (m *men) HasRights() bool { return m.rights != 0 }

// Movers returns how many of a side's pieces move about.
func (m *men) Movers(side chess.Color) (count int) {
	for _, piece := range m.Pieces {
		if piece.Color() == side {
			count++
		}
	}
	return count
}

// Parked returns the strongest of the parked pieces, if there is one.
func (m *men) Parked() (strongest kernel.Man, ok bool) {
	for _, man := range m.Fixed {
		if man.Piece.Role() > max(chess.Pawn, strongest.Piece.Role()) {
			strongest = man
		}
	}
	return strongest, strongest.Piece != chess.NoPiece
}

// Arrival returns the pawn that stands on its last rank, if a slice has one.
func (l *Ledger) Arrival(s *Slice) (pawn kernel.Man, ok bool) {
	isOnEdge := func(m kernel.Man) bool {
		return int(m.At) < l.Claim.Size.Files || int(m.At) >= l.Spots-l.Claim.Size.Files
	}
	for _, m := range s.Fixed {
		if m.Piece.Role() == chess.Pawn && isOnEdge(m) {
			return m, true
		}
	}
	return pawn, false
}

// find returns the slice with the draft's men. If there is none yet it makes one if asked to, or returns nil. The lock must be held.
func (l *Ledger) find(create bool) *Slice {
	m := &l.draft
	if !slices.Contains(m.Pieces, chess.Rook.Of(l.Claimant.Other())) {
		m.rights = 0
	}
	// Men whose key is taken by others get the next.
	key := m.hash()
	s := l.slices[key]
	for s != nil && !s.equals(m) {
		key++
		s = l.slices[key]
	}
	if s == nil && create {
		const mapEntry = 32
		s = &l.room.slices.take(1)[0]
		s.men = men{kernel.Field{Pieces: l.room.pieces.clone(m.Pieces), Regions: l.room.regions.clone(m.Regions), Fixed: l.room.fixed.clone(m.Fixed)}, m.rights}
		l.slices[key] = s
		l.charge(int(unsafe.Sizeof(*s)+unsafe.Sizeof(kernel.Man{})*uintptr(len(m.Fixed)+len(m.Pieces))) + mapEntry)
	}
	return s
}

func (m *men) hash() uint64 {
	const odd = 0x9E3779B97F4A7C15
	key := uint64(m.rights)
	for axis, piece := range m.Pieces {
		key = bits.RotateLeft64((key+uint64(piece)<<32+uint64(m.Regions[axis]))*odd, 29)
	}
	for _, man := range m.Fixed {
		key = bits.RotateLeft64((key+uint64(man.Piece)<<16+uint64(man.At))*odd, 29)
	}
	return key
}

func (m *men) equals(other *men) bool {
	return m.rights == other.rights && slices.Equal(m.Fixed, other.Fixed) && slices.Equal(m.Pieces, other.Pieces) && slices.Equal(m.Regions, other.Regions)
}

// charge counts bytes of the ordinary heap, and as much again for the garbage that the collector lets grow beside them.
func (l *Ledger) charge(bytes int) { l.heap.Charge(2 * bytes) }
