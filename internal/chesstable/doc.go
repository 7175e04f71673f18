// Package chesstable builds and reads chess endgame tablebases of up to six men, for DTM and DTZ.
// docs/architecture.md works an example, and package kernel has the retrograde analysis and its words.
//
// A table is all positions of one [Material]. It is solved as two chains, one
// for each side's wins. In a chain the side that tries to win is always White:
// Black's chain is solved with the colours swapped. A chain has a slice for each
// arrangement of the pawns, and its exits are read from smaller tables and from
// its own slices that are solved already.
package chesstable
