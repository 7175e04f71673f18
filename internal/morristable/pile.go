package morristable

import "github.com/verdict-solver/verdict/internal/machine"

// pile holds many lists that end together, outside the garbage-collected heap. It serves one thread.
type pile[T ~uint8 | ~uint32] struct {
	arena    machine.Arena
	segments [][]T
	used     int // of the segments
	rest     []T // of the last of those
}

// take returns space for a list, with anything in it.
func (p *pile[T]) take(count int) []T {
	const least, doublings = 1 << 14, 9
	for ; len(p.rest) < count; p.used++ {
		if p.used == len(p.segments) {
			p.segments = append(p.segments, machine.Make[T](&p.arena, max(count, least<<min(p.used, doublings))))
		}
		p.rest = p.segments[p.used]
	}
	list := p.rest[:count:count]
	p.rest = p.rest[count:]
	return list
}

// reset ends the lists, and keeps their space.
func (p *pile[T]) reset() {
	p.used = 0
	p.rest = nil
}
