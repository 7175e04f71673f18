package input

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/morris"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// isOneLine reports whether a line is a whole position, and no row of a diagram.
func isOneLine(line string) bool {
	if strings.Contains(line, "/") || strings.Contains(line, "%2F") || strings.Contains(line, "%2f") || strings.Contains(strings.ToLower(line), startWord) {
		return true
	}
	// A bare Morris board with no white stone could be a row of a wide chessboard.
	board, _, hasFields := strings.Cut(strings.Trim(line, quotes), " ")
	return isMorrisBoard(board) && (hasFields || strings.ContainsAny(board, "Ww"))
}

func isMorrisBoard(field string) bool {
	return len(field) >= morris.PointCount-4 && strings.Trim(field, "WBwb.") == ""
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

const (
	quotes    = "\"'`"
	startWord = "startpos"
	// epdFields is those of a FEN without its counters.
	epdFields, fenFields = 4, 6
)

var (
	fenLabel = regexp.MustCompile(`(?i)^((position\s+)?fen\s*[:=]?\s*|epd\s*:\s*|setboard\s+|position\s+)`)
	// opcode is one operation of an EPD line, whose strings may hold semicolons.
	opcode = regexp.MustCompile(`^([A-Za-z]\w*)((?:\s+(?:"[^"]*"|[^\s;"]+))*)\s*(;\s*|$)`)
)

// unquote takes off what encloses a line: quotes, brackets, and the comma after an item of a list.
func unquote(line string) string {
	if !strings.ContainsAny(line[:min(1, len(line))], quotes+"<[") {
		return line
	}
	return strings.Trim(line, quotes+"<>[], ")
}

// unwrap takes a position out of its escapes or its label.
func unwrap(line string) string {
	first, _, _ := strings.Cut(line, " ")
	if strings.Contains(first, "%2") {
		if unescaped, err := url.QueryUnescape(line); err == nil {
			line = unescaped
		}
	}
	// Every label starts in one of these ways and hardly any board does, so most lines skip the slow pattern.
	if line != "" && strings.ContainsRune("fFeEsS", rune(line[0])) || hasPrefixFold(line, "po") {
		if label := fenLabel.FindString(line); label != "" {
			line = unquote(line[len(label):])
		}
	}
	return line
}

func (r *reader) readOneLine(line string) (Entry, error) { return r.readInVariant(line, variant{}) }

func (r *reader) readInVariant(line string, v variant) (Entry, error) {
	line = unquote(line)
	if isLink(line) {
		return r.readLink(line)
	}
	line = unwrap(line)
	err := checkOrthodox(line[strings.IndexAny(line+" ", " ;"):])
	if err == nil && isSanmill(line) {
		line, err = fromSanmill(line)
	}
	if err != nil {
		return Entry{}, err
	}
	switch {
	case !hasPrefixFold(line, startWord):
	case r.Game == adapter.Morris:
		line = morris.Start().String() + line[len(startWord):]
	default:
		line = chess.Start().String() + line[len(startWord):]
	}
	entry, err := r.readFields(line, v)
	if err == nil {
		return entry, nil
	}
	if mended, fen := mendFEN(line); mended != "" {
		if entry, errMended := r.readFields(mended, v); errMended == nil {
			entry.Warnings = append(entry.Warnings, "the FEN lacks a space or a dash, and was read as "+fen)
			return entry, nil
		}
	}
	return Entry{}, err
}

// looseFEN has groups for the board, the side, the castling rights, the en passant square, and what follows: the counters, an operation or nothing.
var looseFEN = text.RarePattern(`^(\S+/[^\s/]+?) *([wb]) *(-|[KQkq]{1,4})? *(-|[a-h][36])?( *\d+ +\d+\b.*| +[a-z]\w+ .*| *;.*|)$`)

// mendFEN repairs a FEN whose fields run together, or which lacks a dash before its counters.
// It returns the whole line and the FEN's first four fields, or nothing if the line has another shape.
func mendFEN(line string) (mended, fields string) {
	parts := looseFEN().FindStringSubmatch(line)
	if parts == nil {
		return "", ""
	}
	fields = strings.Join([]string{parts[1], parts[2], cmp.Or(parts[3], "-"), cmp.Or(parts[4], "-")}, " ")
	return fields + " " + strings.TrimSpace(parts[5]), fields
}

// readFields reads a line that starts with its position.
func (r *reader) readFields(line string, v variant) (Entry, error) {
	line, definitions, dropped := cutDefinitions(withoutUnderscores(line))
	problem := Problem{language: r.Language}
	fields, moves, err := r.fields(line, &problem)
	if err != nil {
		return Entry{}, err
	}
	entry, err := v.parse(strings.Join(append(fields, definitions...), " "), r.Rules)
	if err != nil {
		return Entry{}, err
	}
	entry.Warnings = append(entry.Warnings, dropped...)
	entry.Problem = problem.or(problemIn(line))
	if board, ok := adapter.AsChess(entry.Position); ok && board.Size().Files == 8 && (board.Size().Ranks == 7 || board.Size().Ranks == 9) {
		entry.Warnings = append(entry.Warnings, fmt.Sprintf("the FEN has %d ranks, so the board is %s", board.Size().Ranks, board.Size()))
	}
	if len(fields) == 2 && (r.isProblem || strings.Contains(line, "#") && holdsMate().MatchString(line)) {
		entry = entry.asProblem()
	}
	entry, err = r.asGame(entry)
	if err != nil {
		return Entry{}, err
	}
	return entry.played(moves, r.Language)
}

// fields splits a line into the fields that adapter.Parse reads, and any moves that follow them. What EPD's operations say of a mate goes to the problem.
func (r *reader) fields(line string, problem *Problem) (fields []string, moves string, err error) {
	first, rest, _ := strings.Cut(line, " ")
	if !strings.EqualFold(first, adapter.Race.Name) {
		return r.boardFields(line, problem)
	}
	fields, moves, err = r.boardFields(withoutUnderscores(rest), problem)
	return append([]string{first}, fields...), moves, err
}

// withoutUnderscores gives a position from a link its spaces back.
func withoutUnderscores(line string) string {
	if first, _, _ := strings.Cut(line, " "); strings.Contains(first, "_") {
		return strings.ReplaceAll(strings.TrimSuffix(line, "/"), "_", " ")
	}
	return line
}

// boardFields is fields for a line that starts with its board. It drops a comment, and reads EPD operations.
func (r *reader) boardFields(line string, problem *Problem) (fields []string, moves string, err error) {
	line = strings.TrimSpace(line)
	for line != "" && line[0] != '#' && line[0] != ';' {
		end := 1 + strings.IndexAny(line[1:], ` ;,|"`)
		if end == 0 {
			end = len(line)
		}
		if strings.EqualFold(line[:end], "moves") {
			moves, _, _ = strings.Cut(line[end:], " #")
			line = ""
			break
		}
		if isLabel(line, line[:end], fields) {
			line = ""
			break
		}
		if len(fields) >= epdFields && (line[0] < '0' || line[0] > '9') && line[0] != '-' || len(fields) > 1 && IsOpcode(line[:end]) {
			break
		}
		fields = append(fields, line[:end])
		line = strings.TrimSpace(line[end:])
	}
	if len(fields) == 1 {
		fields = append(fields, string(cmp.Or(r.Turn, game.White)))
	}
	if len(fields) > 1 && (strings.EqualFold(fields[1], "white") || strings.EqualFold(fields[1], "black")) {
		fields[1] = fields[1][:1]
	}
	switch {
	case line == "" || line[0] == '#' || len(fields) == 0:
	case !strings.Contains(fields[0], "."):
		fields, err = withCounters(fields, line, problem)
	case line[0] != ';':
		err = fmt.Errorf("the position is followed by %s: a comment starts with #, and moves go after the word moves", quoted(line))
	}
	return fields, moves, err
}

var (
	// score is a result or an evaluation. A plain number is not, as it may be a field too many.
	score = text.RarePattern(`^([+-]?\d*\.\d+|1-0|0-1|1/2-1/2|½-½|\*)$`)
	// meaningful is text that cannot be dropped as a label: a field too many, a variant's count of checks, a move, or an operation of EPD.
	meaningful = text.RarePattern(`^(\d+(\s|$)|\+?\d\+\d|\d+\.+(\pL|\s|$)|\pL?[a-z]?\d?[-x]?[a-z]\d|O-?O\b|0-0|(hmvc|fmvn|variant) )|;`)
	namedTurn  = text.RarePattern(`(?i)\b([wb])(?:hite|lack) to (?:move|play)`)
)

// isLabel reports whether the rest of a line, which starts with a word, only describes the position in the fields before it.
func isLabel(rest, word string, fields []string) bool {
	switch {
	case len(fields) < 2, isNumber(word), strings.Contains(rest, " moves "):
		return false
	case rest[0] == '[' || rest[0] == '|':
		return true
	case len(fields) < epdFields:
		return false
	case strings.ContainsRune(`,("`, rune(rest[0])):
		return true
	case strings.Contains(fields[0], "."):
		return false
	case len(fields) != fenFields:
		return score().MatchString(word)
	default:
		turn := namedTurn().FindStringSubmatch(rest)
		return !meaningful().MatchString(rest) && (turn == nil || strings.EqualFold(turn[1], fields[1]))
	}
}

// IsOpcode knows the usual operations of EPD, which may then lack their semicolon.
func IsOpcode(word string) bool {
	return slices.Contains([]string{"acd", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"}, word)
}

// withCounters reads an EPD line's operations, of which the clock, the move number
// and those about a mate matter. Other text after a semicolon is a comment.
func withCounters(fields []string, operations string, problem *Problem) ([]string, error) {
	const clockField = 4
	fields = append(fields, []string{"-", "-", "0", "1"}[min(len(fields)-2, 4):]...)
	mayBeComment := operations[0] == ';'
	for operations = strings.TrimLeft(operations, "; "); operations != "" && operations[0] != '#'; {
		op := opcode.FindStringSubmatch(operations)
		if (op == nil || op[3] == "" && !IsOpcode(op[1]) && !strings.Contains(op[2], `"`)) && !mayBeComment {
			return nil, fmt.Errorf("the position is followed by %s, which is no counter and no EPD operation; moves go after the word moves", quoted(operations))
		} else if op == nil {
			break
		}
		if _, err := parseVariant(strings.Trim(op[2], `" `)); op[1] == "variant" && err != nil {
			return nil, err
		}
		problem.addOperation(op[1], op[2])
		if i := slices.Index([]string{"hmvc", "fmvn"}, op[1]); i >= 0 {
			fields[clockField+i] = strings.TrimSpace(op[2])
		}
		operations = strings.TrimLeft(operations[len(op[0]):], "; ")
		mayBeComment = true
	}
	return fields, nil
}

func quoted(s string) string { return fmt.Sprintf("%.30q", s) }
