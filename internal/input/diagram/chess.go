package diagram

import (
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/input/text"
)

const (
	emptySquares = ".·•-_*+□■⭘"
	// frame is what may stand between and around the squares.
	frame    = " |│()[]"
	alphabet = "abcdefghijklmnopqrstuvwxyz"
)

// rank is one row of a diagram.
type rank struct {
	line   int
	label  int // 0 if it has none
	pieces []chess.Piece
}

// Chess reads a diagram in letters or figurines, with White to move. It may
// have spaces, a frame and coordinates; if those run backward it is seen from Black's side.
func Chess(lines []text.Line, rules chess.Rules) (chess.Position, error) {
	var ranks []rank
	mirrored, hasFiles := false, false
	for _, line := range lines {
		if reversed, ok := fileLetters(line.Text); ok {
			mirrored = reversed
			hasFiles = true
		} else if !isBorder(line.Text) {
			r, err := readRank(line, rules)
			if err != nil {
				return chess.Position{}, err
			}
			ranks = append(ranks, r)
		}
	}
	if len(ranks) < chess.MinSide {
		return chess.Position{}, text.Errorf(lines[0].Number, "a diagram needs at least %d rows, and this has %d", chess.MinSide, len(ranks))
	}
	if ranks[0].label == 1 {
		mirrored = mirrored || !hasFiles
	} else if !mirrored || ranks[0].label != 0 {
		slices.Reverse(ranks)
	}
	size := chess.Size{Files: usualWidth(ranks), Ranks: len(ranks)}
	p, err := rules.Empty(size)
	if err != nil {
		return p, &text.Error{Line: lines[0].Number, Cause: err}
	}
	for i, r := range ranks {
		if len(r.pieces) != size.Files {
			return p, text.Errorf(r.line, "row has %d squares, want %d", len(r.pieces), size.Files)
		}
		if r.label != 0 && r.label != i+1 {
			return p, text.Errorf(r.line, "row is numbered %d, but is rank %d of %d", r.label, i+1, size.Ranks)
		}
		if mirrored {
			slices.Reverse(r.pieces)
		}
		for file, piece := range r.pieces {
			p.Put(chess.SquareAt(file, i), piece)
		}
	}
	return p, nil
}

func usualWidth(ranks []rank) int {
	widths := make([]int, len(ranks))
	for i, r := range ranks {
		widths[i] = len(r.pieces)
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// fileLetters recognises the line "a b c …", or its reverse.
func fileLetters(line string) (reversed, ok bool) {
	letters := []byte(strings.ToLower(strings.ReplaceAll(line, " ", "")))
	// On a narrow board "abc" could be three men, so there the letters must stand apart.
	if len(letters) < chess.MinSide || len(letters) == chess.MinSide && len(line) == len(letters) {
		return false, false
	}
	reversed = letters[0] != 'a'
	if reversed {
		slices.Reverse(letters)
	}
	return reversed, strings.HasPrefix(alphabet, string(letters))
}

func isBorder(line string) bool {
	return strings.Trim(line, "+-=─┌┐└┘├┤┬┴┼ ") == "" && (strings.Contains(line, "+-") || strings.ContainsAny(line, "=─"))
}

func readRank(line text.Line, rules chess.Rules) (rank, error) {
	const digits = "0123456789"
	squares := strings.Trim(line.Text, digits)
	before, after, _ := strings.Cut(line.Text, squares)
	r := rank{line: line.Number}
	if before == "" {
		before = after
	}
	r.label, _ = strconv.Atoi(before) // none gives 0
	// Between bars, a blank is an empty square.
	if cells := strings.Split(strings.ReplaceAll(squares, "│", "|"), "|"); len(cells) > chess.MinSide+1 {
		for i := 1; i < len(cells)-1; i++ {
			if strings.TrimSpace(cells[i]) == "" {
				cells[i] = "."
			}
		}
		squares = strings.Join(cells, "")
	}
	for _, symbol := range squares {
		piece, isPiece := rules.ParsePiece(symbol)
		if isPiece || strings.ContainsRune(emptySquares, symbol) {
			r.pieces = append(r.pieces, piece)
		} else if !strings.ContainsRune(frame, symbol) {
			return r, text.Errorf(line.Number, "row holds %q, want a piece's letter or figurine, or a dot for an empty square", symbol)
		}
		if len(r.pieces) > chess.MaxSide {
			return r, text.Errorf(line.Number, "row has more than %d squares", chess.MaxSide)
		}
	}
	return r, nil
}

// IsChessRow reports whether a line could be part of a chess diagram.
func IsChessRow(line string, rules chess.Rules) bool {
	_, isFiles := fileLetters(line)
	r, err := readRank(text.Line{Text: line}, rules)
	return isFiles || isBorder(line) || err == nil && len(r.pieces) >= chess.MinSide
}
