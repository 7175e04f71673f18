// Package search proves short forced results by searching forward, with no tables:
// mates in chess with any number of men, and quick wins in Morris.
//
// Both searches answer one question: is the game decided within so many plies? The winner moves last, so an odd number
// asks whether the side to move wins, and an even one whether it loses. Each is a depth-first AND/OR search with a
// transposition table, and a Source runs it by iterative deepening.
package search

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/internal/machine"
)

// errSpent is the error of a search that has used up its effort.
var errSpent = errors.New("the search ran out of effort")

// Effort is a budget of nodes that several searches may share. Once it has stopped one, their answers mean nothing.
//
// Its unit is a position of ordinary size. One with hundreds of men or moves counts as several.
type Effort struct {
	stop      func() error
	left      int
	nextCheck int   // the effort that is left when it is time to ask whether to stop
	err       error // errSpent or the context's
}

func newEffort(ctx context.Context, units int) *Effort {
	return &Effort{stop: ctx.Err, left: units, nextCheck: units}
}

// unitWidth is the men and moves for which a position costs one more unit. Positions of real games on 8×8 have fewer.
const unitWidth = 128

// visit counts a position with so many men and moves, and reports whether the search may go on.
func (e *Effort) visit(width uint) bool {
	e.left -= int(1 + width/unitWidth)
	if e.left < e.nextCheck {
		e.check()
	}
	return e.err == nil
}

func (e *Effort) check() {
	const between = 1024
	e.nextCheck = max(0, e.left-between)
	switch {
	case e.err != nil:
	case e.left < 0:
		e.err = errSpent
	default:
		machine.Yield()
		e.err = e.stop()
	}
}

// winBounds is what a transposition table knows of a position: the side to move cannot win within
// refuted plies, and can within proved. A field that is 0 says nothing.
type winBounds struct{ refuted, proved uint8 }

// MaxPlies is the deepest that a search goes.
const MaxPlies = 199

func (p winBounds) answer(plies int) (wins, known bool) {
	wins = p.proved != 0 && int(p.proved) <= plies
	return wins, wins || int(p.refuted) >= plies
}

func (p winBounds) with(plies int, wins bool) winBounds {
	if wins {
		return winBounds{p.refuted, uint8(plies)}
	}
	return winBounds{uint8(plies), p.proved}
}
