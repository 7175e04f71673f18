package bitvec

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"
)

// arena is random arguments for one call. Each slice is longer than the call
// may touch, so a write past the end shows as a difference.
type arena struct {
	a, b, c []uint64
	cells   []uint32
}

func newArena(seed uint64, words int) *arena {
	random := rand.New(rand.NewPCG(seed, 1))
	fill := func(density uint64) []uint64 {
		s := make([]uint64, words+9)
		for i := range s {
			if random.Uint64N(density) == 0 {
				s[i] = random.Uint64()
			}
		}
		return s
	}
	// Odd seeds leave most words empty, so that Decide and Trap give both answers.
	return &arena{a: fill(1), b: fill(1 + seed%2*uint64(words)/4), c: fill(1), cells: []uint32{0, 2, 3, 5, 6, 8}}
}

func TestEveryBodyMatchesThePortableOne(t *testing.T) {
	grid := &Grid{Files: 7, NotFirst: 0x7EFDFBF7EFDFBF7E, NotLast: 0x3F7EFDFBF7EFDFBF}
	lines := []Line{{0, 1, 3}, {1, 3, 3}, {2, 2, 3}, {8, 1, 1}, {0, 4, 3}}
	row := []uint32{0, 1, 3, 4, 5, 8, 9, 10, 12}
	calls := map[string]func(b bodies, r *arena, n int){
		"or":    func(b bodies, r *arena, n int) { b.or(r.a[:n], r.b[:n]) },
		"orAnd": func(b bodies, r *arena, n int) { b.orAnd(r.a[:n], r.b[:n], r.c[:n]) },
		"meet":  func(b bodies, r *arena, n int) { b.meet(r.a[:n], r.b[:n], r.c[:n], r.c[n]) },
		"patch": func(b bodies, r *arena, n int) {
			if n > 20 {
				var differences [PatchWords]uint64
				out := make([]byte, LongestPatch)
				for i := range PatchWords {
					r.c[i] >>= r.a[i] % 64
					r.c[i] <<= r.a[i] / 64 % 64
				}
				differs := b.differ(&differences, r.c[:PatchWords], r.b[:PatchWords], r.a[:PatchWords]) | 1
				differences[0] |= 1 << 20
				r.cells = []uint32{uint32(b.writeSpans(out, &differences, differs)), crc32.ChecksumIEEE(out), uint32(b.readSpans(r.a, r.b, out, differs))}
			}
		},
		"and":       func(b bodies, r *arena, n int) { b.and(r.a[:n], r.b[:n]) },
		"andNot":    func(b bodies, r *arena, n int) { b.andNot(r.a[:n], r.b[:n]) },
		"orCells":   func(b bodies, r *arena, n int) { b.orCells(r.a, r.b, n, r.cells) },
		"decide":    func(b bodies, r *arena, n int) { r.cells = r.cells[:b.decide(r.a, r.b, n, r.cells)] },
		"trap":      func(b bodies, r *arena, n int) { r.cells = r.cells[:b.trap(r.a, r.b, n, r.cells)] },
		"dropEmpty": func(b bodies, r *arena, n int) { r.cells = r.cells[:b.dropEmpty(r.b, n, r.cells)] },
		"spread":    func(b bodies, r *arena, n int) { b.spread(r.a[:n], r.b[:n], grid) },
		"carry": func(b bodies, r *arena, n int) {
			b.carry(r.a[:n], r.b[:n], r.c[:n], grid, uint64(n%2*56), uint64(n%3*7))
		},
		"neighbours": func(b bodies, r *arena, n int) { b.neighbours(r.a[:9*n&^63], r.b[:9*n&^63]) },
		"slide":      func(b bodies, r *arena, n int) { b.slide(r.a, r.b, r.c, n, row, lines) },
		"gather":     func(b bodies, r *arena, n int) { b.gather(r.a, r.b, n, []uint32{3, 1, 12, 0, 3, 4, 0, 7}) },
		"scatter":    func(b bodies, r *arena, n int) { b.scatter(r.a, r.b[:n], r.c, row, []uint16{7, 0, 3}) },
	}
	for _, body := range available() {
		t.Run(body.name, func(t *testing.T) {
			if body.name == portable.name {
				t.Skip("it is the one that the others are compared with")
			}
			for name, call := range calls {
				for seed := range uint64(300) {
					n := int(seed / 4)
					got, want := newArena(seed, 13*n), newArena(seed, 13*n)
					call(body, got, n)
					call(portable, want, n)
					if !slices.Equal(got.a, want.a) || !slices.Equal(got.b, want.b) || !slices.Equal(got.cells, want.cells) {
						t.Fatalf("%s differs on %d words, seed %d", name, n, seed)
					}
				}
			}
		})
	}
}

func TestEveryBodyForBandsMatchesThePortableOne(t *testing.T) {
	lines := []Line{{0, 1, 8}, {7, 7, 8}, {20, 8, 2}, {27, 9, 5}, {61, 1, 3}}
	calls := map[string]func(b bodies, x, y, z *Bands, at uint64) uint64{
		"steps":  func(b bodies, x, y, _ *Bands, at uint64) uint64 { b.bandSteps(x, y, at); return 0 },
		"beside": func(b bodies, x, y, _ *Bands, at uint64) uint64 { b.bandBeside(x, y, at); return 0 },
		"slide":  func(b bodies, x, y, z *Bands, _ uint64) uint64 { b.bandSlide(y, x, z, lines); return 0 },
		"decide": func(b bodies, x, y, _ *Bands, at uint64) uint64 { return b.bandDecide(x, y, at) },
		"trap":   func(b bodies, x, y, _ *Bands, at uint64) uint64 { return b.bandTrap(x, y, at) },
		"remove": func(b bodies, x, y, z *Bands, at uint64) uint64 {
			if b.bandRemove(x, y, z.At(0), z[8], at) {
				return 1
			}
			return 0
		},
		"removeInto": func(b bodies, x, y, z *Bands, at uint64) uint64 {
			mask := *z.At(0)
			return b.bandRemoveInto(x, y, &mask, z[8], at, z)
		},
	}
	for _, body := range available() {
		for name, call := range calls {
			for seed := range uint64(200) {
				at := newArena(seed, 0).a[0]
				at = []uint64{at, at & (at >> 3) & (at << 5), ^uint64(0), 1 << (seed % 64), 0}[seed%5]
				run := func(b bodies, r *arena) uint64 { return call(b, (*Bands)(r.a), (*Bands)(r.b), (*Bands)(r.c), at) }
				got, want := newArena(seed, len(Bands{})), newArena(seed, len(Bands{}))
				if run(body, got) != run(portable, want) || !slices.Equal(got.a, want.a) || !slices.Equal(got.b, want.b) || !slices.Equal(got.c, want.c) {
					t.Fatalf("%s of %s differs, seed %d", name, body.name, seed)
				}
			}
		}
	}
}
