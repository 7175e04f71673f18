package review

import (
	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Study is what is proved of a record with all its variations. docs/studies.md defines its terms.
type Study struct {
	// Root is that of the record's tree.
	Root        *game.Node
	Stipulation Stipulation
	// IsDisputed is set if a Stipulation tag gives another result than the one that counts.
	IsDisputed bool
	Verdict    Verdict
	// IsCutShort is set if the main line has an illegal move or a null move, so that it is no whole solution.
	IsCutShort bool
	// Possible is the start's results that are not ruled out, for the side to move.
	Possible outcome.Range
	// IsMet is set if those are proved to meet the stipulation.
	IsMet bool
	// Key leads to the first move of the side that solves. Where the main line has none, that is the best move that is proved to work, or the path is empty.
	Key Path
	// Rivals is the other first moves that do what is stipulated: the cooks, the best first, and then the rest.
	Rivals []Rival
	// Faults is in the order of the text. Bust is the first of them at which the main line fails, or nil.
	Faults []Fault
	Bust   *Fault
	Gaps   []Gap
	// Unlisted counts the faults and the gaps that are past the limit.
	Unlisted int
	// Moves counts those of the tree, and Checked those of which it is proved whether they do what the author says.
	Moves, Checked int
}

// Verdict is that of a study's position and main line. See verdict.StudyVerdict.
type Verdict string

// The verdicts.
const (
	Sound      Verdict = "sound"
	Cooked     Verdict = "cooked"
	NoSolution Verdict = "no_solution"
	Undecided  Verdict = "unknown"
)

// IsFlawed reports whether anything is proved to be wrong. The study may be nil.
func (s *Study) IsFlawed() bool {
	return s != nil && (len(s.Faults) > 0 || s.Verdict == Cooked || s.Verdict == NoSolution)
}

// HasStipulation reports whether the record is a study, and not just analysis. The study may be nil.
func (s *Study) HasStipulation() bool { return s != nil && s.Stipulation.isSet() }

// Path is the moves from the start to a position of the tree.
type Path struct {
	Nodes []*game.Node
	// MainPlies counts those that are the main line's.
	MainPlies int
}

// IsMain reports whether the path keeps to the main line.
func (p Path) IsMain() bool { return p.MainPlies == len(p.Nodes) }

// Rival is a first move that works, and is not the key. Only the first few have a Point.
type Rival struct {
	Dual
	explain.Point
}

// Fault is something in the analysis that is proved to be wrong.
type Fault struct {
	Kind FaultKind
	Path Path
	// Position is the one that the path leads to, and Possible its results that are not ruled out, for the side to move.
	Position game.Position
	Possible outcome.Range
	// Point is about that position.
	explain.Point

	// Before is for a bad move or a false try: the mover's results that were not ruled out.
	Before outcome.Range
	// Instead has the moves that are known to do better than a bad one.
	Instead []solve.MoveWorth
	// IsDetour is for a false try.
	IsDetour bool
	// Claimed is White's result by a wrong sign.
	Claimed outcome.Result
	// Written is an illegal move, and Cause says what is wrong with it.
	Written string
	Cause   error
}

// IsAboutMove reports whether the fault is that of its path's last move, and not of the position after it.
func (f Fault) IsAboutMove() bool { return f.Kind == BadMove || f.Kind == FalseTry }

// FaultKind says what is wrong.
type FaultKind string

// The kinds.
const (
	BadMove       FaultKind = "bad_move"
	FalseTry      FaultKind = "false_try"
	WrongSign     FaultKind = "wrong_sign"
	Illegal       FaultKind = "illegal"
	MissedDefence FaultKind = "missed_defence"
	FailedLine    FaultKind = "failed_line"
)

// Gap is a position at which the proof of the analysis stops. The moves that lead to it wait for it.
type Gap struct {
	Kind     GapKind
	Path     Path
	Position game.Position
	// Claim is the results that the author gives the side to move. It is any result where the author does not say.
	Claim outcome.Range
	// Open is the moves of which something is not proved, if only those stand in the way.
	Open []game.BoundMove
	// Missing, which may be nil, is a table that would settle it. Limit is what has kept a proof from that.
	Missing *solve.Missing
	Limit   game.Limit
}

// GapKind says what is not proved.
type GapKind uint8

// The kinds.
const (
	// OpenClaim is for the author's claim. Its open moves are some that the analysis leaves out.
	OpenClaim GapKind = iota
	// OpenRivals is for first moves that may work.
	OpenRivals
	// OpenDetours is for first moves that win, and may be detours.
	OpenDetours
)
