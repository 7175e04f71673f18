// Package pawnrace is the game of Timus 1216, "Two Pawns and One King": a white
// pawn against a black king and pawn on a square board of 6 to 26 files.
//
// The men move as in chess. White wins the moment its pawn promotes, even if
// the queen could be taken. Black wins when the pawn is taken or has no move.
// Black's own promotion ends nothing. There are no draws.
package pawnrace

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// The limits on the board's side.
const (
	MinSide = 6
	MaxSide = chess.MaxSide
)

// Position is a state of the race. It is comparable with ==.
type Position struct{ board chess.Position }

// Start returns a starting position, with White to move.
// The king may stand attacked: White then plays on without capturing it.
func Start(side int, whitePawn, blackPawn, blackKing chess.Square) (Position, error) {
	if side < MinSide || side > MaxSide {
		return Position{}, fmt.Errorf("the board's side N is %d, want %d to %d", side, MinSide, MaxSide)
	}
	board, err := chess.Empty(chess.Size{Files: side, Ranks: side})
	if err != nil {
		return Position{}, err
	}
	pieces := [...]chess.Piece{chess.Pawn.Of(chess.White), chess.Pawn.Of(chess.Black), chess.King.Of(chess.Black)}
	for i, sq := range [...]chess.Square{whitePawn, blackPawn, blackKing} {
		if !board.Size().Contains(sq) {
			return Position{}, fmt.Errorf("the %s on %s is off the %s board", pieces[i], sq, board.Size())
		}
		if other := board.At(sq); other != chess.NoPiece {
			return Position{}, fmt.Errorf("the %s and the %s are both on %s", other, pieces[i], sq)
		}
		board.Put(sq, pieces[i])
	}
	return FromBoard(board)
}

// ParseStart reads the problem's form of a start: N, then the squares of the
// white pawn, the black pawn and the black king, such as "8 d5 h6 b6".
func ParseStart(text string) (Position, error) {
	fields := strings.Fields(text)
	var squares [3]chess.Square
	if len(fields) != 1+len(squares) {
		return Position{}, fmt.Errorf("found %d fields, want N and three squares", len(fields))
	}
	side, err := strconv.Atoi(fields[0])
	if err != nil {
		return Position{}, fmt.Errorf("the board's side N is %.20q, want a number from %d to %d", fields[0], MinSide, MaxSide)
	}
	for i := range squares {
		squares[i], err = chess.ParseSquare(fields[1+i])
		if err != nil {
			return Position{}, err
		}
	}
	return Start(side, squares[0], squares[1], squares[2])
}

// FromBoard returns the race at any stage, also one that is over.
func FromBoard(board chess.Position) (Position, error) {
	size := board.Size()
	if size.Files != size.Ranks || size.Files < MinSide {
		return Position{}, fmt.Errorf("board is %s, want a square one from %dx%[2]d to %dx%[3]d", size, MinSide, MaxSide)
	}
	if board.Rules() != (chess.Rules{}) {
		return Position{}, errors.New("the pawn race has no defined pieces, and no other promotions")
	}
	if board.King(chess.Black) == chess.NoSquare {
		return Position{}, errors.New("the pawn race needs exactly one black king")
	}
	var men [2]int
	for sq, piece := range board.Men() {
		if piece == chess.King.Of(chess.Black) {
			continue
		}
		men[piece.Color()]++
		if men[piece.Color()] > 1 {
			return Position{}, fmt.Errorf("the %s on %s is one man too many: each side has one pawn, or what it promoted to", piece, sq)
		}
		if err := checkMan(&board, sq, piece); err != nil {
			return Position{}, err
		}
	}
	if men[chess.White] == 0 && board.Turn() == chess.Black {
		return Position{}, errors.New("the white pawn is gone, so the race ended with White to move, not Black")
	}
	if board.Castling() != chess.NoCastling {
		return Position{}, errors.New("the pawn race has no castling")
	}
	return Position{board}, nil
}

func checkMan(board *chess.Position, sq chess.Square, piece chess.Piece) error {
	last := board.Size().Ranks - 1
	switch {
	case piece.Role() == chess.Pawn:
		if sq.Rank() == 0 || sq.Rank() == last {
			return fmt.Errorf("the %s is on %s, want ranks 2 to %d", piece, sq, last)
		}
	case piece.Color() == chess.Black && slices.Contains(board.Rules().Promotions(), piece.Role()):
	case piece == chess.Queen.Of(chess.White) && sq.Rank() == last && board.Turn() == chess.Black:
	default:
		return fmt.Errorf("the %s on %s cannot arise in the pawn race", piece, sq)
	}
	return nil
}

// Board returns the men as a chess position, which has no white king.
func (p Position) Board() chess.Position { return p.board }

// Oddities lists what breaks the problem's statement but can be played on: a king attacked
// with White to move. White does not capture it.
func (p Position) Oddities() []string {
	king := p.board.King(chess.Black)
	if p.board.Turn() == chess.White && len(p.board.Attackers(king, chess.White)) > 0 {
		return []string{fmt.Sprintf("the king on %s is attacked, but it is White's move", king)}
	}
	return nil
}

// Moves returns the legal moves. A side that has none has lost.
func (p Position) Moves() []chess.Move { return appendMoves(nil, &p.board) }

// After returns the position after a move, which must be legal.
func (p Position) After(m chess.Move) Position {
	p.board.Play(m)
	return p
}

// appendMoves narrows the moves of chess to those of the race: White promotes
// only to a queen, and that ends the game.
func appendMoves(moves []chess.Move, board *chess.Position) []chess.Move {
	if hasPromoted(board) {
		return moves
	}
	moves = board.AppendMoves(moves)
	if board.Turn() == chess.Black {
		return moves
	}
	return slices.DeleteFunc(moves, func(m chess.Move) bool { return m.Promotion != chess.NoRole && m.Promotion != chess.Queen })
}

func hasPromoted(board *chess.Position) bool {
	for _, first := range board.Men() {
		return first == chess.Queen.Of(chess.White)
	}
	return false
}

// Ending is how a race ended.
type Ending uint8

// The endings. Only Promoted is a win for White.
const (
	Running Ending = iota
	Promoted
	Taken
	Blocked
)

// Ending tells whether the race is over, and how.
func (p Position) Ending() Ending {
	if hasPromoted(&p.board) {
		return Promoted
	}
	if len(p.Moves()) > 0 {
		return Running
	}
	for _, piece := range p.board.Men() {
		if piece.Color() == chess.White {
			return Blocked
		}
	}
	return Taken
}
