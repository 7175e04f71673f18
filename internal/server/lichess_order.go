package server

import (
	"cmp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Bots play the first move, so the order is a part of the API. Each move describes the position after it, for the opponent.

// sortKey orders moves, the least first.
type sortKey []int

func sortMoves(moves []*lichessMove, keyOf func(*lichessMove) sortKey) {
	slices.SortFunc(moves, func(a, b *lichessMove) int {
		return cmp.Or(slices.Compare(keyOf(a), keyOf(b)), strings.Compare(a.UCI, b.UCI))
	})
}

// firstIf is the part of a key that puts the moves for which something holds before the others.
func firstIf(holds bool) int {
	if holds {
		return 0
	}
	return 1
}

// byDistance puts the opponent's quick losses first, then no distance, and then its slow wins.
func byDistance(plies *int) sortKey {
	signed := *cmp.Or(plies, new(0))
	return sortKey{cmp.Compare(signed, 0), -signed}
}

// listOrder is Lichess's. A side that is not losing hurries captures, promotions and pawn moves, and one that is losing delays them.
func listOrder(m *lichessMove) sortKey {
	hurries := slices.Index(worstFirst, m.Category) <= slices.Index(worstFirst, drawn)
	return slices.Concat(
		sortKey{slices.Index(worstFirst, m.Category), firstIf(m.Checkmate), firstIf(m.Stalemate), firstIf(m.InsufficientMaterial)},
		byDistance(m.DTM),
		sortKey{firstIf(m.Conversion == hurries), firstIf(m.Zeroing == hurries), firstIf(m.DTZ == nil), -*cmp.Or(m.DTZ, new(0))},
		sortKey{-slices.Index(weakestFirst, m.taken), -slices.Index(weakestFirst, m.promotion)},
	)
}

var weakestFirst = []chess.Role{chess.Pawn, chess.Knight, chess.Bishop, chess.Rook, chess.Queen}

// lineOrder puts first the move that a mainline takes: a mate, or else the best by the distance to zeroing.
func lineOrder(m *lichessMove) sortKey {
	left := m.DTZ
	if m.Zeroing {
		left = nil
	}
	return sortKey{slices.Index(worstFirst, m.Category), firstIf(m.Checkmate), -*cmp.Or(left, new(0))}
}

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

func (c category) isDoubted() bool { return c == maybeWin || c == maybeLoss }

// doubted returns the category where the 50-move rule may come before the result.
func (c category) doubted() category {
	return cmp.Or(map[category]category{win: maybeWin, loss: maybeLoss}[c], c)
}

// categoryByMate returns what a distance to mate tells of the category. A long mate may yet reset the clock in time.
func categoryByMate(mate outcome.Value, clock int) category {
	c := category(mate.Result().String())
	plies, _ := mate.Plies()
	switch {
	case clock >= chess.ClockLimit:
		return c.spoiled()
	case clock+plies > chess.ClockLimit:
		return c.doubted()
	default:
		return c
	}
}

// atClock returns what the clock makes of a category without the rule, given the worth under it with the clock at 0.
func (c category) atClock(clock int, ruled solve.Worth) category {
	least, hasCount := ruled.Zeroing.Plies()
	most := least
	if ruled.Rounded {
		most++
	}
	if !hasCount {
		mate, _ := ruled.Value.Plies()
		least = 1
		most = cmp.Or(mate, chess.ClockLimit)
	}
	switch {
	case ruled.Value.Result() == outcome.Draw || clock+least > chess.ClockLimit:
		return c.spoiled()
	case clock+most > chess.ClockLimit:
		return c.doubted()
	default:
		return c
	}
}
