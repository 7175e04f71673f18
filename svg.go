package verdict

import (
	"cmp"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
)

// SVG returns a file that draws a position above a caption, and needs no other. It marks
// checks and mills, and has an arrow for each of some moves of that position.
func SVG(p Position, caption string, arrows ...Move) string {
	picture := game.Of(p).Picture()
	for _, m := range arrows {
		if from, to, _ := m.Squares(); to != "" {
			picture.Marks = append(picture.Marks, draw.Link{Kind: draw.BestMoveMark, From: cmp.Or(from, to), To: to})
		}
	}
	return picture.SVG(caption)
}
