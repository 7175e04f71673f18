package pairs

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/internal/table/spool"
)

// randomText has runs of about some length. Its last two letters leave a choice.
func randomText(r *rand.Rand, size, entries, run int) (*Text, []byte) {
	t := &Text{Size: int64(size), Patterns: new(Patterns)}
	for entry := range uint8(entries) {
		t.Patterns[entry] = Exactly(entry)
		t.Entries = append(t.Entries, entry)
	}
	t.Patterns[entries] = Like(1, 0xfe)
	var letters []byte
	for len(letters) < size {
		letters = append(letters, bytes.Repeat([]byte{byte(r.IntN(1 + r.IntN(entries+2)))}, 1+r.IntN(run))...)
	}
	t.Read = func(first int64, into []byte) { copy(into, letters[first:]) }
	return t, letters[:size]
}

func TestEveryEntryComesBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ size, entries, run int }{{1, 2, 1}, {300, 2, 1}, {40_000, 250, 1}, {200_000, 5, 9}, {300_000, 3, 100_000}, {chunkPassages*passageSize + 5000, 2, 3000}} {
		text, letters := randomText(r, c.size, c.entries, c.run)
		compressor := Compressor{Threads: 2, Spool: spool.Temporary(t.TempDir())}
		compressed, err := compressor.Compress(t.Context(), text, 7, func(float64) {})
		var blocks bytes.Buffer
		if err != nil || compressed.WriteBlocks(&blocks) != nil {
			t.Fatal(err)
		}
		compressor.Spool.Close()
		d, err := NewDecoder(compressed.Code)
		if err != nil {
			t.Fatal(err)
		}
		data := append(blocks.Bytes(), bytes.Repeat([]byte{0xa5}, Slack)...)
		for i, length := range compressed.Lengths {
			block := data[i<<compressed.BlockBits:][:1<<compressed.BlockBits+Slack]
			for place := 0; place <= int(length); place += 1 + r.IntN(1+c.size>>16) {
				if entry, ok := d.Entry(block, place); !ok || entry >= c.entries || !text.Patterns[letters[place]].allows(uint8(entry)) {
					t.Fatalf("%v, block %d, place %d: got %d for letter %d", c, i, place, entry, letters[place])
				}
			}
			letters = letters[int(length)+1:]
		}
		if len(letters) > 0 || c.run > 1000 && len(data) > c.size/100 {
			t.Errorf("%v: %d bytes, and %d letters are left", c, len(data), len(letters))
		}
	}
}

func TestCodesStayShortEnough(t *testing.T) {
	// Fibonacci's numbers make the deepest tree.
	uses := []int{1, 1}
	for len(uses) < 44 {
		uses = append(uses, uses[len(uses)-1]+uses[len(uses)-2])
	}
	lengths, room := codeLengths(uses), 1<<maxCodeBits
	for _, bits := range lengths {
		room -= 1 << (maxCodeBits - int(bits))
	}
	if slices.Max(lengths) > maxCodeBits || room != 0 {
		t.Errorf("got %v", lengths)
	}
}

func TestASymbolThatHoldsItselfIsRefused(t *testing.T) {
	// Two symbols with codes of one bit: an entry, and a pair of that and itself.
	if _, err := NewDecoder([]byte{1, 1, 0, 0, 2, 0, 0, 0xf0, 0xff, 0, 0x10, 0}); err == nil {
		t.Error("got no error")
	}
}

func (p Pattern) allows(entry uint8) bool { return (entry^uint8(p))&uint8(p>>32) == 0 }
