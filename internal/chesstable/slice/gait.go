package slice

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// gait is how one piece attacks on one board, from the data of package chess.
// For all but a pawn that is also how it moves.
type gait struct {
	leaps   [][]Spot      // by spot
	rays    [][][]Spot    // by spot, each from the nearest square outward
	targets [][]Spot      // by spot: the leaps and the rays
	lines   []bitvec.Line // every rank, file or diagonal that the piece slides along
	linesAt [][]uint8     // by spot, as indexes into lines

	// These are leaps and rays again, if a lane is one word.
	leapWords []uint64
	beams     [][]beam
}

// maxLines is the most lines that a piece has: a queen's on the largest board.
const maxLines = 6 * chess.MaxSide

func (g *Geometry) gait(piece chess.Piece) *gait { return g.gaits[piece.Color()][piece.Role()]() }

// forward returns the ranks by which a side's pawn advances.
func forward(c chess.Color) int { return 1 - 2*int(c) }

func (g *Geometry) newGait(piece chess.Piece) *gait {
	leaps, slides := piece.Role().Leaps(), piece.Role().Slides()
	if ranks := forward(piece.Color()); piece.Role() == chess.Pawn {
		leaps = []chess.Step{{Files: -1, Ranks: ranks}, {Files: 1, Ranks: ranks}}
	}
	t := &gait{leaps: make([][]Spot, g.Spots), rays: make([][][]Spot, g.Spots), linesAt: make([][]uint8, g.Spots)}
	for from := range Spot(g.Spots) {
		for _, leap := range leaps {
			if to, ok := g.step(from, leap); ok {
				t.leaps[from] = append(t.leaps[from], to)
			}
		}
		for _, way := range slides {
			var ray []Spot
			for to, ok := g.step(from, way); ok; to, ok = g.step(to, way) {
				ray = append(ray, to)
			}
			if len(ray) == 0 {
				continue
			}
			t.rays[from] = append(t.rays[from], ray)
			// A line is listed once, from its lowest spot.
			if _, inside := g.step(from, chess.Step{Files: -way.Files, Ranks: -way.Ranks}); !inside && ray[0] > from {
				for _, s := range append([]Spot{from}, ray...) {
					t.linesAt[s] = append(t.linesAt[s], uint8(len(t.lines)))
				}
				t.lines = append(t.lines, bitvec.Line{First: from, Step: ray[0] - from, Count: uint16(len(ray) + 1)})
			}
		}
		t.targets = append(t.targets, slices.Concat(t.leaps[from], slices.Concat(t.rays[from]...)))
	}
	if g.LaneWords == 1 {
		t.findWords()
	}
	return t
}

func (t *gait) findWords() {
	t.beams = make([][]beam, len(t.rays))
	for from, rays := range t.rays {
		t.leapWords = append(t.leapWords, wordOf(t.leaps[from]))
		for _, ray := range rays {
			t.beams[from] = append(t.beams[from], beam{wordOf(ray), int(ray[0]) > from})
		}
	}
}

// sweep adds to one row of dst the placements from which the piece moves into that row of src.
func (t *gait) sweep(row *bitvec.Row, dst, src []uint64) {
	row.Slide(dst, src, t.lines)
	for to, origins := range t.leaps {
		if len(origins) > 0 {
			row.Leap(dst, src, to, origins)
		}
	}
}

// reach is sweep for a row in which only the sources' cells hold anything. It flags
// the cells that it may have added to, and returns lines to be used again.
func (t *gait) reach(row *bitvec.Row, dst, src []uint64, sources []Spot, flags []bool, lines []bitvec.Line) []bitvec.Line {
	var chosen [maxLines]bool
	lines = lines[:0]
	for _, s := range sources {
		row.Leap(dst, src, int(s), t.leaps[s])
		for _, from := range t.leaps[s] {
			flags[row.Cells[from]] = true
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
			flags[row.Cells[s]] = true
		}
	}
	return lines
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
