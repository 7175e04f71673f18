package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// spillWords is the size of a set past which a kernel's depths, and the exits that wait for their pass, go to the disk.
const spillWords = 1 << 22

// solver is a kernel whose exits lead into tables. It must be released.
type solver struct {
	kernel  *kernel.Kernel
	readers []*reader
	spills  bool
	folder  string // of its spools
	planes  *kernel.Planes
	journal *kernel.Journal
}

// setWords returns about the size of a set of some pieces.
func setWords(shape *kernel.Shape, pieces []chess.Piece) int {
	return newNumbering(pieces, shape.Spots).count * shape.Words
}

// newSolver returns a solver for some positions of a table.
func (r reading) newSolver(t *Table, shape *kernel.Shape, pieces []chess.Piece) *solver {
	return r.newSolverWith(t, kernel.Config{Shape: shape, Pieces: pieces}, onlyTables)
}

func onlyTables(tables *reader) kernel.Exits { return tables }

// newSolverWith is newSolver for other settings, or for exits that do not all lead into tables.
func (r reading) newSolverWith(t *Table, config kernel.Config, exits func(*reader) kernel.Exits) *solver {
	const frugalShare = 4
	words := setWords(config.Shape, config.Pieces)
	s := &solver{spills: t.file != nil && (words > t.spillWords || r.isFrugal && words > t.spillWords/frugalShare)}
	config.Metric = r.metric
	config.Threads = r.threads
	config.NewExits = func() kernel.Exits {
		s.readers = append(s.readers, newReader(config.Shape, r))
		return exits(s.readers[len(s.readers)-1])
	}
	// What is small goes to the system's folder for temporary files, as the table's may be read-only.
	if s.spills && words > t.spillWords {
		s.folder = t.file.Folder()
	}
	if s.spills {
		config.IsLarge = true
		config.Spool = spool.Temporary(s.folder)
	}
	s.kernel = kernel.New(config)
	return s
}

// depths returns the place for the kernel's results, which is the same each time.
func (s *solver) depths() kernel.Depths {
	switch {
	case s.spills && s.journal == nil:
		s.journal = s.kernel.NewJournal(spool.Temporary(s.folder))
	case !s.spills && s.planes == nil:
		s.planes = s.kernel.NewPlanes()
	}
	if s.spills {
		return s.journal
	}
	return s.planes
}

func (s *solver) release() {
	s.kernel.Release()
	if s.journal != nil {
		s.journal.Close()
	}
}
