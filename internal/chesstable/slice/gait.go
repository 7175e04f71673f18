package slice

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// gait is how one piece attacks on one board, from the data of package chess.
// For all but a pawn that is also how it moves.
type gait struct {
	leaps   [][]Spot      // by spot
	rays    [][][]Spot    // by spot, each from the nearest square outward
	lines   []bitvec.Line // every rank, file or diagonal that the piece slides along
	linesAt [][]uint8     // by spot, as indexes into lines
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
	}
	return t
}
