package export

import (
	"bytes"
	"context"
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// findings is what has come up while a grid was filled.
type findings struct {
	letters [256]bool
	// atLimit says of each side whether one of its wins takes all the plies that the 50-move rule allows.
	atLimit [2]bool
	// isCut is set if some letter lacks a part of its distance.
	isCut bool
	// isCursed is set if the 50-move rule spoils some win.
	isCursed bool
}

func (f *findings) add(other *findings) {
	for letter, isUsed := range other.letters {
		f.letters[letter] = f.letters[letter] || isUsed
	}
	f.atLimit = [2]bool{f.atLimit[0] || other.atLimit[0], f.atLimit[1] || other.atLimit[1]}
	f.isCut = f.isCut || other.isCut
	f.isCursed = f.isCursed || other.isCursed
}

var errUncounted = errors.New("the table lacks the distances of its cursed wins")

// fill gives the grid the letters of the positions with a side to move. A table has each side's wins apart, so it takes two passes:
// the first writes the mover's losses and calls all else a draw, and the second puts its wins right.
func (e *exporter) fill(ctx context.Context, g *grid, mover chess.Color, letters *alphabet) (found findings, err error) {
	arena := &e.arenas[int(mover)%gridsOf(e.material)]
	arena.Release()
	g.letters = machine.Make[byte](arena, g.size())
	// Where there are many slices, each thread takes whole ones. Otherwise they share each, by the squares of the first piece.
	squares, deriving := 1, store.Work{Find: e.work.Find, Threads: 1}
	if len(g.pawns) < 2 && len(g.pieces) > 0 {
		squares = 64
		deriving = e.work
	}
	tasks := len(g.leads) * squares
	var passes [2][]*filler
	for i, h := range [...]kernel.Half{kernel.Losses, kernel.Wins} {
		for range e.work.Threads {
			passes[i] = append(passes[i], newFiller(g, e.table.Cells(ctx, deriving), mover^h.Mover(), h, letters))
		}
		if err := passes[i][0].warmUp(); err != nil {
			return found, err
		}
	}
	// While the grid is empty, no letter need move.
	g.exchangeStrides(passes[0][0].innermost())
	for _, fillers := range passes {
		if err := g.bringInside(ctx, e.work.Threads, fillers[0].innermost()); err != nil {
			return found, err
		}
		err := machine.Each(ctx, len(fillers), tasks, func(thread, task int) error {
			defer e.advance(fillShare / 2 / float64(tasks))
			f := fillers[thread]
			f.enter(task / squares)
			if squares == 1 {
				return f.placeFrom(0)
			}
			return f.put(0, kernel.Spot(task%squares))
		})
		if err != nil {
			return found, err
		}
		for _, f := range fillers {
			found.add(&f.findings)
			f.source.Forget()
		}
	}
	if found.isCursed && !e.table.CountsCursed() {
		return found, errUncounted
	}
	// The second pass may have left none of the first one's draws.
	for _, letter := range [...]byte{drawn, drawnByCapture} {
		found.letters[letter] = bytes.IndexByte(g.letters, letter) >= 0
	}
	return found, nil
}
