package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report/render"
)

// ReviewSummary adds up the games of a run. The zero ReviewSummary is ready to use.
type ReviewSummary struct {
	games, judged, mistakes, unknown int
	lacks                            map[string]verdict.Lack
}

// Add counts a game.
func (s *ReviewSummary) Add(r verdict.Review) {
	s.games++
	s.judged += r.Judged
	s.unknown += r.Unknown
	for _, p := range r.Plies {
		if p.IsMistake() {
			s.mistakes++
		}
	}
	for _, lack := range r.Missing {
		if s.lacks == nil {
			s.lacks = map[string]verdict.Lack{}
		}
		lack.Positions += s.lacks[lack.Table].Positions
		s.lacks[lack.Table] = lack
	}
}

// Totals returns one sentence, or none if there was no game.
func (s *ReviewSummary) Totals() []string {
	if s.games == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s judged, %s, %s passed over.",
		render.Count(s.games, "game"), render.Count(s.judged, "move"), render.Count(s.mistakes, "mistake"), render.Count(s.unknown, "position"))}
}

// Advice names the builds that would answer the most of what was passed over. It is empty if none would.
func (s *ReviewSummary) Advice() (lines []string) {
	const mostShown = 5
	var lacks, shown []verdict.Lack
	for _, lack := range s.lacks {
		lack.Positions = 0
		for _, table := range lack.Builds {
			lack.Positions += s.lacks[table].Positions
		}
		lacks = append(lacks, lack)
	}
	slices.SortFunc(lacks, func(a, b verdict.Lack) int {
		return cmp.Or(b.Positions-a.Positions, cmp.Compare(a.Time, b.Time), strings.Compare(a.Table, b.Table))
	})
	for _, lack := range lacks {
		// A part of a build that is shown is worth a line only if it is much quicker.
		covers := func(other verdict.Lack) bool {
			return other.Time < 3*lack.Time && slices.Contains(other.Builds, lack.Table)
		}
		if len(shown) == mostShown || slices.ContainsFunc(shown, covers) {
			continue
		}
		shown = append(shown, lack)
		if len(shown) == 1 {
			lines = append(lines, "These tables would answer the most of what was passed over:")
		}
		lines = append(lines, fmt.Sprintf("  %s: `%s` (%s)", render.Count(lack.Positions, "position"), lack.Command, Estimate(&lack.Missing)))
	}
	return lines
}
