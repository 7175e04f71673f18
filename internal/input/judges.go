package input

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/verdict-solver/verdict/internal/exhibit"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/judge"
)

// JudgeBoards returns the boards of a text that is the input of a judge problem, and none for any other text.
// It fails for one that is a judge's input with a fault.
func JudgeBoards(input string) ([]exhibit.Board, error) {
	input = withBoardCount(input)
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

// withBoardCount puts their count before boards of KNGCHECK that were copied without it.
func withBoardCount(input string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(input), "\n")
	const squares = diagram.GridSide * diagram.GridSide
	if tokens := len(strings.Fields(input)); isGridRow(first) && tokens%squares == 0 {
		return fmt.Sprint(tokens/squares, " ", strings.TrimSpace(input))
	}
	return input
}

func startsWithPosition(input string) bool {
	for _, err := range Positions(strings.NewReader(input), Options{}) {
		return err == nil
	}
	return false
}

// boardSize starts a faulty pawn race more often than a faulty game.
var boardSize = regexp.MustCompile(`^\s*([2-9]|\d\d+)\s`)

// HoldsGames reports whether a text, which may be only the start of a file, is records of games and not positions.
func HoldsGames(input string) bool {
	const mostRead = 20
	if boards, _ := JudgeBoards(input); len(boards) > 0 { // one with a fault has no moves either
		return false
	}
	hasPositions := startsWithPosition(input)
	for r, err := range Records(strings.NewReader(input), Options{}) {
		if r.Game == nil || r.Number > mostRead {
			return false
		}
		hasMoves := r.Played != nil && r.Played.Plies() > 0
		if len(r.Tags) == 0 && !r.IsRemark() {
			return hasMoves && !hasPositions && (err == nil || !boardSize.MatchString(input))
		}
		if len(r.Tags) > 0 && (hasMoves || r.Tag("FEN") == "") {
			return true
		}
	}
	return false
}
