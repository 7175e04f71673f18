package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
)

// Lesson is a moment at which a player is proved to have given something away.
type Lesson struct {
	In *Findings
	// Mistake is nil where the game's result gave it away.
	Mistake  *Ply
	Position game.Position

	side       game.Side
	halfPoints int
	answers    int // the moves that are known to hold
}

func (f *Findings) lessons() (all []Lesson) {
	for i, p := range f.Plies {
		if p.IsMistake() {
			all = append(all, Lesson{f, &f.Plies[i], p.Played.Move.From(), f.Mover(p.Number), int(p.Possible.Worst - p.Played.Possible.Best), len(p.Best)})
		}
	}
	if c := f.Contradiction; c != nil && c.HalfPoints > 0 {
		all = append(all, Lesson{f, nil, f.Final, c.Side, c.HalfPoints, 0})
	}
	return all
}

// compareLessons puts first what teaches most: a move to find, a high cost, and few right answers.
func compareLessons(a, b Lesson) int {
	return cmp.Or(min(b.answers, 1)-min(a.answers, 1), b.halfPoints-a.halfPoints, a.answers-b.answers)
}

// Loss is what was given away in one kind of ending, or by one player.
type Loss struct {
	Name              string
	HalfPoints, Games int
	// Examples is the best lessons of a kind of ending, each from another game.
	Examples []Lesson

	lastGame int
}

// Losses is keyed by name.
type Losses map[string]*Loss

// add counts a lesson of the run's game with a number.
func (l Losses) add(name string, number int, lesson Lesson) *Loss {
	if l[name] == nil {
		l[name] = &Loss{Name: name}
	}
	total := l[name]
	total.HalfPoints += lesson.halfPoints
	if total.lastGame != number {
		total.Games++
	}
	total.lastGame = number
	return total
}

func (l *Loss) offerExample(lesson Lesson) {
	const mostExamples = 2
	if i := slices.IndexFunc(l.Examples, func(e Lesson) bool { return e.In == lesson.In }); i < 0 {
		l.Examples = append(l.Examples, lesson)
	} else if compareLessons(lesson, l.Examples[i]) < 0 {
		l.Examples[i] = lesson
	}
	slices.SortStableFunc(l.Examples, compareLessons)
	l.Examples = l.Examples[:min(len(l.Examples), mostExamples)]
}

// Ranked returns the greatest first.
func (l Losses) Ranked() []*Loss {
	return slices.SortedFunc(maps.Values(l), func(a, b *Loss) int {
		return cmp.Or(b.HalfPoints-a.HalfPoints, b.Games-a.Games, strings.Compare(a.Name, b.Name))
	})
}
