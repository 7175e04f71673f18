package input

import (
	"errors"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/internal/exhibit"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/judge"
)

// JudgeBoards returns the boards of a text that is the input of a judge problem, and none for any other text.
// It fails for one that is a judge's input with a fault.
func JudgeBoards(input string) ([]exhibit.Board, error) {
	input = withBoardCount(withoutHeadings(input))
	var tooLarge []exhibit.Board
	var furthest exhibit.Reading
	for _, problem := range judge.Problems() {
		r := exhibit.Read(problem, input)
		switch {
		case r.Fault == nil && len(r.Boards) > 0 && !r.IsTooLarge:
			return r.Boards, nil
		case r.Fault == nil && len(r.Boards) > 0:
			tooLarge = r.Boards
		case progressOf(r) > progressOf(furthest):
			furthest = r
		}
	}
	// Boards that follow a count are a judge's. A fault in the first is too, unless the text has positions of another kind.
	if tooLarge != nil || len(furthest.Boards) == 0 && (progressOf(furthest) == 0 || startsWithPosition(input)) {
		return tooLarge, nil
	}
	return nil, furthest.Fault
}

// progressOf ranks failed readings: by their boards, and then by the line of the fault.
func progressOf(r exhibit.Reading) int {
	const perBoard = 1 << 24
	fault, ok := errors.AsType[*text.Error](r.Fault)
	if !ok || !r.HasCount {
		return 0
	}
	return perBoard*len(r.Boards) + fault.Line
}

var (
	inputHeading = text.RarePattern(`(?i)^\x{feff}?\s*(sample |example )?input( #?\d+)?:?[ \t\r]*\n`)
	// outputStart is a heading, or a judge's answer.
	outputStart = text.RarePattern(`(?im)^[ \t]*((sample |example )?output( #?\d+)?:?|(no )?double mill|(white|black) wins|case #1: (not )?check)[ \t\r]*$`)
	// cstateStart is the size of a CSTATE board and the number of its men, and then a man.
	cstateStart = text.RarePattern(`^\s*\d+ +\d+\s*\n\s*\d+ +\d+ +[A-Za-z]\s`)
)

// withoutHeadings leaves the input of a sample that was copied from a statement, on the lines that it had.
func withoutHeadings(sample string) string {
	heading := inputHeading().FindString(sample)
	sample = strings.Repeat("\n", strings.Count(heading, "\n")) + sample[len(heading):]
	if at := outputStart().FindStringIndex(sample); at != nil {
		return sample[:at[0]]
	}
	return sample
}

// withBoardCount puts their count before boards of KNGCHECK, or one of CSTATE's lists, that were copied without it.
func withBoardCount(input string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(input), "\n")
	const squares = diagram.GridSide * diagram.GridSide
	if isGridRow(first) {
		if tokens := len(strings.Fields(input)); tokens%squares == 0 {
			return fmt.Sprint(tokens/squares, " ", input)
		}
	}
	if cstateStart().MatchString(input) {
		return "1 " + input
	}
	return input
}

func startsWithPosition(input string) bool {
	for _, err := range Positions(strings.NewReader(input), Options{}) {
		return err == nil
	}
	return false
}

// judgeStart is a count or a board's size. PlayOK's moves are numbers too, but follow a move number.
var judgeStart = text.RarePattern(`^\s*(1[ \t\r]*(\n|$)|([2-9]|\d\d+)(\s|$))`)

// HoldsGames reports whether a text, which may be only the start of a file, is records of games and not positions.
func HoldsGames(input string) bool {
	const mostRead = 20
	if boards, err := JudgeBoards(input); len(boards) > 0 || err != nil {
		return false
	}
	for r := range Records(strings.NewReader(input), Options{}) { //nolint:errcheck // a bad game is a game too
		if r.Game == nil || r.Number > mostRead {
			return false
		}
		hasMoves := r.Played != nil && r.Played.Plies() > 0
		if len(r.Tags) == 0 && !r.IsRemark() {
			return hasMoves && !startsWithPosition(input) && !judgeStart().MatchString(withoutHeadings(input))
		}
		if len(r.Tags) > 0 && (hasMoves || r.Tag("FEN") == "") {
			return true
		}
	}
	return false
}
