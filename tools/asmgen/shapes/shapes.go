// Package shapes gives the generator the types of internal/bitvec that its signatures name.
package shapes

// Grid mirrors bitvec.Grid.
type Grid struct{ Files, NotFirst, NotLast uint64 }

// Line mirrors bitvec.Line.
type Line struct{ First, Step, Count uint16 }

// Band mirrors bitvec.Band.
type Band [8]uint64

// Bands mirrors bitvec.Bands.
type Bands [512]uint64

// Numbering mirrors bitvec.Numbering.
type Numbering [24]uint32

// Ranker mirrors the first field of bitvec.Ranker.
type Ranker struct{ Members uint64 }
