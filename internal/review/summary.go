package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Summary adds up the games of a run. The zero Summary is ready to use.
type Summary struct {
	// These count games. WantingTime holds only while no move is judged.
	Games, JudgedGames, WithFindings, Contradicted, WantingTime int
	// These count moves and positions.
	Judged, Mistakes, Suspects, Unknown int
	// Moves counts all that were played by those concerned.
	Moves            int
	ByKind, ByPlayer Losses

	// Analysis is about the records whose variations were checked. A study counts only there.
	Analysis AnalysisSummary

	lacks map[string]Lack
}

// AnalysisSummary adds up the checks of variations.
type AnalysisSummary struct {
	Records, Studies, Moves, Checked int
	// Verdicts counts only studies.
	Verdicts map[Verdict]int
	Faults   map[FaultKind]int
}

func (s *AnalysisSummary) add(study *Study) {
	if s.Records == 0 {
		*s = AnalysisSummary{Verdicts: map[Verdict]int{}, Faults: map[FaultKind]int{}}
	}
	s.Records++
	s.Moves += study.Moves
	s.Checked += study.Checked
	if study.HasStipulation() {
		s.Studies++
		s.Verdicts[study.Verdict]++
	}
	for _, f := range study.Faults {
		s.Faults[f.Kind]++
	}
}

// Add counts a game.
func (s *Summary) Add(f *Findings) {
	if f.Study != nil {
		s.Analysis.add(f.Study)
	}
	if f.Study.HasStipulation() {
		return
	}
	if s.Games == 0 {
		*s = Summary{Analysis: s.Analysis, ByKind: Losses{}, ByPlayer: Losses{}, lacks: map[string]Lack{}}
	}
	s.Games++
	s.JudgedGames += min(f.Judged, 1)
	s.Judged += f.Judged
	s.Mistakes += f.Mistakes()
	s.Suspects += len(f.Suspects)
	s.Unknown += f.Unknown
	for ply := 1; ply <= f.Record.Played.Plies(); ply++ {
		if f.Concerns(f.Mover(ply)) {
			s.Moves++
		}
	}
	if s.Judged == 0 && f.WantsTime() {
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
