// Package search proves short forced results by searching forward, with no tables:
// mates in chess with any number of men, and quick wins in Morris.
//
// Both searches answer one question: is the game decided within so many plies?
// The winner moves last, so an odd number asks whether the side to move wins,
// and an even one whether it loses.
package search

import (
	"context"
	"errors"
)

// ErrSpent is the error of a search that has used up its effort.
var ErrSpent = errors.New("the search ran out of effort")

// Effort bounds some searches together. Once it has stopped one, their answers mean nothing.
type Effort struct {
	stop  func() error
	nodes int
	err   error
}

// NewEffort allows a number of positions to be visited while ctx lasts.
func NewEffort(ctx context.Context, nodes int) *Effort { return &Effort{stop: ctx.Err, nodes: nodes} }

// Err returns ErrSpent or the context's error if a search was stopped, else nil.
func (e *Effort) Err() error { return e.err }

// visit counts a position, and reports whether the search may go on.
func (e *Effort) visit() bool {
	e.nodes--
	if e.nodes%1024 == 0 && e.err == nil {
		e.err = e.stop()
	}
	if e.nodes < 0 && e.err == nil {
		e.err = ErrSpent
	}
	return e.err == nil
}

// proof is what is known of the side to move's win: it takes more than
// refuted plies, and at most proved. Zero says nothing.
type proof struct{ refuted, proved uint8 }

// MaxPlies is the deepest that a search goes.
const MaxPlies = 199

func (p proof) answer(plies int) (wins, known bool) {
	wins = p.proved != 0 && int(p.proved) <= plies
	return wins, wins || int(p.refuted) >= plies
}

func (p proof) with(plies int, wins bool) proof {
	if wins {
		return proof{p.refuted, uint8(plies)}
	}
	return proof{uint8(plies), p.proved}
}
