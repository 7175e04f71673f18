package chesstable

import (
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// spillWords is the size of a set past which a kernel's depths, and the exits that wait for their pass, go to the disk.
const spillWords = 1 << 22

// frugalShare is how many times sooner a frugal derivation spills.
const frugalShare = 4

// solver is a kernel whose exits lead into tables, with a place for its depths. It must be released.
type solver struct {
	kernel.Depths
	kernel  *kernel.Kernel
	readers []*reader
	spills  bool
	planes  *kernel.Planes  // the Depths, unless it spills
	journal *kernel.Journal // the Depths, if it does
}

func onlyTables(tables *reader) kernel.Exits { return tables }

// newSolver returns a solver for some positions of a table. Each thread's exits are made from a reader of its own.
func (r reading) newSolver(t *Table, config kernel.Config, exits func(*reader) kernel.Exits) *solver {
	words := newNumbering(config.Pieces, config.Shape.Spots).count * config.Shape.Words
	s := &solver{spills: t.file != nil && (words > t.spillWords || r.isFrugal && words > t.spillWords/frugalShare)}
	config.Metric = r.metric
	config.Threads = r.threads
	config.NewExits = func() kernel.Exits {
		s.readers = append(s.readers, newReader(config.Shape, r))
		return exits(s.readers[len(s.readers)-1])
	}
	if !s.spills {
		s.kernel = kernel.New(config)
		s.planes = s.kernel.NewPlanes()
		s.Depths = s.planes
		return s
	}
	// What is small goes to the system's folder for temporary files, as the table's may be read-only.
	folder := ""
	if words > t.spillWords {
		folder = t.file.Folder()
	}
	config.IsLarge = true
	config.Spool = spool.Temporary(folder)
	s.kernel = kernel.New(config)
	s.journal = s.kernel.NewJournal(spool.Temporary(folder))
	s.Depths = s.journal
	return s
}

func (s *solver) release() {
	s.kernel.Release()
	if s.journal != nil {
		s.journal.Close()
	}
}
