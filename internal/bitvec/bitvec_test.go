package bitvec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// arena is random arguments for one call. Each slice is longer than the call
// may touch, so a write past the end shows as a difference.
type arena struct {
	a, b, c []uint64
	bytes   []byte
	result  bool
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
	// Odd seeds leave most words empty, so that Claim and Trap give both answers.
	r := &arena{a: fill(1), b: fill(1 + seed%2*uint64(words)), c: fill(1), bytes: make([]byte, 64*(words+1))}
	for i := range r.bytes {
		r.bytes[i] = byte(random.Uint32() & random.Uint32())
	}
	return r
}

func TestEveryBodyMatchesThePortableOne(t *testing.T) {
	grid := &Grid{Files: 7, NotFirst: 0x7EFDFBF7EFDFBF7E, NotLast: 0x3F7EFDFBF7EFDFBF}
	lines := []Line{{0, 1, 3}, {1, 3, 3}, {2, 2, 3}, {8, 1, 1}, {0, 4, 3}}
	calls := map[string]func(b bodies, r *arena, n int){
		"or":     func(b bodies, r *arena, n int) { b.or(r.a[:n], r.b[:n]) },
		"orAnd":  func(b bodies, r *arena, n int) { b.orAnd(r.a[:n], r.b[:n], r.c[:n]) },
		"claim":  func(b bodies, r *arena, n int) { r.result = b.claim(r.a[:n], r.b[:n]) },
		"trap":   func(b bodies, r *arena, n int) { r.result = b.trap(r.a[:n], r.b[:n]) },
		"spread": func(b bodies, r *arena, n int) { b.spread(r.a[:n], r.b[:n], grid) },
		"carry": func(b bodies, r *arena, n int) {
			b.carry(r.a[:n], r.b[:n], r.c[:n], grid, uint64(n%2*56), uint64(n%3*7))
		},
		"slide":   func(b bodies, r *arena, n int) { b.slide(r.a, r.b, r.c, n, n+1, lines) },
		"scatter": func(b bodies, r *arena, n int) { b.scatter(r.a, r.b[:n], r.c, n+1, []uint16{7, 0, 3}) },
		"deposit": func(b bodies, r *arena, n int) { b.deposit(r.bytes[:64*n], r.a[:n], 1<<(n%8)) },
		"extract": func(b bodies, r *arena, n int) { b.extract(r.a[:n], r.bytes[:64*n], uint64(n%8)) },
	}
	for _, body := range available() {
		t.Run(body.name, func(t *testing.T) {
			for name, call := range calls {
				for seed := range uint64(300) {
					n := int(seed / 4)
					got, want := newArena(seed, 9*n), newArena(seed, 9*n)
					call(body, got, n)
					call(portable, want, n)
					if !slices.Equal(got.a, want.a) || !slices.Equal(got.b, want.b) || !slices.Equal(got.bytes, want.bytes) || got.result != want.result {
						t.Fatalf("%s differs on %d words, seed %d", name, n, seed)
					}
				}
			}
		})
	}
}

func TestPlanesMatchTheBitsOfBytes(t *testing.T) {
	r := newArena(2, 3)
	rebuilt := make([]byte, 3*64)
	for bit := range 8 {
		plane := make([]uint64, 3)
		Extract(plane, r.bytes, bit)
		for i := range rebuilt {
			if got, want := plane[i/64]>>(i%64)&1, uint64(r.bytes[i]>>bit&1); got != want {
				t.Fatalf("bit %d of byte %d: got %d, want %d", bit, i, got, want)
			}
		}
		Deposit(plane, rebuilt, bit)
	}
	if !slices.Equal(rebuilt, r.bytes[:len(rebuilt)]) {
		t.Error("depositing every plane does not give the bytes back")
	}
}
