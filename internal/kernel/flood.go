package kernel

import "github.com/verdict-solver/verdict/chess"

// Flood is retrograde analysis without depths: it finds the attacker's wins in a field, a pass at a time.
// What it has decided after any pass is true, and more wins may be given to it between passes.
//
// A field of the 8×8 board with a piece each has a flood of its own, by slabs. The flood by cells serves all others, and is its plain twin.
type Flood interface {
	// Win makes wins of some positions with the attacker to move, and overwrites their set.
	Win(positions Set)
	// Pass decides some more positions, and reports whether another pass might. See [Order].
	Pass() bool
	// Covers reports whether none of some positions, by the side to move, is open any more. Every call must have the same ones.
	Covers(need [2]Set) bool
	// End replaces the open sets with those of their positions that are good for the side that has just moved: the attacker's that it
	// has not won, and the defender's that are lost. It returns the trail, or nil if there were no pages for one.
	End() Trail
}

// Order is the order in which a flood may decide its positions. If it runs to its end, the result is the same.
type Order bool

const (
	// InPlace lets a pass go on at once from what it has just decided, which takes fewer passes.
	InPlace Order = false
	// InLayers makes each pass one move: it finds the wins with a move into the last pass's losses, and then the new losses.
	InLayers Order = true
)

// Flooding is what a flood starts from. Its sets belong to the flood until that ends.
type Flooding struct {
	*Field
	// Open is the undecided positions, by the side to move. The defender's will be lost once they have no move
	// into one of the attacker's, so they must not include stalemates, or those with an exit that holds.
	Open [2]Set
	// Spare is three more sets of the field, with anything in them.
	Spare [3]Set
	Order Order
	// NewPage, if not nil, returns room for a trail: at least a cell, and with two pieces a row. Several threads may call it, but one at a time.
	NewPage func() Set
}

// StartFlood returns a flood, which must end before the sweeper starts another.
func (s *Sweeper) StartFlood(start Flooding) Flood {
	if s.hasSlabs(start.Field) {
		return s.startSlabFlood(start)
	}
	return s.startCellFlood(start)
}

// Trail is the order in which a flood decided its positions. Each of the attacker's was given to it or has
// a move to an earlier one, and every move of the defender's that stays in the field leads to an earlier one.
//
// Each call of Win or Pass makes a layer, from 0 on. In a flood that went in layers, the attacker's positions
// of a pass have a move into the layer before, and the defender's moves lead to their own layer or an earlier one.
type Trail interface {
	// LayerOf returns the layer that has a position, or -1.
	LayerOf(mover chess.Color, p Point) int
	// Follow plays forward from the positions in met, by the side to move: every move of the defender's, and the attacker's to
	// earlier positions. Play stops at any position that is not in within. For each layer that Win made, it calls given with the
	// positions reached there, if there are any. It leaves in met all the defender's that it reached, and anything for the attacker.
	// Follow overwrites the trail. The spare set must be empty, and is so afterwards.
	Follow(s *Sweeper, met, within [2]Set, spare Set, given func(layer int, positions Set))
}
