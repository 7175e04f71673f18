package format

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"
)

// The hashes are those of the C code that comes with Ronald de Man's generator.
func TestTheHashesAreCityHashs(t *testing.T) {
	data := make([]byte, 70_000)
	for i := range data {
		data[i] = byte(i * i >> 3)
	}
	for size, want := range map[int64][4]uint64{
		64:    {0x95c53886d89de1e7, 0x4be976a710d552c8, 0x9a36e3bc0b5c011c, 0x20e7093ea265e37d},
		192:   {0xfdc77402bfd43102, 0xba5382024f956f69, 0xeda0d9f8d5eda862, 0x7bc931b6bc4e37b0},
		256:   {0x54e71c3e68950b4b, 0x579e8bf5b319954e, 0x6a8a7ba407796078, 0xcc6952c00a35b8b9},
		960:   {0xd7087895f9dde469, 0x856a9eb238d7c948, 0xbc344a149d9bf9dd, 0x39e6649a22e6f9f1},
		69952: {0x929d483e153b6bf2, 0xf9beea884d637b22, 0x67129cff3a51e7a8, 0x9a76964f79b5b7d3},
	} {
		if got, err := cityCRC256(bytes.NewReader(data), size); got != want || err != nil {
			t.Errorf("%d bytes: got %x, %v", size, got, err)
		}
	}
	for size, want := range map[int][2]uint64{
		32:  {0xfb978356c478c332, 0x80f01199c5077fed},
		64:  {0xe317c6bb9faea908, 0x84af8c657db25b7},
		128: {0x503c473b5da2c618, 0x48f5cdb2a363a936},
		160: {0xcece4fd6024bddba, 0xd42e99e3a5f7e9ab},
		288: {0x214c04b574fe82ea, 0xe6d471d538b70bc9},
		896: {0x78fb52b14a238bf5, 0x6e6ec5ce20d3468f},
		928: {0x1099c67aa07cb38e, 0x37569747b5abc4ea},
	} {
		if got := cityCRC128(data[:size]); got != want {
			t.Errorf("%d bytes of hashes: got %x", size, got)
		}
	}
}

func TestAChecksumCoversEveryChunk(t *testing.T) {
	data, sum := make([]byte, chunkBytes+640), new(checksum)
	for piece := range slices.Chunk(data, 1_000_003) {
		_, _ = sum.Write(piece)
	}
	data = slices.Concat(data, sum.bytes())
	for _, at := range []int{-1, 5, chunkBytes + 600, len(data) - 1} {
		altered := slices.Clone(data)
		if at >= 0 {
			altered[at]++
		}
		if err := Check(t.Context(), bytes.NewReader(altered), int64(len(data))); (err == nil) != (at < 0) {
			t.Errorf("byte %d: got %v", at, err)
		}
	}
}

// The indexes and sizes are those that python-chess works out.
func TestIndexesOfSevenMen(t *testing.T) {
	for _, c := range []struct {
		men         []Man
		order       [2]uint8
		squares     Squares
		index, size int64
	}{
		{[]Man{5, 14, 3, 4, 13, 6, 10}, [2]uint8{2, 15}, 0x3e352c32162f20, 302095984728, 392418260640},
		{[]Man{5, 14, 3, 4, 13, 6, 10}, [2]uint8{2, 15}, 0x3f290f311d3503, 390050578261, 392418260640},
		{[]Man{5, 14, 3, 4, 13, 6, 10}, [2]uint8{2, 15}, 0x1a3f2e000f240d, 181810699904, 392418260640},
		{[]Man{6, 2, 14, 11, 11, 4, 4}, [2]uint8{1, 15}, 0x0a1831373a0b23, 11178205080, 98104565160},
		{[]Man{6, 2, 14, 11, 11, 4, 4}, [2]uint8{1, 15}, 0x3a3e1c3d270809, 74355649683, 98104565160},
		{[]Man{6, 2, 14, 11, 11, 4, 4}, [2]uint8{1, 15}, 0x3b310d3f373e00, 25733289790, 98104565160},
		{[]Man{14, 6, 2, 2, 2, 11, 11}, [2]uint8{0, 15}, 0x220c14120a3715, 13354168146, 29896029240},
		{[]Man{14, 6, 2, 2, 2, 11, 11}, [2]uint8{0, 15}, 0x18390c2c3c0b1a, 1890945975, 29896029240},
		{[]Man{14, 6, 2, 2, 2, 11, 11}, [2]uint8{0, 15}, 0x10090a1a170126, 27788791151, 29896029240},
		{[]Man{9, 1, 1, 4, 14, 12, 6}, [2]uint8{3, 1}, 0x00252634131508, 809430460, 81234036720},
		{[]Man{9, 1, 1, 4, 14, 12, 6}, [2]uint8{3, 1}, 0x033e2d3d1e0b28, 5573479534, 81234036720},
		{[]Man{9, 1, 1, 4, 14, 12, 6}, [2]uint8{3, 1}, 0x0d051b0212372f, 11269758545, 81234036720},
		{[]Man{1, 1, 1, 1, 1, 14, 6}, [2]uint8{1, 15}, 0x2803091a291d20, 1476062239, 2396549792},
		{[]Man{1, 1, 1, 1, 1, 14, 6}, [2]uint8{1, 15}, 0x371f280b223430, 2061181786, 2396549792},
		{[]Man{1, 1, 1, 1, 1, 14, 6}, [2]uint8{1, 15}, 0x2b292034121d23, 1597150628, 2396549792},
		{[]Man{1, 1, 9, 9, 3, 6, 14}, [2]uint8{0, 4}, 0x352f3e2911162d, 23792830790, 38251116000},
		{[]Man{1, 1, 9, 9, 3, 6, 14}, [2]uint8{0, 4}, 0x1e363b17350c15, 17460093922, 22950669600},
		{[]Man{1, 1, 9, 9, 3, 6, 14}, [2]uint8{0, 4}, 0x28373123271335, 8310404623, 22950669600},
	} {
		l, part := &Layout{Men: c.men}, 0
		if m := materialOf(c.men); m.HasPawns() {
			part = PartOf(Leader(c.squares.Set(0, m.Count(c.men[0]))))
		}
		if !l.formGroups(part) || !l.arrange(c.order) || l.Index(c.squares) != c.index || l.Size != c.size {
			t.Errorf("%v: got %d of %d", c, l.Index(c.squares), l.Size)
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]bool{
		"KRPvKR": true, "KvKQ": true, "KQRBvKQN": true,
		"KvK": false, "KPRvKR": false, "krvk": false, "KAvK": false, "KKvK": false, "KQRBNvKQN": false, "KRK": false, "KRvKvK": false, "": false, "K RvK": false,
		"K" + strings.Repeat("P", 17) + "vK": false,
	} {
		if m, ok := ParseMaterial(name); ok != want || ok && m.String() != name {
			t.Errorf("%q: got %v, %t", name, m, ok)
		}
	}
}

// Verdict writes no maps, so they are put into a file here.
func TestMapsTurnEntriesIntoDistances(t *testing.T) {
	m, _ := ParseMaterial("KQvK")
	for _, wide := range []Flags{0, isWide} {
		var file bytes.Buffer
		if err := Write(&file, DTZ, m, []Draft{{Layout: NewLayout(m.Men(), 0), Flags: IsConstant | isMapped | ExactWins | wide}}); err != nil {
			t.Fatal(err)
		}
		const headerBytes = 12
		maps := []byte{2, 7, 4, 1, 9, 2, 0, 200, 1, 3}
		for i, b := range maps {
			if wide == 0 {
				file.Bytes()[headerBytes+i] = b
			} else {
				binary.LittleEndian.PutUint16(file.Bytes()[headerBytes+2*i:], uint16(b))
			}
		}
		h, err := ReadHeader(bytes.NewReader(file.Bytes()), int64(file.Len()), DTZ, m)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			result       Result
			entry, plies int
		}{{Win, 0, 8}, {Win, 1, 5}, {Win, 2, 0}, {Loss, 0, 19}, {CursedWin, 1, 501}, {BlessedLoss, 0, 107}} {
			if plies, ok := h.Sections[0].Plies(c.entry, c.result); plies != c.plies || ok != (c.plies > 0) {
				t.Errorf("%v: got %d, %t", c, plies, ok)
			}
		}
	}
}

func TestAFailureToWriteIsReported(t *testing.T) {
	m, _ := ParseMaterial("KBvK")
	reader, writer := io.Pipe()
	_ = reader.Close() // a pipe cannot fail to
	if err := Write(writer, DTZ, m, []Draft{{Layout: NewLayout(m.Men(), 0), Flags: IsConstant}}); err == nil {
		t.Error("got no error")
	}
}
