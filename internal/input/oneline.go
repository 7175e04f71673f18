package input

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/morris"
)

// isOneLine reports whether a line is a whole position, and no row of a diagram.
func isOneLine(line string) bool {
	if strings.Contains(line, "/") || strings.Contains(line, "%2F") || strings.Contains(line, "%2f") || strings.Contains(line, "startpos") {
		return !strings.HasPrefix(line, "[") || hasPrefixFold(strings.TrimLeft(line, "[ "), "fen")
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

const quotes = "\"'`"

var (
	fenLabel = regexp.MustCompile(`(?i)^(\[\s*fen\s*|(position\s+)?fen\s*[:=]?\s*|epd\s*:\s*|setboard\s+|position\s+)`)
	// opcode is one operation of an EPD line, whose strings may hold semicolons.
	opcode = regexp.MustCompile(`^([A-Za-z]\w*)((?:\s+(?:"[^"]*"|[^\s;"]+))*)\s*(;\s*|$)`)
)

// unwrap takes a position out of a link, a PGN tag, a label or quotes.
func unwrap(line string) (string, error) {
	line = strings.Trim(line, quotes+"<> ")
	if host, _, _ := strings.Cut(line, "/"); strings.Contains(line, "://") || strings.Contains(line, "fen=") && strings.Contains(line, "?") || strings.HasSuffix(host, ".org") {
		return fromLink(line)
	}
	if strings.Contains(line, "%2") {
		if unescaped, err := url.QueryUnescape(line); err == nil {
			line = unescaped
		}
	}
	// No board starts with these letters, which spares the usual line the pattern.
	if line != "" && strings.ContainsRune("[fFeEsS", rune(line[0])) || hasPrefixFold(line, "po") {
		if label := fenLabel.FindString(line); label != "" {
			line = strings.Trim(strings.TrimSuffix(line[len(label):], "]"), quotes+" ")
		}
	}
	return line, nil
}

func fromLink(link string) (string, error) {
	u, err := url.Parse(strings.ReplaceAll(link, " ", "%20"))
	if err != nil {
		return "", errors.New("the link cannot be read")
	}
	if position := cmp.Or(u.Query().Get("fen"), u.Query().Get("position")); position != "" {
		return position, nil
	}
	parts := strings.Split(u.Path, "/")
	start := slices.IndexFunc(parts, func(part string) bool { return part == "analysis" || part == "editor" })
	if start < 0 || len(parts) < start+4 {
		return "", errors.New("the link holds no FEN")
	}
	switch parts = parts[start+1:]; parts[0] {
	case "standard", "fromPosition":
		parts = parts[1:]
	case "chess960", "crazyhouse", "kingOfTheHill", "threeCheck", "antichess", "atomic", "horde", "racingKings":
		return "", errors.New("the link is for " + parts[0] + ", a variant that Verdict does not play")
	}
	return strings.Join(parts, "/"), nil
}

func (r *reader) readOneLine(line string) (Entry, error) {
	// The closing quote of an EPD string must not be taken for a wrapper's.
	if strings.Count(line, `"`)%2 == 0 && !strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`) && strings.Contains(line, ";") {
		line += ";"
	}
	line, err := unwrap(line)
	if err != nil {
		return Entry{}, err
	}
	line, moves, _ := strings.Cut(line, " moves ")
	if line == "startpos" {
		line = chessStart
	}
	fields, err := r.fields(line)
	if err != nil {
		return Entry{}, err
	}
	var entry Entry
	if entry.Position, entry.Warnings, err = verdict.ParsePosition(strings.Join(fields, " ")); err != nil {
		return Entry{}, err
	}
	if entry, err = r.asGame(entry); err == nil && moves != "" {
		entry.Position, err = Play(entry.Position, moves)
	}
	return entry, err
}

const chessStart = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// fields returns the fields that verdict.ParsePosition reads, without any comment or EPD operations.
func (r *reader) fields(line string) (fields []string, err error) {
	if first, _, _ := strings.Cut(line, " "); strings.Contains(first, "_") {
		line = strings.ReplaceAll(line, "_", " ")
	}
	board := 0
	for line = strings.TrimSpace(line); line != "" && line[0] != '#' && line[0] != ';'; {
		const fenFields = 4
		if len(fields) >= board+fenFields && (line[0] < '0' || line[0] > '9') && line[0] != '-' || len(fields) == board+2 && hasOpcode(line) {
			return withCounters(fields, board, line)
		}
		end := strings.IndexAny(line+" ", " ;")
		fields, line = append(fields, line[:end]), strings.TrimSpace(line[end:])
		if len(fields) == 1 && strings.EqualFold(fields[0], string(verdict.TwoPawns)) {
			board = 1
		}
	}
	if len(fields) == board+1 && r.Turn != "" {
		fields = append(fields, string(r.Turn[:1]))
	}
	if len(fields) > board+1 && (strings.EqualFold(fields[board+1], "white") || strings.EqualFold(fields[board+1], "black")) {
		fields[board+1] = fields[board+1][:1]
	}
	return fields, nil
}

func hasOpcode(rest string) bool {
	return strings.HasPrefix(rest, "bm ") || strings.HasPrefix(rest, "id ")
}

// withCounters reads an EPD line's operations, of which only the clock and the move number matter.
func withCounters(fields []string, board int, operations string) ([]string, error) {
	fields = append(fields, []string{"-", "-", "0", "1"}[min(len(fields)-board-2, 4):]...)
	if !strings.ContainsAny(operations, `; "`) {
		return nil, errors.New("the position is followed by " + quoted(operations) + ", which is no counter and no EPD operation")
	}
	for operations != "" && operations[0] != '#' {
		op := opcode.FindStringSubmatch(operations)
		if op == nil {
			return nil, errors.New("the position is followed by " + quoted(operations) + ", which is no EPD operation")
		}
		if i := slices.Index([]string{"hmvc", "fmvn"}, op[1]); i >= 0 {
			fields[board+4+i] = strings.TrimSpace(op[2])
		}
		operations = strings.TrimLeft(operations[len(op[0]):], "; ")
	}
	return fields, nil
}

func quoted(s string) string { return fmt.Sprintf("%.30q", s) }
