package input

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/problems"
)

// JudgeBoards returns the boards of a text that is the input of a judge problem, or some samples from its statement, and none for any other text.
// It fails for one that is a judge's input with a fault.
func JudgeBoards(input string) (all []problems.Explainer, err error) {
	strayLine := 0
	for _, s := range samplesIn(input) {
		boards, err := boardsOf(withBoardCount(s.text))
		if fault, ok := errors.AsType[*text.Error](err); ok {
			return nil, &text.Error{Line: s.line - 1 + fault.Line, Cause: fault.Cause}
		}
		if len(boards) == 0 && len(all) == 0 && strayLine > 0 {
			break // this is text of another kind, however much more there is
		}
		if len(boards) == 0 {
			strayLine = cmp.Or(strayLine, s.line)
		}
		all = append(all, boards...)
	}
	if len(all) > 0 && strayLine > 0 {
		return nil, text.Errorf(strayLine, "the sample that starts here is not the whole input of a judge problem")
	}
	return all, nil
}

// boardsOf reads one input, as the problem that it fits.
func boardsOf(input string) ([]problems.Explainer, error) {
	var tooLarge []problems.Explainer
	var furthest problems.Reading
	for _, problem := range problems.All() {
		r := problem.Read(input)
		switch {
		case r.Fault == nil && len(r.Boards) > 0 && !r.IsTooLarge:
			return r.Boards, nil
		case r.Fault == nil && len(r.Boards) > 0:
			tooLarge = r.Boards
		case progressOf(r) > progressOf(furthest):
			furthest = r
		}
	}
	// A count followed by a good board is a judge's input, so a later fault is reported.
	// So is a fault in the first board, unless the text starts with a position of another kind.
	if tooLarge != nil || len(furthest.Boards) == 0 && (progressOf(furthest) == 0 || startsWithPosition(input)) {
		return tooLarge, nil
	}
	return nil, furthest.Fault
}

// progressOf says how far a failed reading got, as a number to compare: by its boards, and then by the line of the fault.
func progressOf(r problems.Reading) int {
	const perBoard = 1 << 24
	fault, ok := errors.AsType[*text.Error](r.Fault)
	if !ok || !r.HasCount {
		return 0
	}
	return perBoard*len(r.Boards) + fault.Line
}

// cstateStart is the size of a CSTATE board and the number of its men, and then a man.
var cstateStart = text.RarePattern(`^\s*\d+ +\d+\s*\n\s*\d+ +\d+ +[A-Za-z]\s`)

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
			return hasMoves && !startsWithPosition(input) && !judgeStart().MatchString(input)
		}
		if len(r.Tags) > 0 && (hasMoves || r.Tag("FEN") == "") {
			return true
		}
	}
	return false
}
