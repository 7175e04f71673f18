package verdict

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
)

// Record is a game of a PGN file, or a Morris record. It keeps its tags, comments and variations.
type Record struct {
	// Number counts a file's games from 1, and Line is where this one starts. Both are 0 after a failure to read.
	Number, Line int
	// History is the main line. Beside an error it is the moves before the fault, or nil.
	History *History
	// Warnings names what was mended, passed over or guessed.
	Warnings []string

	read *input.Record
}

// NewRecord returns the record of a game so far, with some tags such as "White" and "Result", so that package findings can write it.
// It fails for a name that PGN does not allow.
func NewRecord(h *History, tags map[string]string) (Record, error) {
	if h.inner() == nil {
		return Record{}, errors.New("the History has no start: make it with NewHistory")
	}
	composed, err := input.Compose(h.history, tags)
	return recordOf(composed), err
}

// Tag returns the value of a tag such as "White", whatever the case of its name, or "".
func (r Record) Tag(name string) string {
	if r.read == nil {
		return ""
	}
	return r.read.Tag(name)
}

// Tags yields the name and the value of each tag, in the record's order.
func (r Record) Tags() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for i := 0; r.read != nil && i < len(r.read.Tags) && yield(r.read.Tags[i].Name, r.read.Tags[i].Value); {
			i++
		}
	}
}

// Tree reads the moves with all their variations, marks and comments. It also returns the comments that stand before the first move.
//
// A move that cannot be played becomes a comment, with the rest of its line. The error then names each such move
// and its line in the text, and the tree has all else. It is empty if the record has no History.
func (r Record) Tree() (tree Tree, intro []string, err error) {
	if r.read == nil || r.History == nil {
		return nil, nil, errNoGame
	}
	read := r.read.Tree()
	faults := each(read.Unplayable, func(u input.Unplayable) error { return u.Cause })
	return treeOf(read.Root.Replies), slices.Concat(r.read.Preamble, read.Root.Comments), errors.Join(faults...)
}

var errNoGame = errors.New("the record holds no game that was read, or made by NewRecord")

// asRead returns the record as the review takes it.
func (r Record) asRead() (input.Record, error) {
	switch {
	case r.read == nil || r.History == nil:
		return input.Record{}, errNoGame
	case r.History.Plies() != r.read.Plies:
		return input.Record{}, errors.New("the record's History has changed: make another with NewRecord")
	}
	record := *r.read
	record.Number, record.Warnings = r.Number, r.Warnings
	return record, nil
}

// ReadRecords yields each game of a PGN file or of some Morris records, one at a time. A bad one comes with
// an error that names its line, and the rest go on. The text is UTF-8 or Latin-1, or what a byte order mark says.
func ReadRecords(source io.Reader, options ReadOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		settled, err := options.inner()
		if err != nil {
			yield(Record{}, err)
			return
		}
		for read, err := range input.Records(source, settled) {
			isRemark := err == nil && read.Played == nil
			if !isRemark && !yield(recordOf(read), err) {
				return
			}
		}
	}
}

func recordOf(read input.Record) Record {
	if read.Game == nil {
		return Record{}
	}
	r := Record{read: &read, Number: read.Number, Line: read.Line, Warnings: read.Warnings}
	if read.Played != nil {
		r.History = &History{read.Played}
	}
	return r
}

// Findings is a record with what its review has found. Package findings makes one, and has the examples.
type Findings struct {
	// Contradiction is nil unless the board is proved to contradict the record's result.
	Contradiction *Contradiction
	// Verdict is empty unless [Solver.ReviewVariations] has checked a study.
	Verdict StudyVerdict

	report report.Game
}

// StudyVerdict is that of a study's position and main line. docs/studies.md defines each.
type StudyVerdict string

// The verdicts.
const (
	Sound      StudyVerdict = "sound"
	Cooked     StudyVerdict = "cooked"
	NoSolution StudyVerdict = "no_solution"
	Undecided  StudyVerdict = "unknown"
)

// Contradiction is a recorded result that gives a side less than the last position is proved to be worth to it.
type Contradiction struct {
	// Recorded is such as "1-0".
	Recorded string
	Kind     ContradictionKind
	Side     Side
	// HalfPoints is what the side gave away. It is 0 where the record is at fault.
	HalfPoints int
}

// ContradictionKind says how a result is contradicted.
type ContradictionKind string

// The kinds.
const (
	DrawWhenWon     ContradictionKind = "draw_when_won"
	LossWhenNotLost ContradictionKind = "loss_when_not_lost"
	// WrongScore is for a game to which the laws give another result, such as one that ends in stalemate and is scored 1-0.
	WrongScore ContradictionKind = "wrong_score"
)

// Findings joins the record to the review of its History. Call it through findings.Of. The player and the file may be empty, and are as in findings.Options.
func (r Record) Findings(reviewed Review, player, file string) (Findings, error) {
	record, err := r.asRead()
	if err != nil {
		return Findings{}, err
	}
	if len(reviewed.Standings) != r.History.Plies()+1 || reviewed.Final == nil || reviewed.Final.String() != r.History.Position().String() {
		return Findings{}, errors.New("the review is of another game")
	}
	var who review.Player
	if player != "" {
		if err := who.UnmarshalText([]byte(player)); err != nil {
			return Findings{}, err
		}
	}
	return findingsOf(review.NewFindings(record, reviewed.inner(), who, file)), nil
}

func findingsOf(found *review.Findings) Findings {
	f := Findings{report: report.Game{Findings: found}}
	if c := found.Contradiction; c != nil {
		f.Contradiction = &Contradiction{string(c.Recorded), ContradictionKind(c.Kind), Side(c.Side), c.HalfPoints}
	}
	if found.Study.HasStipulation() {
		f.Verdict = StudyVerdict(found.Study.Verdict)
	}
	return f
}

// Any reports whether there is a mistake, a dual, a fault in the analysis, or a result that the board contradicts.
func (f Findings) Any() bool { return f.report.Any() }

// String returns the findings for people, in some lines.
func (f Findings) String() string {
	var text strings.Builder
	f.report.Write(&text, draw.Plain)
	return text.String()
}

// MarshalJSON writes what `verdict review --json` does. The zero Findings is null.
func (f Findings) MarshalJSON() ([]byte, error) {
	if f == (Findings{}) {
		return json.Marshal(nil)
	}
	// Whether a tag's & is escaped is left to the caller's encoder.
	var written bytes.Buffer
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(f.report.JSON())
	return bytes.TrimSpace(written.Bytes()), err
}

// WritePGN writes the game in standard syntax with all that it held, and the findings as comments and variations.
func (f Findings) WritePGN(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	f.report.WritePGN(buffered)
	return buffered.Flush()
}

// WriteExercises writes a game of PGN for each mistake that has a known answer, as a Lichess study takes them, and returns how many.
func (f Findings) WriteExercises(w io.Writer) (count int, err error) {
	buffered := bufio.NewWriter(w)
	count = f.report.WriteExercises(buffered)
	return count, buffered.Flush()
}
