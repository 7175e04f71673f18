// Package kernel is retrograde analysis for chess: it solves one slice by working backward from the mates, given
// the values of the moves that leave it, for distance to mate (DTM) or to zeroing (DTZ). It knows no table and no
// table file. docs/architecture.md works an example; these are its words.
//
// A slice is the positions between which moves can go back and forth. Its fixed men
// stay where they are: the pawns, and the rooks and kings that may castle. Its pieces,
// and the other kings, stand anywhere. A capture or a fixed man's move is an exit.
//
// The kernel finds the wins of one side, the attacker, which is always White.
//
// A set of positions is a bit array with an axis for each kind of piece. Fixing every piece
// gives a cell, which holds all places of the two kings: a lane of bits for the
// defender's king, for each square of the attacker's king, the anchor.
//
//	set[attacker's pieces…][defender's pieces…][anchor][lane]
//
// The result has two halves: the depth of each win with the attacker to move, and
// of each loss with the defender to move. Either follows from the other by one ply, so
// the kernel can also be given one half, and derive the other.
//
// Proofs want no depths, and any number of fixed men. They use a Sweeper and a Flood in place of a Kernel.
package kernel
