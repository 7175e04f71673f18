package verdict

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Solver answers questions about positions from a folder of tables, and builds
// those that are missing. It is safe for concurrent use, and several processes
// may share one folder.
type Solver struct {
	solver  *solve.Solver
	budget  func() *supply.Budget // of the next question
	onBuild func(supply.Progress) // may be nil
}

// DefaultBudget is the longest estimated build that a solver starts unasked, and its longest proof, unless an option says otherwise.
const DefaultBudget = time.Minute

// Option is a setting of a [Solver] or of [Tables].
type Option func(*settings)

type settings struct {
	supply.Config
	budget      time.Duration
	budgetIsSum bool
	onBuild     func(supply.Progress)
}

// WithTables names the folder of tables. The default is $VERDICT_TABLES, or
// else "verdict" in the user's cache folder. If it cannot be written, new
// tables last until Close.
func WithTables(folder string) Option { return func(s *settings) { s.Folder = folder } }

// WithSyzygy names folders of Syzygy files, which answer where no table is stored. The default is those of $VERDICT_SYZYGY,
// which is written as $PATH is. Any in the folder of tables are used too. They are never changed.
func WithSyzygy(folders ...string) Option {
	return func(s *settings) { s.Syzygy = slices.Clone(folders) }
}

// WithBudget sets the longest estimated build that one question may start, and the
// longest that it may spend on a proof. With 0 nothing is built or proved.
func WithBudget(budget time.Duration) Option { return withBudget(budget, false) }

// WithTotalBudget is WithBudget for all of the solver's questions together.
func WithTotalBudget(budget time.Duration) Option { return withBudget(budget, true) }

func withBudget(budget time.Duration, isSum bool) Option {
	return func(s *settings) {
		s.budget = budget
		s.budgetIsSum = isSum
	}
}

// WithMemory limits the bytes that the solver's work and cache use together.
// The default, or 0, is three quarters of what the process may use.
func WithMemory(bytes int64) Option { return func(s *settings) { s.Memory = bytes } }

// WithThreads limits the threads that the solver's builds and proofs use together. The default, or 0, is all.
func WithThreads(threads int) Option { return func(s *settings) { s.Threads = threads } }

// WithWarnings names a function to be told of trouble that the solver gets past, such as a damaged table.
// It is never called by two threads at once, and must not call the solver.
func WithWarnings(warn func(message string)) Option {
	return func(s *settings) {
		s.Warn = nil
		if warn != nil {
			s.Warn = func(w table.Warning) { warn(phrase.Warning(w)) }
		}
	}
}

// Progress is the state of one build, which may make many tables.
type Progress struct {
	Target   string        // the table that was asked for
	Table    string        // one that is being built
	Done     float64       // from 0 to 1
	Left     time.Duration // an estimate
	Ended    bool          // set in a build's last report, whether it succeeded or not
	Took     time.Duration // set once for each table that this process builds, when it is stored
	Exports  bool          // set if the table is being exported, and not built
	Verifies bool          // set if its every value is being checked, by [Tables.Verify]
}

// WithProgress names a function to be told about ten times a second how a build is going.
// It is never called by two threads at once, and must not call the solver.
func WithProgress(tell func(Progress)) Option {
	return func(s *settings) { s.onBuild = func(p supply.Progress) { tell(Progress(p)) } }
}

func settingsOf(options []Option) (settings, error) {
	set := settings{Config: supply.Config{Borrow: true}, budget: DefaultBudget}
	for _, option := range options {
		option(&set)
	}
	if set.budget < 0 || set.Memory < 0 || set.Threads < 0 {
		return set, errors.New("the budget, the memory and the threads cannot be negative")
	}
	return set, supply.CheckFolders(set.Syzygy)
}

// Open returns a solver, unless a folder of WithSyzygy is not there. It reads and writes nothing until a question needs a table.
func Open(options ...Option) (*Solver, error) {
	set, err := settingsOf(options)
	if err != nil {
		return nil, err
	}
	s := &Solver{solver: solve.New(set.Config), onBuild: set.onBuild}
	s.budget = func() *supply.Budget { return supply.NewBudget(set.budget) }
	if set.budgetIsSum {
		s.budget = sync.OnceValue(s.budget)
	}
	return s, nil
}

// Close releases the solver's files and slices. No question may be under way.
func (s *Solver) Close() error { return s.solver.Close() }

// Solve finds who wins a position with perfect play. It builds the tables that
// it needs if the budget allows. Failing that it tries a short exact search, and then
// a proof, which takes up to the budget but ends before ctx's deadline. What is left is unknown, which is no error.
//
// It fails if the position is not valid, if ctx ends, or if a file cannot be read or written.
func (s *Solver) Solve(ctx context.Context, p Position, q Query) (Analysis, error) {
	request, err := s.request(q)
	if err != nil {
		return Analysis{}, err
	}
	a, err := explain.Solve(ctx, s.solver, p.inner(), request)
	if err != nil {
		return Analysis{}, err
	}
	return analysisOf(a, q), nil
}

// Missing returns the first table that a question needs and that is not stored, or nil. It builds nothing.
// Where Syzygy's files have the result and a distance, it misses only a table that is quick to build.
func (s *Solver) Missing(ctx context.Context, p Position, q Query) (*Missing, error) {
	if err := q.Validate(p); err != nil {
		return nil, err
	}
	missing, err := s.solver.Missing(ctx, p.inner(), q.Fifty)
	return (*Missing)(missing), err
}

// Prepare builds the tables that a question needs, whatever the budget.
// If it is cancelled, the tables that it finished are kept.
func (s *Solver) Prepare(ctx context.Context, p Position, q Query) error {
	if err := q.Validate(p); err != nil {
		return err
	}
	return s.solver.Prepare(ctx, p.inner(), q.Fifty, s.onBuild)
}
