package table

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict/outcome"
)

// A file can be unusable in three ways. Only damage is repaired: the other two
// are sound files, which another release or other rules can use.

// DamageError reports a file that is cut, altered, or not the table that its name says.
type DamageError struct {
	ID    ID
	Path  string
	Cause string
	File  fs.FileInfo // as it was when it was opened
}

func (e *DamageError) Error() string { return fmt.Sprintf("%s is damaged: %s", e.Path, e.Cause) }

// NewerError reports a file in a format that a later release wrote.
type NewerError struct {
	Path            string
	Version, Newest uint32
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("%s has table format %d, and this Verdict reads up to %d", e.Path, e.Version, e.Newest)
}

// RulesError reports a file that was built under other rules.
type RulesError struct{ Path, Rules, Want string }

func (e *RulesError) Error() string {
	return fmt.Sprintf("%s was built under the rules %.80q, not %q", e.Path, e.Rules, e.Want)
}

// IsForeign reports whether an error is about a sound file that must be left alone.
func IsForeign(err error) bool {
	return errors.As(err, new(*NewerError)) || errors.As(err, new(*RulesError))
}

// SyzygyError reports a Syzygy file that is cut, altered or misnamed, or a file or a folder that cannot be read. Such files are the user's, and are never repaired.
type SyzygyError struct {
	Path  string
	Cause error
}

func (e *SyzygyError) Error() string { return fmt.Sprintf("%s cannot be used: %v", e.Path, e.Cause) }

func (e *SyzygyError) Unwrap() error { return e.Cause }

// AbsentError reports a table that has no file.
type AbsentError struct{ Table, Folder string }

func (e *AbsentError) Error() string { return fmt.Sprintf("%s is not stored in %s", e.Table, e.Folder) }

func (e *AbsentError) Unwrap() error { return fs.ErrNotExist }

// KeptError reports a damaged file that an export has left in place.
type KeptError struct{ Damage error }

func (e *KeptError) Error() string { return e.Damage.Error() }

// OldError reports a table of format 1 whose cursed wins are wanted with their distances.
type OldError struct{ Table Request }

func (e *OldError) Error() string {
	return "its table is of format 1, which has no distances for cursed wins"
}

// MismatchError reports a stored value that the position's moves contradict.
type MismatchError struct {
	Position     string
	Stored, Want outcome.Value
}

func (e *MismatchError) Error() string {
	return fmt.Sprintf("%s is stored as %s, but its moves give %s", e.Position, e.Stored, e.Want)
}

// FolderError reports a folder in which tables cannot be written.
type FolderError struct {
	Folder string
	Cause  error
}

func (e *FolderError) Error() string {
	return fmt.Sprintf("cannot write tables in %s (%v)", e.Folder, e.Cause)
}

func (e *FolderError) Unwrap() error { return e.Cause }

// Work can be refused in five ways, each before it starts.

// IsRefusal reports whether an error is one of those.
func IsRefusal(err error) bool {
	var refusal interface{ refuses() }
	return errors.As(err, &refusal)
}

func (*ReachError) refuses()  {}
func (*MemoryError) refuses() {}
func (*DiskError) refuses()   {}
func (*BudgetError) refuses() {}
func (*TaskError) refuses()   {}

// ReachError reports a table that no machine can build.
type ReachError struct {
	Table string
	Men   int
	// Tables reach MaxMen on boards of up to the first of MaxSquares, one man fewer up to the second, and two fewer on larger ones.
	MaxMen     int
	MaxSquares [2]int
}

func (e *ReachError) Error() string {
	return fmt.Sprintf("%s has %d men, and tables reach %d men on boards of up to %d squares, %d on up to %d, and %d on larger ones",
		e.Table, e.Men, e.MaxMen, e.MaxSquares[0], e.MaxMen-1, e.MaxSquares[1], e.MaxMen-2)
}

// MemoryError reports work that does not fit the memory.
type MemoryError struct {
	Work        string // such as "building KQvKR"
	Need, Limit int64
	IsBuild     bool
}

func (e *MemoryError) Error() string {
	return fmt.Sprintf("%s needs about %s of memory, and the limit is %s", e.Work, humanize.Bytes(uint64(e.Need)), humanize.Bytes(uint64(e.Limit)))
}

// DiskError reports a build that does not fit the disk.
type DiskError struct {
	Folder     string
	Need, Free int64
}

func (e *DiskError) Error() string {
	return fmt.Sprintf("the tables would not fit: they need about %s, and %s has %s free", humanize.Bytes(uint64(e.Need)), e.Folder, humanize.Bytes(uint64(e.Free)))
}

// BudgetError reports a build whose estimate is past the budget.
type BudgetError struct {
	Tables []string // all that it would make
	Time   time.Duration
	Disk   int64
	Spent  time.Duration // of the budget, on earlier builds
	// MoreThan is set if the tables were too many to count to the end. Only Time is then set too, and is too low.
	MoreThan int
}

func (e *BudgetError) Error() string {
	return fmt.Sprintf("a build of about %s is past the budget", e.Time.Round(time.Millisecond))
}

// TaskError reports work on stored tables whose estimate is past the budget.
type TaskError struct {
	Work        string
	Time, Spent time.Duration
}

func (e *TaskError) Error() string { return e.Work + " is past the budget" }

// Warning is trouble that a solver gets past. One of its fields is set.
type Warning struct {
	Dropped  *DamageError // the table is built again when needed
	Borrowed *FolderError // new tables go to a temporary folder
	Unusable *SyzygyError // the file or the folder is passed over
	Awaited  fmt.Stringer // a table that another process is building
}
