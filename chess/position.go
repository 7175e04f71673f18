package chess

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Position is an arrangement of men with the state of the game. Assignment
// copies it, and == compares it, clocks included. Make one with [Empty],
// [Start] or [ParseFEN], or with [Rules.Empty] or [Rules.ParseFEN].
type Position struct {
	rules        Rules
	cells        [gridCells]Piece
	men          [2]squareSet
	kings        [2]kingTally
	size         Size
	turn         Color
	rightHolders rightHolders
	enPassant    Square // set only while the capture is legal
	clock        int
	move         int
}

// squareSet has a word of files for each row of the grid, and a word that marks the rows in use.
type squareSet struct {
	rows  [gridSide]uint32
	inUse uint32
}

func (s *squareSet) toggle(sq Square) {
	row := sq / gridSide % gridSide
	s.rows[row] ^= 1 << (sq % gridSide)
	s.inUse &^= 1 << row
	if s.rows[row] != 0 {
		s.inUse |= 1 << row
	}
}

func (s *squareSet) add(sq Square) {
	s.rows[sq/gridSide%gridSide] |= 1 << (sq % gridSide)
	s.inUse |= 1 << (sq / gridSide % gridSide)
}

func (s *squareSet) has(sq Square) bool { return s.rows[sq/gridSide%gridSide]>>(sq%gridSide)&1 != 0 }

func (s *squareSet) all(yield func(Square) bool) {
	for rows := s.inUse; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros32(rows) % gridSide
		for files := s.rows[row]; files != 0; files &= files - 1 {
			if !yield(Square(row*gridSide+bits.TrailingZeros32(files)) % gridCells) {
				return
			}
		}
	}
}

// only returns the set's one square, or NoSquare if it has none or several.
func (s *squareSet) only() Square {
	row := bits.TrailingZeros32(s.inUse) % gridSide
	if bits.OnesCount32(s.inUse) != 1 || bits.OnesCount32(s.rows[row]) != 1 {
		return NoSquare
	}
	return Square(row*gridSide + bits.TrailingZeros32(s.rows[row]))
}

// kingTally counts a side's kings and XORs their squares, which gives the square if there is one king.
type kingTally struct {
	count  int16
	square Square
}

// Empty returns a board with no men and White to move.
func Empty(size Size) (Position, error) { return Rules{}.Empty(size) }

// Empty is like the function [Empty], for a position under these rules.
func (r Rules) Empty(size Size) (Position, error) {
	if err := size.validate(); err != nil {
		return Position{}, err
	}
	p := Position{rules: r, cells: noBoard, size: size, move: 1}
	for rank := range size.Ranks {
		clear(p.cells[SquareAt(0, rank):][:size.Files])
	}
	return p, nil
}

var noBoard = [gridCells]Piece(slices.Repeat([]Piece{offBoard}, gridCells))

// Start returns the position in which a standard game begins.
func Start() Position { return start }

var start, _, _ = ParseFEN("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")

// Rules returns the pieces and the promotions with which the position is played.
func (p *Position) Rules() Rules { return p.rules }

// Size returns the shape of the board.
func (p *Position) Size() Size { return p.size }

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn }

// ClockLimit is the halfmove clock at which the 50-move rule draws a game, unless the move that reaches it mates.
const ClockLimit = 100

// Clock returns the halfmove clock: the plies played since the last capture or pawn move.
func (p *Position) Clock() int { return p.clock }

// MoveNumber returns the number of the move about to be played, from 1.
func (p *Position) MoveNumber() int { return p.move }

// EnPassant returns the square on which a pawn can legally be taken en passant, or NoSquare.
func (p *Position) EnPassant() Square { return p.enPassant }

// At returns the piece on a square. It is NoPiece if the square is empty or off the board.
func (p *Position) At(sq Square) Piece {
	if sq >= gridCells || p.cells[sq] == offBoard {
		return NoPiece
	}
	return p.cells[sq]
}

// Men yields White's men and then Black's, each side's in order from a1.
func (p *Position) Men() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		for color := range p.men {
			for sq := range p.men[color].all {
				if !yield(sq, p.cells[sq]) {
					return
				}
			}
		}
	}
}

// Count returns the number of men.
func (p *Position) Count() (men int) {
	for row := margin; row < margin+p.size.Ranks; row++ {
		men += bits.OnesCount32(p.men[White].rows[row] | p.men[Black].rows[row])
	}
	return men
}

// King returns the square of the side's king, or NoSquare unless it has exactly one.
func (p *Position) King(c Color) Square {
	if p.kings[c&1].count != 1 {
		return NoSquare
	}
	return p.kings[c&1].square
}

// Put sets a piece on a square, or clears it with NoPiece. It ends the right to
// take en passant, and any castling right that needs the square. A square off
// the board is ignored, and a piece that the position's rules lack clears the square.
func (p *Position) Put(sq Square, piece Piece) {
	if !p.size.Contains(sq) {
		return
	}
	if p.cells[sq] != NoPiece {
		p.lift(sq)
	}
	if role := piece.Role(); p.rules.has(role) {
		p.drop(sq, role.Of(piece.Color()))
	}
	p.enPassant = NoSquare
	p.rightHolders = p.rightHolders.without(homeOf[sq])
}

// SetTurn gives the move to a side. A change ends the right to take en passant.
func (p *Position) SetTurn(c Color) {
	if c&1 != p.turn {
		p.turn = c & 1
		p.enPassant = NoSquare
	}
}

// Pass makes a null move: the other side has the turn, and the counters go on. The side to move must not be in check.
func (p *Position) Pass() {
	p.clock++
	p.handOver()
}

// ResetCounters sets the clock to 0 and the move number to 1, after which == ignores how the position arose.
func (p *Position) ResetCounters() {
	p.clock = 0
	p.move = 1
}

func (p *Position) lift(sq Square) Piece {
	piece := p.cells[sq%gridCells]
	p.cells[sq%gridCells] = NoPiece
	p.tally(sq, piece, -1)
	return piece
}

func (p *Position) drop(sq Square, piece Piece) {
	p.cells[sq%gridCells] = piece
	p.tally(sq, piece, +1)
}

func (p *Position) tally(sq Square, piece Piece, change int16) {
	p.men[piece.Color()].toggle(sq)
	if piece.Role() == King {
		kings := &p.kings[piece.Color()]
		kings.count += change
		kings.square ^= sq
	}
}

// Oddities lists what keeps the position from being a game of chess: a king
// missing or extra, a pawn on an end rank, the side that is not to move in check.
func (p *Position) Oddities() []string {
	var odd []string
	for color := White; color <= Black; color++ {
		switch count := p.kings[color].count; count {
		case 0:
			odd = append(odd, fmt.Sprintf("there is no %s king", color))
		case 1:
		default:
			odd = append(odd, fmt.Sprintf("there are %d %s kings", count, color))
		}
	}
	for sq, piece := range p.Men() {
		if piece.Role() == Pawn && (sq.Rank() == 0 || sq.Rank() == p.size.Ranks-1) {
			odd = append(odd, fmt.Sprintf("the %s on %s stands on an end rank", piece, sq))
		}
	}
	waiting := p.turn.Other()
	switch {
	case !p.kingAttacked(waiting):
	case p.InCheck():
		odd = append(odd, "both kings are attacked")
	default:
		odd = append(odd, fmt.Sprintf("the %s king is attacked, but it is %s's move", waiting, p.turn))
	}
	return odd
}

// Validate returns the first of the position's oddities as an error.
// A valid position need not be reachable from the start.
func (p *Position) Validate() error {
	if odd := p.Oddities(); len(odd) > 0 {
		return errors.New(odd[0])
	}
	return nil
}

// InsufficientMaterial reports whether the men are too few for any mate: bare
// kings, with one knight, or with bishops that all stand on one colour.
func (p *Position) InsufficientMaterial() bool {
	var knights int
	var bishops [2]int // by the colour of their squares
	for sq, piece := range p.Men() {
		switch moves := p.rules.reachesOf(piece.Role()); {
		case piece.Role() == King:
		case moves == roles[Knight].reaches:
			knights++
		case moves == roles[Bishop].reaches:
			bishops[(sq.File()+sq.Rank())%2]++
		default:
			return false
		}
	}
	return knights+min(bishops[0], 1)+min(bishops[1], 1) <= 1
}

// Status says whether the side to move is in check, and whether it has a move.
type Status uint8

// The statuses. Normal is a side that has a move and is not in check.
const (
	Normal Status = iota
	Check
	Checkmate
	Stalemate
)

// String returns "none", "check", "checkmate" or "stalemate".
func (s Status) String() string { return [...]string{"none", "check", "checkmate", "stalemate"}[s&3] }

// Status returns the status of the side to move. It takes no account of the draws by material, clock or repetition.
func (p *Position) Status() Status {
	inCheck, canMove := p.InCheck(), p.canMove()
	switch {
	case inCheck && canMove:
		return Check
	case inCheck:
		return Checkmate
	case canMove:
		return Normal
	default:
		return Stalemate
	}
}
