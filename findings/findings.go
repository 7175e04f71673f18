// Package findings writes what a review has found in a game, as `verdict review` does:
// as text, as JSON, as the game's own PGN with annotations, and as exercises.
package findings

import "github.com/verdict-solver/verdict"

// Options says whose findings are wanted, and where the game is from. The zero Options takes both sides.
type Options struct {
	// Player keeps only the moves of a side whose name has all of these words, in any order and case.
	Player string
	// File is named beside the game's number.
	File string
}

// Game is a record with what its review has found. Make one with [Of].
// Its methods are those of [verdict.Findings]: Any, String, MarshalJSON, WritePGN and WriteExercises.
type Game struct{ verdict.Findings }

// Of joins a record from [verdict.ReadRecords] or [verdict.NewRecord] to the review of its History.
func Of(record verdict.Record, review verdict.Review, options Options) (*Game, error) {
	found, err := record.Findings(review, options.Player, options.File)
	if err != nil {
		return nil, err
	}
	return &Game{found}, nil
}
