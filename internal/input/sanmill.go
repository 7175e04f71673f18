package input

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/morris"
)

func isSanmill(line string) bool {
	board, _, _ := strings.Cut(line, " ")
	return strings.Count(board, "/") == 2 && strings.Trim(board, "O@*X/") == "" && len(board) > 2
}

// fromSanmill rewrites the FEN of the program Sanmill as a Morris position. Its fields are the board, the side,
// the phase, the action, and for White and then Black the stones on the board and in hand. Those after them do not matter.
func fromSanmill(line string) (string, error) {
	const side, action, firstCount, leastFields = 1, 3, 4, 8
	line, moves, hasMoves := strings.Cut(line, " moves ")
	fields := strings.Fields(line)
	points := strings.ReplaceAll(fields[0], "/", "")
	switch {
	case len(points) != morris.PointCount:
		return "", fmt.Errorf("this FEN of Sanmill has %d points, want %d", len(points), morris.PointCount)
	case len(fields) < leastFields:
		return "", fmt.Errorf("this FEN of Sanmill has %d fields, want at least %d, up to Black's stones in hand", len(fields), leastFields)
	case strings.Contains(points, "X"):
		return "", errors.New("this FEN of Sanmill has a point marked X, from a variant that Verdict does not play")
	case fields[action] == "r":
		return "", errors.New("this FEN of Sanmill is in the middle of a move, with a stone still to be taken: copy it before or after the move")
	}
	for i, stone := range []string{"O", "@"} {
		if count, stated := strings.Count(points, stone), fields[firstCount+2*i]; strconv.Itoa(count) != stated {
			return "", fmt.Errorf("this FEN of Sanmill has %d of %s on its board, but counts %.10q", count, stone, stated)
		}
	}
	board := make([]byte, len(points))
	for i, point := range morris.Points() {
		stone := points[slices.Index(pgn.SanmillPoints, point.String())]
		board[i] = "WB."[strings.IndexByte("O@*", stone)]
	}
	position := strings.Join([]string{string(board), fields[side], fields[firstCount+1], fields[firstCount+3]}, " ")
	if hasMoves {
		position += " moves " + moves
	}
	return position, nil
}
