package input

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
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
	lines  []text.Line
	traits traits // of any of them
	turn   game.Side
	// stipulation is a line such as "#2", which would otherwise be a comment.
	stipulation text.Line
	problem     Problem
}

// traits is a set of flags that say what a line could be part of.
type traits uint16

const (
	namesTurn traits = 1 << iota
	startsEntry
	gridRow
	chessRow
	holdsKing
	holdsBars
	listsWhite
	listsBlack
	popeyesFrame
	numberedMove
)

type describedLine struct {
	text   string
	traits traits
}

// traitsOf is describe with a cache: see reader.recent.
func (r *reader) traitsOf(line text.Line) traits {
	slot := line.Number % (2 * maxBlockLines)
	if r.recent[slot].text != line.Text {
		r.recent[slot] = describedLine{line.Text, r.describe(line.Text)}
	}
	return r.recent[slot].traits
}

func (r *reader) describe(line string) (found traits) {
	note := func(trait traits, holds bool) {
		if holds {
			found |= trait
		}
	}
	note(namesTurn, turnLine.MatchString(line))
	if listsMen(line) {
		note(listsWhite, whiteStart().MatchString(withSidesNamed(line)))
		note(listsBlack, blackStart().MatchString(withSidesNamed(line)))
		return found
	}
	note(startsEntry, isOneLine(line) || raceStart.MatchString(line) || isTagLine(line))
	note(popeyesFrame, strings.HasPrefix(line, "+-") && popeyeFrame().MatchString(line))
	note(numberedMove, strings.HasPrefix(line, "1.") && strings.ContainsAny(line, "-*"))
	note(gridRow, strings.Trim(line, "- ") != "" && isGridRow(line))
	note(chessRow, diagram.IsChessRow(line, r.Rules))
	note(holdsKing, strings.ContainsAny(line, "Kk♔♚"))
	note(holdsBars, strings.ContainsAny(line, "|│"))
	return found
}

// gather takes lines up to a blank one. The judges' boards have a fixed height, and may follow one another without.
func (r *reader) gather(line text.Line) (b block) {
	for ; line.Text != ""; line, _ = r.NextClean() {
		if line.IsComment() {
			if directMate().MatchString(line.Text) {
				b.stipulation = line
			}
			b.problem = b.problem.or(problemInComment(line.Text))
			continue
		}
		traits := r.traitsOf(line)
		if traits&namesTurn != 0 {
			if b.turn != "" {
				r.Unread(line) // it heads the next board
				break
			}
			b.turn = game.Side(strings.ToLower(turnLine.FindStringSubmatch(line.Text)[1]))
			b.problem = b.problem.or(problemIn(line.Text))
			if len(b.lines) > 0 {
				break
			}
			continue
		}
		if len(b.lines) > 0 && b.endsBefore(traits) {
			r.Unread(line)
			break
		}
		b.lines = append(b.lines, line)
		b.traits |= traits
		b.problem = b.problem.or(problemIn(line.Text))
	}
	return b
}

// endsBefore reports whether a line with some traits belongs to the next entry.
func (b block) endsBefore(line traits) bool {
	listed := line & (listsWhite | listsBlack)
	startsList := listed != 0 && (b.has(listed) || !b.has(listsWhite|listsBlack))
	// Popeye prints the author above its frame, and the solution below.
	if b.has(popeyesFrame) && len(b.lines) >= popeyeLines && line&(popeyesFrame|numberedMove) != 0 || !b.has(popeyesFrame) && line&popeyesFrame != 0 {
		return true
	}
	return b.isFull() || line&startsEntry != 0 || startsList
}

func (b block) isFull() bool {
	height := len(b.lines)
	return height == maxBlockLines || height == diagram.GridSide && b.has(gridRow) || height == diagram.MorrisRows && b.isSmallMorris()
}

// checkOrthodox refuses a board that has another stipulation than a direct mate, or a fairy condition.
func (b block) checkOrthodox() error {
	for _, line := range append(slices.Clip(b.lines), b.stipulation) {
		if err := checkOrthodox(line.Text); err != nil {
			return &text.Error{Line: line.Number, Cause: err}
		}
	}
	return nil
}

func (b block) has(trait traits) bool { return b.traits&trait != 0 }

// isGridRow holds for a line in which most tokens are KNGCHECK's.
func isGridRow(line string) bool {
	known := 0
	for field := range strings.FieldsSeq(line) {
		if _, ok := diagram.GridPiece(field); ok {
			known++
		} else if len(field) == 1 {
			return false
		}
	}
	return known > diagram.GridSide/2
}

func (b block) isSmallMorris() bool {
	if len(b.lines) < 2 || b.has(holdsKing) || !strings.ContainsAny(b.lines[1].Text, ".WBwb·") {
		return false
	}
	return smallRing.MatchString(b.lines[0].Text) && strings.HasPrefix(b.lines[1].Text, "|") ||
		len(b.lines[0].Text) == diagram.MorrisRows && slices.ContainsFunc(b.lines, func(line text.Line) bool { return strings.HasPrefix(line.Text, "||") })
}

// readBlock reads a position of several lines: a diagram, a grid or a list of men.
func (r *reader) readBlock(first text.Line) (entry Entry, err error) {
	b := r.gather(first)
	if len(b.lines) == 0 {
		return Entry{}, fmt.Errorf("%q stands apart from any board: put it on the line above or below one", first.Text)
	}
	if listed := b.traits & (listsWhite | listsBlack); listed == listsWhite || listed == listsBlack {
		r.gatherOtherSide(&b)
	}
	turn := cmp.Or(b.turn, r.Turn, game.White)
	var board chess.Position
	switch {
	case pgn.IsDecoration(first.Text) && (len(b.lines) == 1 || !diagram.IsChessRow(first.Text, r.Rules)):
		r.Unread(b.lines[1:]...)
		return Entry{}, nil
	case b.has(popeyesFrame):
		board, err = r.popeyeBoard(b.lines)
	case b.has(listsWhite | listsBlack):
		var named game.Side
		board, named, err = r.readPieceList(b.lines)
		turn = cmp.Or(named, turn)
	case b.has(gridRow):
		board, err = b.grid()
		board = underRules(board, r.Rules)
	case isMorrisBoard(first.Text) && !b.has(holdsKing):
		// Each line is a position of its own.
		r.Unread(b.lines[1:]...)
		return r.readOneLine(first.Text)
	case !b.has(holdsKing) && (r.Game == adapter.Morris || r.Game == nil && b.has(holdsBars)):
		return r.readMorris(b, turn)
	case diagram.IsChessRow(first.Text, r.Rules) || b.has(holdsKing) && b.has(chessRow):
		board, err = diagram.Chess(b.lines, r.Rules)
	default:
		// Each line that is nothing gets its own error, so that answers stay in step with lines.
		r.Unread(b.lines[1:]...)
		return Entry{}, cmp.Or(r.refuseCaption(first), fmt.Errorf("%s is not a position: want a FEN, a diagram, a Morris board or a pawn race", quoted(first.Text)))
	}
	if err := cmp.Or(b.checkOrthodox(), err); err != nil {
		return Entry{}, err
	}
	if fen, ok := r.fenBelow(b, board); ok {
		return r.readOneLine(fen)
	}
	// Only problemists write these forms, and in a problem a king and a rook at home may castle.
	if b.has(popeyesFrame | listsWhite | listsBlack) {
		board = withProblemsCastling(board, "")
	}
	entry, err = r.entryOf(board, turn)
	entry.Problem = b.problem
	if err == nil && (r.isProblem || bareMate().MatchString(b.stipulation.Text)) {
		entry = entry.asProblem()
	}
	return entry, err
}

func (r *reader) entryOf(board chess.Position, turn game.Side) (Entry, error) {
	if turn == game.Black {
		board.SetTurn(chess.Black)
	}
	return r.asGame(Entry{Position: adapter.FromChess(board)})
}

func (r *reader) readMorris(b block, turn game.Side) (entry Entry, err error) {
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
			grid[y*diagram.GridSide+x], ok = diagram.GridPiece(field)
			if !ok {
				return chess.Position{}, text.Errorf(line.Number, "square holds %s, want %s", quoted(field), diagram.GridTokens)
			}
		}
	}
	if len(b.lines) != diagram.GridSide {
		return chess.Position{}, text.Errorf(b.lines[len(b.lines)-1].Number, "the board has %d rows, want %d", len(b.lines), diagram.GridSide)
	}
	return grid.Position(), nil
}
