package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

// Summary writes what the games of a run add up to. The zero Summary is ready to use.
type Summary struct {
	review.Summary
	// Read counts the games of the input: those that are added, the bad ones, and those of other players.
	Read int
	// Budget is the time that the run had.
	Budget time.Duration
}

// Lines returns the totals, the half points lost, and the builds that would help. It is empty if there was no game.
func (s *Summary) Lines() []string {
	if s.Games == 0 {
		return analysisLines(s.Analysis)
	}
	totals := []string{
		fmt.Sprintf("%s: %s judged, %s, %s passed over.",
			phrase.Count(s.Games, "game"), phrase.Count(s.Judged, "move"), phrase.Count(s.Mistakes, "mistake"), phrase.Count(s.Unknown, "position")),
		fmt.Sprintf("Games: %d read, %d judged, %d with findings, %d with a result that the board contradicts.", s.Read-s.Analysis.Studies, s.JudgedGames, s.WithFindings, s.Contradicted),
	}
	if s.Suspects > 0 {
		totals = append(totals, fmt.Sprintf("The engine has %s besides. A suspect is unproved, and counts in none of these figures.", phrase.Count(s.Suspects, "suspect")))
	}
	return slices.Concat(totals, analysisLines(s.Analysis), lossTable(s.ByKind, "Half points lost, by kind of ending:"), lossTable(s.ByPlayer, "Half points lost, by player:"), s.Advice())
}

// lossTable lists the greatest losses under a heading, and adds up the rest. It is empty if there are none.
func lossTable(losses review.Losses, heading string) []string {
	const mostRows = 10
	if len(losses) == 0 {
		return nil
	}
	lines := []string{heading}
	rest := 0
	for i, total := range losses.Ranked() {
		if i < mostRows {
			lines = append(lines, text.Printable(fmt.Sprintf("%6d  %.60s, in %s", total.HalfPoints, total.Name, phrase.Count(total.Games, "game"))))
		} else {
			rest += total.HalfPoints
		}
	}
	if rest > 0 {
		lines = append(lines, fmt.Sprintf("%6d  the rest", rest))
	}
	return lines
}

// Advice says what would judge more: the best builds, and where nothing was judged, whether more time may.
func (s *Summary) Advice() []string {
	builds := each(s.BestBuilds(), func(build review.Lack) string {
		return fmt.Sprintf("  %s: `%s` (%s)", phrase.Count(build.Positions, "position"), build.Command, Estimate(&build.Missing))
	})
	if len(builds) > 0 {
		builds = slices.Insert(builds, 0, "These tables would answer the most of what was passed over:")
	}
	switch {
	case s.Judged > 0 || s.Unknown == 0 || s.Analysis.Checked > 0:
		return builds
	case s.WantingTime > 0:
		longer := phrase.LongerBudget(s.Budget).Minutes()
		return append([]string{fmt.Sprintf("No move was judged. With more time, it may reach %s: pass --budget %.0fm.", phrase.Count(s.WantingTime, "game"), longer)}, builds...)
	case len(builds) > 0:
		return builds
	default:
		return []string{"No move was judged. Only endings with few pieces and short mates can be, so give it games that were played on to an ending."}
	}
}

// HasOverview reports whether the run has lessons, and too many games to take them in at a glance.
func (s *Summary) HasOverview() bool {
	const fewestGames = 10
	return s.Games >= fewestGames && len(s.ByKind) > 0
}

// Teaching is the kinds of ending that cost the most in some games. It has no topics if nothing was given away.
type Teaching struct {
	// Basis says how much of the games it rests on.
	Basis  string  `json:"basis"`
	Topics []Topic `json:"topics"`
}

// Topic is a kind of ending.
type Topic struct {
	Name     string    `json:"name"`
	Cost     string    `json:"cost"`
	Examples []Example `json:"examples"`
}

// Example is the position after some plies of a game, in which something was given away.
type Example struct {
	Game     int    `json:"game"`
	Plies    int    `json:"plies"`
	Position string `json:"position"`
	Title    string `json:"title"`
	Text     string `json:"text"`
}

// Teaching returns what to teach. Its examples name their games by some indexes, which may be nil.
func (s *Summary) Teaching(indexes map[*review.Findings]int) Teaching {
	const mostKinds = 4
	kinds := s.ByKind.Ranked()
	basis := fmt.Sprintf("It rests on %d of the %s (%.1f%%), all from endings and short mates, with %s.",
		s.Judged, phrase.Count(s.Moves, "move"), 100*float64(s.Judged)/float64(max(s.Moves, 1)), phrase.Count(s.Mistakes, "proved mistake"))
	exampleOf := func(lesson review.Lesson) Example {
		in, plies := Game{lesson.In}, lesson.In.Record.Played.Plies()
		if lesson.Mistake != nil {
			plies = lesson.Mistake.Number - 1
		}
		return Example{indexes[lesson.In], plies, lesson.Position.String(), in.title(), in.lessonSentence(lesson.Mistake)}
	}
	return Teaching{basis, each(kinds[:min(len(kinds), mostKinds)], func(kind *review.Loss) Topic {
		cost := fmt.Sprintf("%s lost, in %s", phrase.Count(kind.HalfPoints, "half point"), phrase.Count(kind.Games, "game"))
		return Topic{phrase.Capital(kind.Name), cost, each(kind.Examples, exampleOf)}
	})}
}

// WriteOverview fills one screen with what to teach.
func (s *Summary) WriteOverview(w io.Writer, style draw.Style) {
	teaching := s.Teaching(nil)
	fmt.Fprintf(w, "%s, from %s (%d judged, %d with findings)\n", style.Paint(draw.Bold, "What to teach"), phrase.Count(s.Games, "game"), s.JudgedGames, s.WithFindings)
	fmt.Fprintln(w, teaching.Basis)
	for i, topic := range teaching.Topics {
		fmt.Fprintf(w, "%d. %s: %s\n", i+1, style.Paint(draw.Bold, topic.Name), topic.Cost)
		for _, example := range topic.Examples {
			fmt.Fprintf(w, "   %s\n     %s (%s)\n", example.Text, example.Position, example.Title)
		}
	}
}

// lessonSentence says what a mistake gave away, or if that is nil, the game's result.
func (r Game) lessonSentence(mistake *review.Ply) string {
	const mostAnswers = 3
	switch {
	case mistake == nil:
		return r.tell(r.Contradiction)
	case len(mistake.Best) == 0 || len(mistake.Best) > mostAnswers:
		return r.mistakeSentence(*mistake)
	default:
		return r.mistakeSentence(*mistake) + " Instead: " + strings.Join(each(mistake.Best, func(m solve.MoveWorth) string { return m.Move.Notation() }), ", ") + "."
	}
}
