package problems

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/morris"
)

func init() { register(&cowboy) }

var cowboy = Problem{
	Name: "cowboy", Title: "Kattis Cowboy Checkers",
	// These are Kattis's usual limits. It validates its files to the byte, so their white space never differs.
	TimeLimit: time.Second, MemoryLimit: 1024 << 20,
	read:    readStones,
	Answers: []string{"double mill", "no double mill"},
	Samples: []Sample{
		newSample(parseStones, "e5 e4 e3 d2 d1 / f6 b4 c4 f4 b2 f2"),
		newSample(parseStones, "/"),
		newSample(parseStones, "b6 c3 d3 e3 b2 f2 / a7 c5 d5 e5 g4 d1 g1"),
		newSample(parseStones, "b6 b4 c3 d3 e3 b2 d2 f2 / a7 d7 f6 c5 d5 e5 g4 d1 g1"),
	},
	Traps: []Trap{
		newTrap("vacated-point-counts", "Take the stone off its old point before you look for the new mill.", parseStones, "a7 d7 g7 g4 /", "b6 b4 b2 a4 /"),
		newTrap("stone-not-in-mill", "The stone must start in a mill. To close one is not enough.", parseStones, "a7 d7 g4 /", "c5 e5 d6 a1 d1 g1 /"),
		newTrap("centre-is-a-line", "No mill and no step crosses the centre.", parseStones, "a4 b4 c4 f4 g4 /", "d7 d6 d5 c3 e3 /", "d5 d3 c4 e4 c5 e5 / b4 f4 d6 d2"),
		newTrap("no-flying", "A stone goes one step, even if White has only three.", parseStones, "a7 d7 g7 c3 d3 /"),
		newTrap("no-sliding", "A stone goes one step, and never past an empty point.", parseStones, "a7 d7 g7 c5 e5 /"),
		newTrap("target-is-taken", "The new point must be empty.", parseStones, "a7 d7 g7 b6 f6 / d6"),
		newTrap("black-has-one", "Only White's stones count.", parseStones, "g1 / a7 d7 g7 b6 f6"),
		newTrap("step-between-rings", "A step from one ring to the next can make a double mill.", parseStones, "a7 d7 g7 b6 f6 /", "c3 d3 e3 b2 f2 /"),
		newTrap("step-along-ring", "A step along a ring can make a double mill.", parseStones, "a7 d7 g7 b4 c4 /", "d7 d6 d5 g4 g1 /"),
	},
	Random: randomStones,
}

// stones is a board of Cowboy Checkers.
type stones struct{ white, black morris.Stones }

func (s stones) position() morris.Position {
	p, _ := morris.NewPosition(morris.Side{Board: s.white}, morris.Side{Board: s.black &^ s.white}, morris.White) // empty hands are valid
	return p
}

func readStones(tokens *text.Tokens) (Board, error) {
	var rows [diagram.MorrisRows]text.Line
	for i := range rows {
		var ok bool
		rows[i], ok = tokens.RestOfLine()
		if !ok {
			return nil, tokens.Ended(phrase.Count(len(rows)-i, "more row"))
		}
	}
	points, err := diagram.Morris(rows)
	if err != nil {
		return nil, err
	}
	p, err := morris.ParsePosition(points)
	return stones{p.Side(morris.White).Board, p.Side(morris.Black).Board}, err
}

// parseStones reads White's points, a slash, and Black's.
func parseStones(points string) (s stones, err error) {
	side := &s.white
	for _, name := range strings.Fields(points) {
		if name == "/" {
			side = &s.black
			continue
		}
		point, err := morris.ParsePoint(name)
		if err != nil {
			return s, err
		}
		*side |= point.Stones()
	}
	return s, nil
}

func (s stones) Input() string { return diagram.WriteMorris(s.position()) }

func (s stones) Answer(context.Context) (string, error) {
	if len(s.position().DoubleMills(morris.White)) > 0 {
		return "double mill", nil
	}
	return "no double mill", nil
}

func (s stones) ExplainAsText(_ context.Context, style draw.Style) (string, error) {
	marks := map[morris.Point]draw.Mark{}
	var reasons string
	for _, reason := range s.reasons(marks) {
		reasons += phrase.Paragraph(reason)
	}
	return draw.Morris(s.position(), marks, style) + "\n" + reasons, nil
}

// reasons names each double mill and adds it to the marks, or says why there is none.
func (s stones) reasons(marks map[morris.Point]draw.Mark) (reasons []string) {
	for _, double := range s.position().DoubleMills(morris.White) {
		reasons = append(reasons, draw.DoubleMill(double, marks)+".")
	}
	var mills []string
	for _, mill := range s.white.Mills() {
		mills = append(mills, mill.String())
	}
	switch {
	case len(reasons) > 0:
		return reasons
	case len(mills) == 0:
		return []string{"White has no mill to step out of."}
	default:
		return []string{fmt.Sprintf("No stone of %s closes a mill by one step to an empty point. The point that it leaves does not count.", phrase.List(mills))}
	}
}

func (s stones) explain(context.Context) (Explanation, error) {
	e := Explanation{Position: s.position().String(), Reasons: s.reasons(map[morris.Point]draw.Mark{})}
	for _, mill := range s.white.Mills() {
		e.Mark(draw.MillMark, mill[0], mill[2])
	}
	for _, double := range s.position().DoubleMills(morris.White) {
		e.Mark(draw.DoubleMillMark, double.Step.From, double.Step.To)
	}
	return e, nil
}

func (s stones) Oddities() (odd []string) {
	for color, side := range [...]morris.Stones{s.white, s.black} {
		if side.Count() > morris.MaxStones {
			odd = append(odd, fmt.Sprintf("%s has %d stones, more than %d", morris.Color(color), side.Count(), morris.MaxStones))
		}
	}
	return odd
}

// Varied turns the board by quarters.
func (s stones) Varied(random *rand.Rand) Board {
	turned := func(set morris.Stones) (image morris.Stones) {
		for point := range set.All() {
			to, _ := morris.ParsePoint(fmt.Sprintf("%c%d", 'a'+point.Rank(), diagram.MorrisRows-point.File())) // a turn keeps to the points
			image |= to.Stones()
		}
		return image
	}
	for range random.IntN(4) {
		s = stones{turned(s.white), turned(s.black)}
	}
	return s
}

func (s stones) Simpler() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		for point := range (s.white | s.black).All() {
			if !yield(stones{s.white &^ point.Stones(), s.black &^ point.Stones()}) {
				return
			}
		}
	}
}

// randomStones mostly starts White with a mill, and with two stones of another.
func randomStones(random *rand.Rand) Board {
	lines := morris.AllPoints.Mills()
	point := func() morris.Stones { return morris.Points()[random.IntN(morris.PointCount)].Stones() }
	var s stones
	if random.IntN(6) > 0 {
		s.white = lines[random.IntN(len(lines))].Stones()
	}
	other := lines[random.IntN(len(lines))]
	s.white |= other.Stones() &^ other[random.IntN(len(other))].Stones()
	for range random.IntN(5) {
		s.white |= point()
	}
	for range random.IntN(morris.MaxStones + 1) {
		s.black |= point() &^ s.white
	}
	return s
}
