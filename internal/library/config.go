// Package library is the settings of a solver as the public Option type sees them.
// The first release showed these two types through Option, so their names and
// this package's path are a part of the Go API. Put no new setting here.
package library

import "time"

// Config is where a solver keeps its tables, what it may use, and whom it tells. A zero field takes its default.
type Config struct {
	Folder  string
	Memory  int64
	Threads int
	// Borrow lets builds go to a temporary folder if Folder cannot be written.
	Borrow   bool
	Progress func(Progress)
	Warn     func(string)
}

// Progress is the state of one build.
type Progress struct {
	Target, Table string
	Done          float64
	Left, Took    time.Duration
	Ended         bool
}
