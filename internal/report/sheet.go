package report

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Steps is moves in a row, for the page: as programs write them, and as players do, with a number where one is due.
type Steps struct {
	Codes []string `json:"codes"`
	Names []string `json:"names"`
}

// NewSteps takes moves that are played one after another from a position, after some plies of a game.
func NewSteps(start game.Position, plies int, moves []game.BoundMove) Steps {
	return Steps{names(moves), game.Numbered(start, plies+1, notations(moves))}
}

// Sheet is all that the page shows of a reviewed game.
type Sheet struct {
	Title string `json:"title"`
	Score string `json:"score"`
	// Fault says why the game cannot be reviewed. Of the fields below it, only PGN is then set.
	Fault    string   `json:"fault"`
	Warnings []string `json:"warnings"`
	Start    string   `json:"start"`
	Moves    Steps    `json:"moves"`
	// Standings has a sign for the start, and one for the position after each move.
	Standings     string    `json:"standings"`
	Judged        int       `json:"judged"`
	Mistakes      []Mistake `json:"mistakes"`
	Suspects      []Suspect `json:"suspects,omitempty"`
	OnlyMoves     []int     `json:"onlyMoves"`
	Contradiction string    `json:"contradiction"`
	PGN           string    `json:"pgn"`
	Exercises     string    `json:"exercises"`
}

// Mistake is a move of a Sheet that changed the result.
type Mistake struct {
	Ply  int    `json:"ply"`
	What string `json:"what"`
	// Held is the moves that would have held, each in place of the mistake. Open counts those that may.
	Held       Steps `json:"held"`
	Open       int   `json:"open"`
	Refutation Steps `json:"refutation"`
	// IsCursed is set if it is a mistake only under the 50-move rule.
	IsCursed bool `json:"isCursed"`
}

// Suspect is a move of a Sheet that an engine doubts, without proof.
type Suspect struct {
	Ply  int    `json:"ply"`
	What string `json:"what"`
}

// standingSigns is for White's results that are not ruled out. A capital is a side that wins, and a small letter one that cannot lose.
var standingSigns = map[outcome.Range]byte{
	{Worst: outcome.Win, Best: outcome.Win}: 'W', {Worst: outcome.Draw, Best: outcome.Win}: 'w',
	{Worst: outcome.Loss, Best: outcome.Loss}: 'B', {Worst: outcome.Loss, Best: outcome.Draw}: 'b',
	{Worst: outcome.Draw, Best: outcome.Draw}: '=', outcome.Anything(): '?',
}

func (r Game) blankSheet() Sheet {
	return Sheet{
		Title: r.title(), Score: string(r.Record.Score()), Warnings: each(r.Record.Warnings, phrase.Sentence),
		Moves: NewSteps(nil, 0, nil), Mistakes: []Mistake{}, OnlyMoves: []int{},
	}
}

// FaultySheet keeps the place of a game that cannot be reviewed, and its text.
func FaultySheet(record input.Record, file string, fault error) Sheet {
	sheet := Game{&review.Findings{Record: record, File: file}}.blankSheet()
	sheet.Fault = phrase.Sentence(text.Printable(fault.Error()))
	var written strings.Builder
	record.WriteAsRead(&written)
	sheet.PGN = written.String()
	return sheet
}

// Sheet returns the game with what is found so far.
func (r Game) Sheet() Sheet {
	sheet := r.blankSheet()
	sheet.Start = r.Record.Start.String()
	sheet.Moves = NewSteps(r.Record.Start, 0, r.Record.Played.Moves())
	sheet.Judged = r.Judged
	if end := r.lawfulEnd(); end != "" {
		sheet.Warnings = append(sheet.Warnings, end)
	}
	signs := make([]byte, len(r.Standings))
	for plies, standing := range r.Standings {
		if r.Mover(plies+1) == game.Black {
			standing.Possible = standing.Possible.Opposite()
		}
		signs[plies] = standingSigns[standing.Possible]
	}
	sheet.Standings = string(signs)
	for _, p := range r.Plies {
		if p.IsMistake() {
			sheet.Mistakes = append(sheet.Mistakes, r.mistakeAt(p))
		} else if p.IsOnlyMove() {
			sheet.OnlyMoves = append(sheet.OnlyMoves, p.Number)
		}
	}
	for _, s := range r.Suspects {
		sheet.Suspects = append(sheet.Suspects, Suspect{s.Number, r.suspectSentence(s)})
	}
	if r.Contradiction != nil {
		sheet.Contradiction = r.tell(r.Contradiction)
	}
	var annotated, exercises strings.Builder
	r.WritePGN(&annotated)
	r.WriteExercises(&exercises)
	sheet.PGN = annotated.String()
	sheet.Exercises = exercises.String()
	return sheet
}

func (r Game) mistakeAt(p review.Ply) Mistake {
	return Mistake{
		Ply: p.Number, What: r.mistakeSentence(p), Open: p.Unproved, IsCursed: p.IsCursed,
		Held:       Steps{each(p.Best, func(m solve.MoveWorth) string { return m.Move.String() }), each(p.Best, r.withDistance)},
		Refutation: NewSteps(r.Record.Start, p.Number, p.Refutation.Moves()),
	}
}
