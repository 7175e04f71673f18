// Package chesstable solves chess endings of up to five men by retrograde
// analysis on bit arrays, and reads the results. docs/architecture.md explains
// the method; these are its words.
//
// A table is all positions of one [Material]. It is solved as two chains, one
// for each side's wins. In a chain the side that tries to win is the attacker,
// and is always White: Black's chain is solved with the colours swapped.
//
// A chain has a slice for each arrangement of the pawns. In a slice, a set of
// positions is a bit array with an axis for each piece. Fixing every piece gives
// a cell, which holds all places of the two kings: a lane of bits for the
// defender's king, for each square of the attacker's king, the anchor.
//
//	set[attacker's pieces…][defender's pieces…][anchor][lane]
//
// A chain's result is two halves: the depth of each win with the attacker to
// move, and of each loss with the defender to move.
package chesstable
