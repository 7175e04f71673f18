package chess

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxCounter bounds a FEN's clock and move number, far above any game's.
const maxCounter = 1_000_000

// ParseFEN reads a position. The ranks give the board's size, and missing
// fields default to "w - - 0 1". Runs of empty squares are decimal; they are
// read as single digits only where the decimal reading gives no board.
//
// A castling right or en passant square that cannot be real is dropped, with a warning.
// Chess960's rights are read where they name their rooks' files, or where there are
// several and all fit one start. [ParseChess960] reads any.
func ParseFEN(fen string) (p Position, warnings []string, err error) { return parseFEN(fen, false) }

// ParseChess960 is ParseFEN for a position that is known to be of Chess960, in Shredder-FEN or X-FEN.
func ParseChess960(fen string) (p Position, warnings []string, err error) { return parseFEN(fen, true) }

func parseFEN(fen string, isChess960 bool) (p Position, warnings []string, err error) {
	fields := strings.Fields(fen)
	defaults := []string{"", "w", "-", "-", "0", "1"}
	if len(fields) == 0 {
		return Position{}, nil, errors.New("FEN is empty")
	}
	if len(fields) > len(defaults) {
		return Position{}, nil, fmt.Errorf("FEN has %.20q after its six fields", fields[len(defaults)])
	}
	fields = append(fields, defaults[len(fields):]...)
	p, err = parseBoard(fields[0])
	if err != nil {
		return Position{}, nil, err
	}
	switch fields[1] {
	case "w", "W":
	case "b", "B":
		p.turn = Black
	default:
		return Position{}, nil, fmt.Errorf("side to move is %.20q, want w or b", fields[1])
	}
	warnings, err = p.parseCastling(fields[2], isChess960)
	if err != nil {
		return Position{}, nil, err
	}
	warnings, err = p.parseEnPassant(fields[3], warnings)
	if err != nil {
		return Position{}, nil, err
	}
	p.clock, err = parseCounter("halfmove clock", fields[4])
	if err != nil {
		return Position{}, nil, err
	}
	p.move, err = parseCounter("move number", fields[5])
	if err != nil {
		return Position{}, nil, err
	}
	p.move = max(p.move, 1)
	return p, warnings, nil
}

func parseCounter(name, field string) (int, error) {
	n, err := strconv.Atoi(field)
	if err != nil || n < 0 || n > maxCounter {
		return 0, fmt.Errorf("%s is %.20q, want a number from 0 to %d", name, field, maxCounter)
	}
	return n, nil
}

func parseBoard(field string) (Position, error) {
	field = strings.TrimSuffix(field, "/")
	if count := strings.Count(field, "/") + 1; count < MinSide || count > MaxSide {
		return Position{}, fmt.Errorf("want a FEN of %d to %d ranks with / between them, found %d", MinSide, MaxSide, count)
	}
	if strings.ContainsAny(field, "Ss") && strings.ContainsAny(field, "Nn") {
		return Position{}, errors.New("FEN has both S and N: where S is the knight, N is the nightrider, which Verdict does not play")
	}
	ranks := strings.Split(field, "/")
	slices.Reverse(ranks)
	decimal := true
	files, err := commonWidth(ranks, decimal)
	if err != nil {
		decimal = false
		var errSingle error
		files, errSingle = commonWidth(ranks, decimal)
		if errSingle != nil {
			return Position{}, err
		}
	}
	p, err := Empty(Size{files, len(ranks)})
	if err != nil {
		return Position{}, err
	}
	for rank, row := range ranks {
		if _, err := scanRank(row, decimal, func(file int, piece Piece) { p.drop(SquareAt(file, rank), piece) }); err != nil {
			return Position{}, err
		}
	}
	return p, nil
}

// commonWidth returns the number of squares in every rank. If they differ, it blames one outside the majority.
func commonWidth(ranks []string, decimal bool) (int, error) {
	var widths [MaxSide]int
	usual, lead := 0, 0
	for i, row := range ranks {
		width, err := scanRank(row, decimal, func(int, Piece) {})
		if err != nil {
			return 0, fmt.Errorf("rank %d %w", i+1, err)
		}
		widths[i] = width
		if lead == 0 {
			usual = width
		}
		if width == usual {
			lead++
		} else {
			lead--
		}
	}
	for i, width := range widths[:len(ranks)] {
		if width != usual {
			return 0, fmt.Errorf("rank %d has %d squares, want %d", i+1, width, usual)
		}
	}
	return usual, nil
}

// scanRank reports each man of a FEN's rank, and returns the rank's width.
func scanRank(row string, decimal bool, found func(file int, piece Piece)) (int, error) {
	width, run := 0, 0
	for _, symbol := range row {
		if symbol < '0' || symbol > '9' {
			piece, ok := ParsePiece(symbol)
			if !ok {
				return 0, fmt.Errorf("has %q, want a digit or one of KQRBNPACZ in either case", symbol)
			}
			found(width+run, piece)
			width = width + run + 1
			run = 0
			continue
		}
		if !decimal {
			width += run
			run = 0
		}
		run = run*10 + int(symbol-'0')
		if run == 0 || run > maxCounter {
			return 0, fmt.Errorf("has a run of %d empty squares", run)
		}
	}
	return width + run, nil
}

func (p *Position) parseEnPassant(field string, warnings []string) ([]string, error) {
	if field == "-" {
		return warnings, nil
	}
	passed, err := ParseSquare(field)
	if err != nil {
		return nil, fmt.Errorf("en passant field is %.20q, want - or a square", field)
	}
	mover := p.turn.Other()
	if !p.size.HasDoubleStep() || p.ownRank(passed, mover) != 2 || p.cells[passed] != NoPiece ||
		p.cells[passed.plus(-mover.forward())] != NoPiece || p.cells[passed.plus(mover.forward())] != Pawn.Of(mover) {
		return append(warnings, fmt.Sprintf("en passant square %s dropped: no %s pawn can just have passed it", passed, mover)), nil
	}
	p.offerEnPassant(passed)
	return warnings, nil
}

// String returns the position's FEN. It has an en passant square only where the capture is legal.
func (p Position) String() string {
	fen := make([]byte, 0, 96)
	for rank := p.size.Ranks - 1; rank >= 0; rank-- {
		run := 0
		for file, piece := range p.cells[SquareAt(0, rank):][:p.size.Files] {
			if piece == NoPiece {
				run++
			}
			if run > 0 && (piece != NoPiece || file == p.size.Files-1) {
				fen = strconv.AppendInt(fen, int64(run), 10)
				run = 0
			}
			if piece != NoPiece {
				fen = utf8.AppendRune(fen, piece.Letter())
			}
		}
		if rank > 0 {
			fen = append(fen, '/')
		}
	}
	fen = append(fen, ' ', p.turn.String()[0], ' ')
	return string(fen) + p.castlingField() + " " + p.enPassant.String() + " " + strconv.Itoa(p.clock) + " " + strconv.Itoa(p.move)
}
