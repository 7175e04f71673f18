package verdict

import (
	"errors"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/library"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Solver answers questions about positions from a folder of tables, and builds
// those that are missing. It is safe for concurrent use, and several processes
// may share one folder.
type Solver struct {
	supplier    *supply.Supplier
	sources     map[*game.Game]game.Sources
	budget      func() *supply.Budget // of the next question
	tellOfProof func(ProofProgress)   // may be nil
}

// DefaultBudget is the longest estimated build that a solver starts unasked, and its longest proof, unless an option says otherwise.
const DefaultBudget = time.Minute

// Option is a setting of a [Solver] or of [Tables].
type Option func(*settings)

type settings struct {
	library.Config
	budget        time.Duration
	budgetIsSum   bool
	proofProgress func(ProofProgress)
}

func (s settings) forSupplier() supply.Config {
	config := supply.Config{Folder: s.Folder, Memory: s.Memory, Threads: s.Threads, Borrow: s.Borrow}
	if s.Progress != nil {
		config.Progress = func(p supply.Progress) { s.Progress(library.Progress(p)) }
	}
	if s.Warn != nil {
		config.Warn = func(w table.Warning) { s.Warn(phrase.Warning(w)) }
	}
	return config
}

// WithTables names the folder of tables. The default is $VERDICT_TABLES, or
// else "verdict" in the user's cache folder. If it cannot be written, new
// tables last until Close.
func WithTables(folder string) Option { return func(s *settings) { s.Folder = folder } }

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
func WithWarnings(warn func(message string)) Option { return func(s *settings) { s.Warn = warn } }

// Progress is the state of one build, which may make many tables.
type Progress struct {
	Target string        // the table that was asked for
	Table  string        // one that is being built
	Done   float64       // from 0 to 1
	Left   time.Duration // an estimate
	Ended  bool          // set in a build's last report, whether it succeeded or not
	Took   time.Duration // set once for each table that this process builds, when it is stored
}

// WithProgress names a function to be told about ten times a second how a build is going.
// It is never called by two threads at once, and must not call the solver.
func WithProgress(tell func(Progress)) Option {
	return func(s *settings) {
		s.Progress = func(p library.Progress) { tell(Progress{p.Target, p.Table, p.Done, p.Left, p.Ended, p.Took}) }
	}
}

// WithProofProgress names a function to be told about ten times a second how a proof is going.
// It is never called by two threads at once, and must not call the solver.
func WithProofProgress(tell func(ProofProgress)) Option {
	var telling sync.Mutex
	return func(s *settings) {
		s.proofProgress = func(p ProofProgress) {
			telling.Lock()
			defer telling.Unlock()
			tell(p)
		}
	}
}

func settingsOf(options []Option) (settings, error) {
	set := settings{Config: library.Config{Borrow: true}, budget: DefaultBudget}
	for _, option := range options {
		option(&set)
	}
	if set.budget < 0 || set.Memory < 0 || set.Threads < 0 {
		return set, errors.New("the budget, the memory and the threads cannot be negative")
	}
	return set, nil
}

// Open returns a solver. It reads and writes nothing until a question needs a table.
func Open(options ...Option) (*Solver, error) {
	set, err := settingsOf(options)
	if err != nil {
		return nil, err
	}
	s := &Solver{supplier: supply.New(set.forSupplier()), sources: map[*game.Game]game.Sources{}, tellOfProof: set.proofProgress}
	for _, g := range adapter.All() {
		s.sources[g] = g.Open(s.supplier.Shelf, s.supplier.Pool)
	}
	s.budget = func() *supply.Budget { return supply.NewBudget(set.budget) }
	if set.budgetIsSum {
		s.budget = sync.OnceValue(s.budget)
	}
	return s, nil
}

// Close releases the solver's files and slices. No question may be under way.
func (s *Solver) Close() error {
	for _, sources := range s.sources {
		if sources.Prover != nil {
			sources.Prover.Close()
		}
	}
	return s.supplier.Close()
}
