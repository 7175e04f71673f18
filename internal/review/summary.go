package review

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Summary adds up the games of a run. The zero Summary is ready to use.
type Summary struct {
	// These count games.
	Games, JudgedGames, WithFindings, Contradicted, WantingTime int
	// These count moves and positions.
	Judged, Mistakes, Unknown int
	ByKind, ByPlayer          Losses

	lacks map[string]Lack
}

// Add counts a game.
func (s *Summary) Add(f *Findings) {
	if s.Games == 0 {
		*s = Summary{ByKind: Losses{}, ByPlayer: Losses{}, lacks: map[string]Lack{}}
	}
	s.Games++
	s.JudgedGames += min(f.Judged, 1)
	s.Judged += f.Judged
	s.Mistakes += f.Mistakes()
	s.Unknown += f.Unknown
	if f.WantsTime {
		s.WantingTime++
	}
	if f.Any() {
		s.WithFindings++
	}
	if f.Contradiction != nil {
		s.Contradicted++
	}
	for _, lesson := range f.lessons() {
		s.ByKind.add(game.DisplayOf(lesson.Position).Kind(), s.Games, lesson).offerExample(lesson)
		s.ByPlayer.add(cmp.Or(PlayerName(f.Record, lesson.side), phrase.Capital(lesson.side)+" (no name)"), s.Games, lesson)
	}
	for _, lack := range f.Missing {
		lack.Positions += s.lacks[lack.Table].Positions
		s.lacks[lack.Table] = lack
	}
}

// payoff counts a build's positions for less if it takes longer than a coach would wait.
func payoff(build Lack) float64 {
	const patience = 15 * time.Minute
	return float64(build.Positions) / max(build.Time, patience).Minutes()
}

// BestBuilds returns the few builds that would answer the most of what was passed over, for their time. Each counts the positions of all its tables.
func (s *Summary) BestBuilds() (best []Lack) {
	const mostBuilds = 5
	var builds []Lack
	for _, build := range s.lacks {
		build.Positions = 0
		for _, table := range build.Builds {
			build.Positions += s.lacks[table].Positions
		}
		builds = append(builds, build)
	}
	slices.SortFunc(builds, func(a, b Lack) int {
		return cmp.Or(cmp.Compare(payoff(b), payoff(a)), cmp.Compare(a.Time, b.Time), strings.Compare(a.Table, b.Table))
	})
	for _, build := range builds {
		// A part of a better build is named too only if it is much quicker.
		covers := func(other Lack) bool { return other.Time < 3*build.Time && slices.Contains(other.Builds, build.Table) }
		if len(best) < mostBuilds && !slices.ContainsFunc(best, covers) {
			best = append(best, build)
		}
	}
	return best
}
