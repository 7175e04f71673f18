package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// ReviewSummary adds up the games of a run. The zero ReviewSummary is ready to use.
type ReviewSummary struct {
	// Read counts the games of the input: those that are added, the bad ones, and those of other players.
	Read int
	// Budget is the time that the run had.
	Budget time.Duration

	games, judgedGames, withFindings, contradicted int
	judged, mistakes, unknown, wantingTime         int
	byKind, byPlayer                               losses
	lacks                                          map[string]verdict.Lack
}

// Add counts a game.
func (s *ReviewSummary) Add(r Reviewed) {
	s.games++
	s.judgedGames += min(r.Judged, 1)
	s.judged += r.Judged
	s.unknown += r.Unknown
	if r.WantsTime {
		s.wantingTime++
	}
	if r.HasFindings() {
		s.withFindings++
		s.addLessons(r)
	}
	if r.contradiction != nil {
		s.contradicted++
	}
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

// Lines returns the totals, the half points lost, and the builds that would help. It is empty if there was no game.
func (s *ReviewSummary) Lines() []string {
	if s.games == 0 {
		return nil
	}
	totals := []string{
		fmt.Sprintf("%s: %s judged, %s, %s passed over.",
			phrase.Count(s.games, "game"), phrase.Count(s.judged, "move"), phrase.Count(s.mistakes, "mistake"), phrase.Count(s.unknown, "position")),
		fmt.Sprintf("Games: %d read, %d judged, %d with findings, %d with a result that the board contradicts.", s.Read, s.judgedGames, s.withFindings, s.contradicted),
	}
	return slices.Concat(totals, s.byKind.table("Half points lost, by kind of ending:"), s.byPlayer.table("Half points lost, by player:"), s.Advice())
}

// worthOf counts a build's positions for less if it takes longer than a coach would wait.
func worthOf(lack verdict.Lack) float64 {
	const patience = 15 * time.Minute
	return float64(lack.Positions) / max(lack.Time, patience).Minutes()
}

// Advice says what would judge more: the best builds, and where nothing was judged, whether more time may.
func (s *ReviewSummary) Advice() []string {
	builds := s.bestBuilds()
	switch {
	case s.judged > 0 || s.unknown == 0:
		return builds
	case s.wantingTime > 0:
		longer := phrase.LongerBudget(s.Budget).Minutes()
		return append([]string{fmt.Sprintf("No move was judged. With more time, it may reach %s: pass --budget %.0fm.", phrase.Count(s.wantingTime, "game"), longer)}, builds...)
	case len(builds) > 0:
		return builds
	default:
		return []string{"No move was judged. Only endings with few pieces and short mates can be, so give it games that were played on to an ending."}
	}
}

// bestBuilds names the builds that would answer the most of what was passed over, for their time. It is empty if none would.
func (s *ReviewSummary) bestBuilds() (lines []string) {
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
		return cmp.Or(cmp.Compare(worthOf(b), worthOf(a)), cmp.Compare(a.Time, b.Time), strings.Compare(a.Table, b.Table))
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
		lines = append(lines, fmt.Sprintf("  %s: `%s` (%s)", phrase.Count(lack.Positions, "position"), lack.Command, Estimate(&lack.Missing)))
	}
	return lines
}
