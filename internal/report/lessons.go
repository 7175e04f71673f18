package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// lesson is a moment at which a player is proved to have given something away.
type lesson struct {
	side       verdict.Side
	position   verdict.Position
	halfPoints int
	answers    int // the moves that are known to hold; 0 at the end of a game
	game, what string
}

// lessons returns the game's mistakes, and its result if that gave something away.
func (r Reviewed) lessons() (all []lesson) {
	const mostAnswers = 3
	for _, p := range r.Plies {
		if !p.IsMistake() {
			continue
		}
		what := r.mistakeSentence(p)
		if len(p.Best) > 0 && len(p.Best) <= mostAnswers {
			what += " Instead: " + strings.Join(each(p.Best, func(m verdict.MoveWorth) string { return m.Move.Notation() }), ", ") + "."
		}
		all = append(all, lesson{r.mover(p.Number), PositionBefore(r.Record.History, p.Number), int(p.Possible.Worst - p.Played.Possible.Best), len(p.Best), r.title(), what})
	}
	if c := r.contradiction; c != nil && c.halfPoints > 0 {
		all = append(all, lesson{c.Side, r.Final, c.halfPoints, 0, r.title(), r.tell(c)})
	}
	return all
}

// compareLessons puts first what teaches most: a move to find, a high cost, and few right answers.
func compareLessons(a, b lesson) int {
	return cmp.Or(min(b.answers, 1)-min(a.answers, 1), b.halfPoints-a.halfPoints, a.answers-b.answers)
}

// loss is what was given away in one kind of ending, or by one player.
type loss struct {
	name              string
	halfPoints, games int
	lastGame          int
	examples          []lesson // the best, each from another game
}

// losses is keyed by name.
type losses map[string]*loss

// add counts a lesson of the run's game with a number.
func (l losses) add(name string, number int, moment lesson) *loss {
	if l[name] == nil {
		l[name] = &loss{name: name}
	}
	total := l[name]
	total.halfPoints += moment.halfPoints
	if total.lastGame != number {
		total.games++
	}
	total.lastGame = number
	return total
}

func (l *loss) offerExample(moment lesson) {
	const mostExamples = 2
	if i := slices.IndexFunc(l.examples, func(e lesson) bool { return e.game == moment.game }); i < 0 {
		l.examples = append(l.examples, moment)
	} else if compareLessons(moment, l.examples[i]) < 0 {
		l.examples[i] = moment
	}
	slices.SortStableFunc(l.examples, compareLessons)
	l.examples = l.examples[:min(len(l.examples), mostExamples)]
}

// ranked returns the greatest first.
func (l losses) ranked() []*loss {
	return slices.SortedFunc(maps.Values(l), func(a, b *loss) int {
		return cmp.Or(b.halfPoints-a.halfPoints, b.games-a.games, strings.Compare(a.name, b.name))
	})
}

// table lists the greatest losses under a heading, and adds up the rest. It is empty if there are none.
func (l losses) table(heading string) []string {
	const mostRows = 10
	if len(l) == 0 {
		return nil
	}
	lines := []string{heading}
	rest := 0
	for i, total := range l.ranked() {
		if i < mostRows {
			lines = append(lines, text.Printable(fmt.Sprintf("%6d  %.60s, in %s", total.halfPoints, total.name, phrase.Count(total.games, "game"))))
		} else {
			rest += total.halfPoints
		}
	}
	if rest > 0 {
		lines = append(lines, fmt.Sprintf("%6d  the rest", rest))
	}
	return lines
}

func (s *ReviewSummary) addLessons(r Reviewed) {
	if s.byKind == nil {
		s.byKind = losses{}
		s.byPlayer = losses{}
	}
	for _, moment := range r.lessons() {
		s.byKind.add(game.Of(moment.position).Kind(), s.games, moment).offerExample(moment)
		s.byPlayer.add(cmp.Or(playerName(r.Record, moment.side), phrase.Capital(moment.side)+" (no name)"), s.games, moment)
	}
}

// HasOverview reports whether the run has lessons, and too many games to take them in at a glance.
func (s *ReviewSummary) HasOverview() bool {
	const fewestGames = 10
	return s.games >= fewestGames && len(s.byKind) > 0
}

// WriteOverview fills one screen with the kinds of ending that cost the most, and examples of each.
func (s *ReviewSummary) WriteOverview(w io.Writer, style draw.Style) {
	const mostKinds = 4
	fmt.Fprintf(w, "%s, from %s (%d judged, %d with findings)\n", style.Paint(draw.Bold, "What to teach"), phrase.Count(s.games, "game"), s.judgedGames, s.withFindings)
	kinds := s.byKind.ranked()
	for i, kind := range kinds[:min(len(kinds), mostKinds)] {
		fmt.Fprintf(w, "%d. %s: %s lost, in %s\n", i+1, style.Paint(draw.Bold, phrase.Capital(kind.name)), phrase.Count(kind.halfPoints, "half point"), phrase.Count(kind.games, "game"))
		for _, e := range kind.examples {
			fmt.Fprintf(w, "   %s\n     %s (%s)\n", e.what, e.position, e.game)
		}
	}
}
