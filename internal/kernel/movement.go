package kernel

import (
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// movement is how one piece attacks on one board, from the data of package chess.
// For all but a pawn that is also how it moves.
type movement struct {
	leaps   [][]Spot   // by spot
	rays    [][][]Spot // by spot, each from the nearest square outward
	targets [][]Spot   // by spot: the leaps and the rays
	// lines is the longest runs of squares within which the piece slides from any to any other. Those of a limited rider overlap.
	lines   []bitvec.Line
	linesAt [][]uint16 // by spot, as indexes into lines
	// skips is set if a ray jumps over squares of its rank, file or diagonal, as a dabbaba rider's does. Two rays can then share several squares.
	skips bool
	// slides is set if it has any ray, and overlaps if two of its rays or leaps share a square.
	slides, overlaps bool

	regions  [][]Spot // by Region
	regionAt []Region // by spot

	patterns [2]func() Set // by the side to move; see patternOf

	// These are leaps and rays again, if a lane is one word.
	leapWords   []uint64
	rayMasks    [][]rayMask
	rayWords    []uint64     // by spot: all its rays
	hiddenBy    [][64]uint64 // by spot, and by the square of a man on one of its rays: the rest of that ray
	regionWords []uint64
}

func (g *Geometry) movement(piece chess.Piece) *movement { return g.movements[piece]() }

// forward returns the ranks by which a side's pawn advances.
func forward(c chess.Color) int { return 1 - 2*int(c) }

func (g *Geometry) newMovement(piece chess.Piece) *movement {
	rides := g.Rules.Rides(piece.Role())
	if ranks := forward(piece.Color()); piece.Role() == chess.Pawn {
		rides = []chess.Ride{{Step: chess.Step{Files: -1, Ranks: ranks}, Reach: 1}, {Step: chess.Step{Files: 1, Ranks: ranks}, Reach: 1}}
	}
	t := &movement{leaps: make([][]Spot, g.Spots), rays: make([][][]Spot, g.Spots), linesAt: make([][]uint16, g.Spots)}
	for from := range Spot(g.Spots) {
		for _, ride := range rides {
			ray := g.ray(from, ride)
			switch {
			case len(ray) == 0:
			case ride.Reach == 1:
				t.leaps[from] = append(t.leaps[from], ray[0])
			default:
				t.rays[from] = append(t.rays[from], ray)
				t.skips = t.skips || skips(ride)
				// A line is listed from its lowest spot, unless it lies within that of the spot before.
				_, isInside := g.step(from, chess.Step{Files: -ride.Files, Ranks: -ride.Ranks})
				if ray[0] > from && (!isInside || len(ray) == ride.Reach) {
					t.addLine(from, ray)
				}
			}
		}
		t.targets = append(t.targets, slices.Concat(t.leaps[from], slices.Concat(t.rays[from]...)))
		t.slides = t.slides || len(t.rays[from]) > 0
		t.overlaps = t.overlaps || len(slices.Compact(slices.Sorted(slices.Values(t.targets[from])))) < len(t.targets[from])
	}
	t.findRegions()
	for mover := range t.patterns {
		t.patterns[mover] = sync.OnceValue(func() Set { return g.newPattern(piece, chess.Color(mover)) })
	}
	if g.LaneWords == 1 {
		t.findWords()
	}
	return t
}

// ray returns the spots that a ride passes on an empty board.
func (g *Geometry) ray(from Spot, ride chess.Ride) (ray []Spot) {
	for to, ok := g.step(from, ride.Step); ok && len(ray) < ride.Reach; to, ok = g.step(to, ride.Step) {
		ray = append(ray, to)
	}
	return ray
}

// skips reports whether a ride of several steps passes over squares of its rank, file or diagonal.
func skips(ride chess.Ride) bool {
	files, ranks := ride.Files*ride.Files, ride.Ranks*ride.Ranks
	return ride.Reach > 1 && max(files, ranks) > 1 && (files == ranks || files*ranks == 0)
}

func (t *movement) addLine(first Spot, rest []Spot) {
	for _, s := range append([]Spot{first}, rest...) {
		t.linesAt[s] = append(t.linesAt[s], uint16(len(t.lines)))
	}
	t.lines = append(t.lines, bitvec.Line{First: first, Step: rest[0] - first, Count: uint16(len(rest) + 1)})
}

func (t *movement) findRegions() {
	t.regionAt = make([]Region, len(t.targets))
	t.regions = [][]Spot{nil}
	for first := range Spot(len(t.targets)) {
		t.regions[0] = append(t.regions[0], first)
		if t.regionAt[first] != 0 {
			continue
		}
		region, spots := Region(len(t.regions)), []Spot{first}
		t.regionAt[first] = region
		for i := 0; i < len(spots); i++ {
			for _, to := range t.targets[spots[i]] {
				if t.regionAt[to] == 0 {
					t.regionAt[to] = region
					spots = append(spots, to)
				}
			}
		}
		t.regions = append(t.regions, spots)
	}
}

func (t *movement) findWords() {
	t.rayMasks = make([][]rayMask, len(t.rays))
	t.rayWords = make([]uint64, len(t.rays))
	t.hiddenBy = make([][64]uint64, len(t.rays))
	for _, region := range t.regions {
		t.regionWords = append(t.regionWords, wordOf(region))
	}
	for from, rays := range t.rays {
		t.leapWords = append(t.leapWords, wordOf(t.leaps[from]))
		for _, ray := range rays {
			t.rayMasks[from] = append(t.rayMasks[from], rayMask{wordOf(ray), int(ray[0]) > from})
			t.rayWords[from] |= wordOf(ray)
			for i, at := range ray {
				t.hiddenBy[from][at] = wordOf(ray[i+1:])
			}
		}
	}
}

// sweep adds to one row of dst the placements from which the piece moves into that row of src.
func (t *movement) sweep(row *bitvec.Row, dst, src []uint64) {
	row.Slide(dst, src, t.lines)
	for to, origins := range t.leaps {
		if len(origins) > 0 {
			row.Leap(dst, src, to, origins)
		}
	}
}

// lineChoice is a thread's scratch space for reach.
type lineChoice struct {
	lines    []bitvec.Line
	isChosen []bool
}

// reach is sweep for a row in which only the sources' cells hold anything. It flags the cells that it may have added to.
func (t *movement) reach(row *bitvec.Row, dst, src []uint64, sources []Spot, isReached []bool, scratch *lineChoice) {
	scratch.isChosen = flags(scratch.isChosen, len(t.lines), false)
	chosen, lines := scratch.isChosen, scratch.lines[:0]
	for _, s := range sources {
		row.Leap(dst, src, int(s), t.leaps[s])
		for _, from := range t.leaps[s] {
			isReached[row.Cells[from]] = true
		}
		for _, line := range t.linesAt[s] {
			if !chosen[line] {
				chosen[line] = true
				lines = append(lines, t.lines[line])
			}
		}
	}
	row.Slide(dst, src, lines)
	for _, line := range lines {
		for n, s := line.Count, line.First; n > 0; n, s = n-1, s+line.Step {
			isReached[row.Cells[s]] = true
		}
	}
	scratch.lines = lines
}

// flagged fills sources with the spots of a row whose cells are flagged, and returns them.
func flagged(sources []Spot, flags []bool, row []uint32) []Spot {
	count := 0
	for s, cell := range row {
		sources[count] = Spot(s)
		count += one(flags[cell])
	}
	return sources[:count]
}
