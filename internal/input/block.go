package input

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/diagram"
	"github.com/verdict-solver/verdict/internal/text"
)

// maxBlockLines is more than a framed diagram of the largest board has.
const maxBlockLines = 4 * chess.MaxSide

var (
	turnLine  = regexp.MustCompile(`(?i)^\(?(white|black)(?: is)? to (?:move|play)(?: and \w+(?: in \w+)?)?\)?[.:]?$`)
	raceStart = regexp.MustCompile(`(?i)^\d+(( +[a-z]\d+){3}|$)`)
	smallRing = regexp.MustCompile(`(?i)^[.WB·] ?(-|- ?-) ?[.WB·] ?(-|- ?-) ?[.WB·]$`)
)

// block is the lines of one drawn board.
type block struct {
	lines []text.Line
	turn  verdict.Side
}

// gather takes lines up to a blank one. The judges' boards have a fixed height, and may follow one another without.
func (r *reader) gather(line text.Line) (b block) {
	for ok := true; ok && line.Text != ""; line, ok = r.NextClean() {
		if turn := turnLine.FindStringSubmatch(line.Text); turn != nil && b.turn != "" {
			r.Unread(line) // it heads the next board
			break
		} else if turn != nil {
			if b.turn = verdict.Side(strings.ToLower(turn[1])); len(b.lines) > 0 {
				break
			}
			continue
		}
		if len(b.lines) > 0 && (b.isFull() || isOneLine(line.Text) || raceStart.MatchString(line.Text)) {
			r.Unread(line)
			break
		}
		b.lines = append(b.lines, line)
	}
	return b
}

func (b block) isFull() bool {
	return len(b.lines) == maxBlockLines || len(b.lines) == diagram.GridSide && b.isGrid() || len(b.lines) == diagram.MorrisRows && b.isSmallMorris()
}

func (b block) has(test func(line string) bool) bool {
	return slices.ContainsFunc(b.lines, func(line text.Line) bool { return test(line.Text) })
}

func (b block) isGrid() bool {
	return b.has(func(line string) bool {
		fields := strings.Fields(line)
		return isGridRow(fields) && slices.ContainsFunc(fields, func(field string) bool { return field != "-" })
	})
}

// isGridRow holds for a line in which most tokens are KNGCHECK's.
func isGridRow(fields []string) bool {
	known := 0
	for _, field := range fields {
		if _, ok := diagram.GridPiece(field); ok {
			known++
		} else if len(field) == 1 {
			return false
		}
	}
	return known > diagram.GridSide/2
}

func (b block) hasKing() bool {
	return b.has(func(line string) bool { return strings.ContainsAny(line, "Kk♔♚") })
}

func (b block) isSmallMorris() bool {
	if len(b.lines) < 2 || b.hasKing() || !strings.ContainsAny(b.lines[1].Text, ".WBwb·") {
		return false
	}
	return smallRing.MatchString(b.lines[0].Text) && strings.HasPrefix(b.lines[1].Text, "|") ||
		len(b.lines[0].Text) == diagram.MorrisRows && b.has(func(line string) bool { return strings.HasPrefix(line, "||") })
}

func (r *reader) readBlock(first text.Line) (entry Entry, err error) {
	b := r.gather(first)
	if len(b.lines) == 0 {
		return Entry{}, fmt.Errorf("%q stands apart from any board: put it on the line above or below one", first.Text)
	}
	turn := cmp.Or(b.turn, r.Turn, verdict.White)
	hasLines := b.has(func(line string) bool { return strings.ContainsAny(line, "|│") })
	var board chess.Position
	switch {
	case b.isGrid():
		board, err = b.grid()
	case isMorrisBoard(first.Text) && !b.hasKing():
		// Each line is a position of its own.
		for _, line := range slices.Backward(b.lines[1:]) {
			r.Unread(line)
		}
		return r.readOneLine(first.Text)
	case !b.hasKing() && (r.Game == verdict.Morris || r.Game == "" && hasLines):
		return r.readMorris(b, turn)
	case diagram.IsChessRow(first.Text) || b.hasKing() && b.has(diagram.IsChessRow):
		board, err = diagram.Chess(b.lines)
	default:
		// Each line that is nothing gets its own error, so that answers stay in step with lines.
		for _, line := range slices.Backward(b.lines[1:]) {
			r.Unread(line)
		}
		return Entry{}, fmt.Errorf("%s is not a position: want a FEN, a diagram, a Morris board or a pawn race", quoted(first.Text))
	}
	if err != nil {
		return Entry{}, err
	}
	if turn == verdict.Black {
		board.SetTurn(chess.Black)
	}
	return r.asGame(Entry{Position: verdict.FromChess(board)})
}

func (r *reader) readMorris(b block, turn verdict.Side) (entry Entry, err error) {
	var points string
	if len(b.lines) == diagram.MorrisRows && b.isSmallMorris() {
		points, err = diagram.Morris([diagram.MorrisRows]text.Line(b.lines))
	} else {
		points, err = diagram.MorrisDrawing(b.lines)
	}
	if err != nil {
		return Entry{}, err
	}
	return r.readOneLine(points + " " + string(turn))
}

func (b block) grid() (chess.Position, error) {
	var grid diagram.Grid
	for y, line := range b.lines[:min(len(b.lines), diagram.GridSide)] {
		fields := strings.Fields(line.Text)
		if len(fields) != diagram.GridSide {
			return chess.Position{}, text.Errorf(line.Number, "row has %d squares, want %d", len(fields), diagram.GridSide)
		}
		for x, field := range fields {
			var ok bool
			if grid[y*diagram.GridSide+x], ok = diagram.GridPiece(field); !ok {
				return chess.Position{}, text.Errorf(line.Number, "square holds %s, want %s", quoted(field), diagram.GridTokens)
			}
		}
	}
	if len(b.lines) != diagram.GridSide {
		return chess.Position{}, text.Errorf(b.lines[len(b.lines)-1].Number, "the board has %d rows, want %d", len(b.lines), diagram.GridSide)
	}
	return grid.Position(), nil
}
