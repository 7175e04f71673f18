// Package findings writes what a review has found in a game, as `verdict review` does:
// as text, as JSON, as the game's own PGN with annotations, and as exercises.
package findings

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/report"
)

// Options says whose findings are wanted, and where the game is from. The zero Options takes both sides.
type Options struct {
	// Player keeps only the moves of a side whose name has all of these words, in any order and case.
	Player string
	// File is named beside the game's number.
	File string
}

// Game is a record with what its review has found. Make one with [Of].
type Game struct{ gameHandle }

type gameHandle = report.Handle

// Of joins a record from [verdict.ReadRecords] or [verdict.NewRecord] to the review of its History.
func Of(record verdict.Record, review verdict.Review, options Options) (*Game, error) {
	if input.Of(record) == nil || record.History == nil {
		return nil, errors.New("the record holds no game that was read, or made by NewRecord")
	}
	if record.History.Plies() != input.Of(record).Plies {
		return nil, errors.New("the record's History has changed: make another with NewRecord")
	}
	if len(review.Standings) != record.History.Plies()+1 || review.Final == nil || review.Final.String() != record.History.Position().String() {
		return nil, errors.New("the review is of another game")
	}
	var player report.Player
	if options.Player != "" {
		if err := player.UnmarshalText([]byte(options.Player)); err != nil {
			return nil, err
		}
	}
	reviewed := report.NewReviewed(record, review, player)
	reviewed.File = options.File
	return &Game{report.Hold(reviewed)}, nil
}

// Any reports whether there is a mistake, a dual, or a result that the board contradicts.
func (g Game) Any() bool { return report.Of(g).HasFindings() }

// String returns the findings for people, in some lines.
func (g Game) String() string {
	var text strings.Builder
	report.Of(g).Write(&text, draw.Plain)
	return text.String()
}

// MarshalJSON writes what `verdict review --json` does. The zero Game is null.
func (g Game) MarshalJSON() ([]byte, error) {
	if g == (Game{}) {
		return json.Marshal(nil)
	}
	// Whether a tag's & is escaped is left to the caller's encoder.
	var written bytes.Buffer
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(report.Of(g).JSON())
	return bytes.TrimSpace(written.Bytes()), err
}

// WritePGN writes the game in standard syntax with all that it held, and the findings as comments and variations.
func (g Game) WritePGN(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	report.Of(g).WritePGN(buffered)
	return buffered.Flush()
}

// WriteExercises writes a game of PGN for each mistake that has a known answer, as a Lichess study takes them, and returns how many.
func (g Game) WriteExercises(w io.Writer) (count int, err error) {
	buffered := bufio.NewWriter(w)
	count = report.Of(g).WriteExercises(buffered)
	return count, buffered.Flush()
}
