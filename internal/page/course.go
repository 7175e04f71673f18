package page

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
)

//go:embed course.json
var courseFile []byte

type chapter struct {
	Title   string   `json:"title"`
	Lessons []lesson `json:"lessons"`
}

// lesson is a position in which the side to move has a goal. A test proves each.
type lesson struct {
	// ID is in links, and in the browsers that remember it as passed.
	ID       string `json:"id"`
	Title    string `json:"title"`
	Position string `json:"position"`
	Goal     goal   `json:"goal"`
	Advice   string `json:"advice"`
	// Picture and Side follow from the position.
	Picture draw.Picture `json:"picture"`
	Side    game.Side    `json:"side"`
}

func readCourse() (course []chapter, err error) {
	if err := json.Unmarshal(courseFile, &course); err != nil {
		return nil, err
	}
	for _, c := range course {
		for i := range c.Lessons {
			p, _, err := input.One(c.Lessons[i].Position)
			if err != nil {
				return nil, err
			}
			c.Lessons[i].Picture = game.DisplayOf(p).Picture()
			c.Lessons[i].Side = p.Turn()
		}
	}
	return course, nil
}

// courseJSON is safe within a script element, since Marshal escapes every <.
var courseJSON = sync.OnceValue(func() string {
	course, _ := readCourse() // a test reads it
	written, _ := json.Marshal(course)
	return string(written)
})
