// Package table is the plain data in which the tables of every game describe
// themselves: what they are, what they cost, what they hold, and how they fail.
package table

import "time"

// ID says which table this is. The same men under other rules are another table.
// It is stored in the table's file.
type ID struct {
	Game   string `json:"game"`
	Rules  string `json:"rules"`
	Board  string `json:"board"`
	Name   string `json:"name"`
	Metric string `json:"metric"`
}

// Request is how people ask for a table.
type Request struct {
	Name  string // such as "KQvKR" or "morris:6v4"
	Board string // such as "10x8"; empty for the game's usual one
	Fifty bool   // the table for the 50-move rule
	// WholeGame is the game's name for the table of its start, which needs all the others, and else empty.
	WholeGame string
}

// Cost is the estimated price of building a table.
type Cost struct {
	CPU    time.Duration // on one thread
	Memory int64         // at the peak, without the block cache
	// Cached is the memory that builds which read the table fill in the cache. IsSelfRead is set if its own build is one of those.
	Cached     int64
	IsSelfRead bool
	Disk       int64
	// Scratch is the disk that it takes besides, until it is done.
	Scratch int64
	// Resumes is set if a build that is stopped can go on from where it was.
	Resumes bool
}

// String returns such text as "KQvKR on 10x8 (50-move rule)".
func (r Request) String() string {
	name := r.Name
	if r.Board != "" {
		name += " on " + r.Board
	}
	if r.Fifty {
		name += " (50-move rule)"
	}
	return name
}
