package chess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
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
//
// The fields may be followed by the position's rules, as [ParseRules] reads them.
func ParseFEN(fen string) (p Position, warnings []string, err error) { return Rules{}.ParseFEN(fen) }

// ParseChess960 is ParseFEN for a position that is known to be of Chess960, in Shredder-FEN or X-FEN.
func ParseChess960(fen string) (p Position, warnings []string, err error) {
	return Rules{}.ParseChess960(fen)
}

// ParseFEN is like the function [ParseFEN], under these rules. Definitions in the text are added to them.
// Where both define a letter, the text wins, with a warning.
func (r Rules) ParseFEN(fen string) (p Position, warnings []string, err error) {
	return r.parseFEN(fen, false)
}

// ParseChess960 is like the function [ParseChess960], under these rules.
func (r Rules) ParseChess960(fen string) (p Position, warnings []string, err error) {
	return r.parseFEN(fen, true)
}

func (r Rules) parseFEN(fen string, isChess960 bool) (p Position, warnings []string, err error) {
	fields := strings.Fields(fen)
	var replaced []string
	if first := slices.IndexFunc(fields, isDefinition); first > 0 {
		r, replaced, err = r.with(fields[first:])
		fields = fields[:first]
	}
	if err != nil {
		return Position{}, nil, err
	}
	defaults := []string{"", "w", "-", "-", "0", "1"}
	if len(fields) == 0 {
		return Position{}, nil, errors.New("FEN is empty")
	}
	if len(fields) > len(defaults) {
		return Position{}, nil, fmt.Errorf("FEN has %.20q after its six fields", fields[len(defaults)])
	}
	fields = append(fields, defaults[len(fields):]...)
	p, err = r.parseBoard(fields[0])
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
	lostRights, errCastling := p.parseCastling(fields[2], isChess960)
	lostSquare, errEnPassant := p.parseEnPassant(fields[3])
	clock, errClock := parseCounter("halfmove clock", fields[4])
	move, errMove := parseCounter("move number", fields[5])
	if err := cmp.Or(errCastling, errEnPassant, errClock, errMove); err != nil {
		return Position{}, nil, err
	}
	p.clock = clock
	p.move = max(move, 1)
	return p, slices.Concat(replaced, lostRights, lostSquare), nil
}

func isDefinition(field string) bool { return strings.Contains(field, "=") }

func parseCounter(name, field string) (int, error) {
	n, err := strconv.Atoi(field)
	if err != nil || n < 0 || n > maxCounter {
		return 0, fmt.Errorf("%s is %.20q, want a number from 0 to %d", name, field, maxCounter)
	}
	return n, nil
}

func (r Rules) parseBoard(field string) (Position, error) {
	field = strings.TrimSuffix(field, "/")
	if count := strings.Count(field, "/") + 1; count < MinSide || count > MaxSide {
		return Position{}, fmt.Errorf("want a FEN of %d to %d ranks with / between them, found %d", MinSide, MaxSide, count)
	}
	if strings.ContainsAny(field, "Ss") && strings.ContainsAny(field, "Nn") && !r.has(definedRole('S')) {
		return Position{}, errors.New("FEN has both S and N: where S is the knight and N the nightrider, define them as S=N N=NN")
	}
	ranks := strings.Split(field, "/")
	slices.Reverse(ranks)
	decimal := true
	files, err := r.commonWidth(ranks, decimal)
	if err != nil {
		decimal = false
		var errSingle error
		files, errSingle = r.commonWidth(ranks, decimal)
		if errSingle != nil {
			return Position{}, err
		}
	}
	p, err := r.Empty(Size{files, len(ranks)})
	if err != nil {
		return Position{}, err
	}
	for rank, row := range ranks {
		if _, err := r.scanRank(row, decimal, func(file int, piece Piece) { p.drop(SquareAt(file, rank), piece) }); err != nil {
			return Position{}, err
		}
	}
	return p, nil
}

// commonWidth returns the number of squares in every rank. If they differ, the error names one that differs from the majority.
func (r Rules) commonWidth(ranks []string, decimal bool) (int, error) {
	var widths [MaxSide]int
	usual, lead := 0, 0
	for i, row := range ranks {
		width, err := r.scanRank(row, decimal, func(int, Piece) {})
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
func (r Rules) scanRank(row string, decimal bool, found func(file int, piece Piece)) (int, error) {
	width, run := 0, 0
	for _, symbol := range row {
		if symbol < '0' || symbol > '9' {
			piece, ok := r.ParsePiece(symbol)
			if !ok {
				return 0, r.unknownSymbol(symbol)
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

func (r Rules) unknownSymbol(symbol rune) error {
	err := fmt.Errorf("has %q, want a digit or one of %s in either case", symbol, r.letters())
	if letter := unicode.ToUpper(symbol); letter >= 'A' && letter <= 'Z' && letter != 'V' {
		return fmt.Errorf("%w; any other piece needs a definition, such as %c=WF", err, letter)
	}
	return err
}

func (p *Position) parseEnPassant(field string) (warnings []string, err error) {
	if field == "-" {
		return nil, nil
	}
	passed, err := ParseSquare(field)
	if err != nil {
		return nil, fmt.Errorf("en passant field is %.20q, want - or a square", field)
	}
	mover := p.turn.Other()
	if !p.size.HasDoubleStep() || p.ownRank(passed, mover) != 2 || p.cells[passed] != NoPiece ||
		p.cells[passed.plus(-mover.forward())] != NoPiece || p.cells[passed.plus(mover.forward())] != Pawn.Of(mover) {
		return []string{fmt.Sprintf("en passant square %s dropped: no %s pawn can just have passed it", passed, mover)}, nil
	}
	p.offerEnPassant(passed)
	return nil, nil
}

// String returns the position's FEN. It has an en passant square only where the capture is legal.
// Unless its rules are those of ordinary chess, they follow the six fields.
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
	text := string(fen) + p.castlingField() + " " + p.enPassant.String() + " " + strconv.Itoa(p.clock) + " " + strconv.Itoa(p.move)
	if p.rules == (Rules{}) {
		return text
	}
	return text + " " + p.rules.String()
}
