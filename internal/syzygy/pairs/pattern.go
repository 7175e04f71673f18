package pairs

// Pattern is the entries that may stand at some index. It has an entry in its lowest byte, and in its fifth the bits in which they must agree with that.
// The zero Pattern allows any.
type Pattern uint64

// Like returns the pattern of the entries that have some bits as one entry has them.
func Like(entry, bits uint8) Pattern { return Pattern(entry) | Pattern(bits)<<32 }

// Exactly returns the pattern of one entry.
func Exactly(entry uint8) Pattern { return Like(entry, 0xff) }

// Entry returns one that the pattern allows.
func (p Pattern) Entry() uint8 { return uint8(p) }

// Patterns has the pattern of each letter.
type Patterns [256]Pattern

// spread returns the entries of four letters in the low half of a word, and the bits that count in the high half.
func (p *Patterns) spread(letters uint32) uint64 {
	return uint64(p[uint8(letters)] | p[uint8(letters>>8)]<<8 | p[uint8(letters>>16)]<<16 | p[letters>>24]<<24)
}
