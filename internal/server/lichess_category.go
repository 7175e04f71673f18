package server

import (
	"cmp"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// category is a result with the 50-move rule's effect on it, for the side to move.
type category string

const (
	loss        category = "loss"
	unknown     category = "unknown"
	maybeLoss   category = "maybe-loss" // a loss or a blessed loss
	blessedLoss category = "blessed-loss"
	drawn       category = "draw"
	cursedWin   category = "cursed-win"
	maybeWin    category = "maybe-win" // a win or a cursed win
	win         category = "win"
)

// worstFirst orders the categories, so also the moves that lead to them, best first.
var worstFirst = []category{loss, unknown, maybeLoss, blessedLoss, drawn, cursedWin, maybeWin, win}

func (c category) opposite() category {
	return cmp.Or(map[category]category{win: loss, loss: win, maybeWin: maybeLoss, maybeLoss: maybeWin, cursedWin: blessedLoss, blessedLoss: cursedWin}[c], c)
}

// spoiled returns the category once the 50-move rule has come before the result.
func (c category) spoiled() category {
	return cmp.Or(map[category]category{win: cursedWin, maybeWin: cursedWin, loss: blessedLoss, maybeLoss: blessedLoss}[c], c)
}

// categoryByMate returns what a distance to mate tells of the category. A long mate may yet reset the clock in time.
func categoryByMate(mate outcome.Value, clock int) category {
	c := category(mate.Result().String())
	plies, _ := mate.Plies()
	switch {
	case clock >= chess.ClockLimit:
		return c.spoiled()
	case clock+plies > chess.ClockLimit:
		return cmp.Or(map[category]category{win: maybeWin, loss: maybeLoss}[c], c)
	default:
		return c
	}
}
