package report

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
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
	// Variations is all of the record's moves, if there are more than the main line. IsChecked is set if those were judged too.
	Variations []Branch `json:"variations,omitempty"`
	IsChecked  bool     `json:"isChecked"`
	// Verdict is that of a study.
	Verdict *SheetVerdict `json:"verdict,omitempty"`
	// Standings has a sign for the start, and one for the position after each move.
	Standings     string    `json:"standings"`
	Judged        int       `json:"judged"`
	Findings      []Finding `json:"findings"`
	OnlyMoves     []int     `json:"onlyMoves"`
	Contradiction string    `json:"contradiction"`
	PGN           string    `json:"pgn"`
	Exercises     string    `json:"exercises"`
}

// SheetVerdict is what a Sheet says of a study.
type SheetVerdict struct {
	Kind review.Verdict `json:"kind"`
	Task string         `json:"task"`
	Text string         `json:"text"`
}

// standingSigns is for White's results that are not ruled out. A capital is a side that wins, and a small letter one that cannot lose.
var standingSigns = map[outcome.Range]byte{
	{Worst: outcome.Win, Best: outcome.Win}: 'W', {Worst: outcome.Draw, Best: outcome.Win}: 'w',
	{Worst: outcome.Loss, Best: outcome.Loss}: 'B', {Worst: outcome.Loss, Best: outcome.Draw}: 'b',
	{Worst: outcome.Draw, Best: outcome.Draw}: '=', outcome.Anything(): '?',
}

// signOf takes the results of a side.
func signOf(side game.Side, possible outcome.Range) string {
	if side == game.Black {
		possible = possible.Opposite()
	}
	return string(standingSigns[possible])
}

func (r Game) blankSheet() Sheet {
	return Sheet{
		Title: r.title(), Score: string(r.Record.Score()), Warnings: each(r.Record.Warnings, phrase.Sentence),
		Moves: NewSteps(nil, 0, nil), Findings: []Finding{}, OnlyMoves: []int{},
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
	var signs strings.Builder
	for plies, standing := range r.Standings {
		signs.WriteString(signOf(r.Mover(plies+1), standing.Possible))
	}
	sheet.Standings = signs.String()
	for _, p := range r.Plies {
		if p.IsOnlyMove() && !p.IsMistake() {
			sheet.OnlyMoves = append(sheet.OnlyMoves, p.Number)
		}
	}
	sheet.Variations = r.variations()
	sheet.Findings = append(sheet.Findings, r.findings(sheet.Moves.Codes)...)
	sheet.IsChecked = r.Study != nil
	if r.Study.HasStipulation() {
		sheet.Verdict = &SheetVerdict{r.Study.Verdict, r.stipulated() + ".", r.verdictSentence()}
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
