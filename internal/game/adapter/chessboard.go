package adapter

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// chessboard is what the games on a chessboard share: the form of a move, and the display.
type chessboard struct{ board chess.Position }

// A move is packed as its first square, its last and its promotion, in that order from the lowest bit.
const squareBits = 12

func packChess(m chess.Move) game.Move {
	return game.Move(m.From) | game.Move(m.To)<<squareBits | game.Move(m.Promotion)<<(2*squareBits)
}

func unpackChess(m game.Move) chess.Move {
	const mask = 1<<squareBits - 1
	return chess.Move{From: chess.Square(m & mask), To: chess.Square(m >> squareBits & mask), Promotion: chess.Role(m >> (2 * squareBits))}
}

// hashSquares has a bit for each of a move's two squares, of which one is emptied and one is filled. On a large board some squares share a bit.
func hashSquares(packed game.Move) uint64 {
	m := unpackChess(packed)
	return 1<<((m.From.Rank()*8+m.From.File())%64) ^ 1<<((m.To.Rank()*8+m.To.File())%64)
}

func (c *chessboard) men() *chess.Position { return &c.board }
func (c *chessboard) Turn() game.Side      { return game.Side(c.board.Turn().String()) }
func (c *chessboard) MoveNumber() int      { return c.board.MoveNumber() }
func (c *chessboard) Men() int             { return c.board.Count() }

func (*chessboard) Name(m game.Move) string {
	if m == game.Pass {
		return "0000"
	}
	return unpackChess(m).String()
}

func (c *chessboard) Notation(m game.Move) string {
	if m == game.Pass {
		return "--"
	}
	return c.board.SAN(unpackChess(m))
}

func (c *chessboard) Identity() string {
	board := c.board
	board.ResetCounters()
	return board.String()
}

func (*chessboard) Places(packed game.Move) game.Places {
	if packed == game.Pass {
		return game.Places{}
	}
	m := unpackChess(packed)
	places := game.Places{From: placeName(m.From), To: placeName(m.To)}
	if m.Promotion != chess.NoRole {
		places.Promotion = string(m.Promotion.Letter())
	}
	return places
}

// regular returns a board as a position of some game, and whether it is a regular one.
type regular func(chess.Position) (game.Position, bool)

// relocations goes file by file, since races on one file share their solution.
func (c *chessboard) relocations(place string, asPosition regular) (all []game.Relocation) {
	from, _ := chess.ParseSquare(place) // no square holds no piece
	piece, size := c.board.At(from), c.board.Size()
	for i := 0; i < size.Files*size.Ranks && piece != chess.NoPiece; i++ {
		to := chess.SquareAt(i/size.Ranks, i%size.Ranks)
		board := c.board
		if to != from {
			if board.At(to) != chess.NoPiece {
				continue
			}
			board.Put(from, chess.NoPiece)
			board.Put(to, piece)
			board = withEnPassant(board, c.board.EnPassant())
		}
		if p, ok := asPosition(board); ok {
			all = append(all, game.Relocation{Place: to.String(), Position: p})
		}
	}
	return all
}

// withEnPassant gives back the right to take on a square, which any change of the men has ended, if it can still be real.
func withEnPassant(board chess.Position, passed chess.Square) chess.Position {
	const field = 3
	if passed == chess.NoSquare {
		return board
	}
	fields := strings.Fields(board.String())
	fields[field] = passed.String()
	restored, _, err := chess.ParseFEN(strings.Join(fields, " "))
	if err != nil {
		return board
	}
	return restored
}

// dealerOf places some men on an empty board.
func dealerOf(empty chess.Position, men []chess.Piece, asPosition regular) game.Dealer {
	return func(random *rand.Rand) (game.Position, bool) {
		board, size := empty, empty.Size()
		squares := random.Perm(size.Files * size.Ranks)
		for i, piece := range men {
			board.Put(chess.SquareAt(squares[i]%size.Files, squares[i]/size.Files), piece)
		}
		return asPosition(board)
	}
}

// parseSize reads the size of a board. None is the standard one.
func parseSize(board string) (chess.Size, error) {
	return chess.ParseSize(cmp.Or(board, chess.Standard().String()))
}

func (c *chessboard) toMove() string {
	if c.board.InCheck() {
		return phrase.Capital(c.Turn()) + " is to move, and is in check."
	}
	return phrase.Capital(c.Turn()) + " is to move, and is not in check."
}

func (c *chessboard) kings() (squares []chess.Square) {
	for sq, piece := range c.board.Men() {
		if piece.Role() == chess.King {
			squares = append(squares, sq)
		}
	}
	return squares
}

func (c *chessboard) attacks() []game.Attack {
	all := []game.Attack{}
	for _, king := range c.kings() {
		for _, by := range c.board.Attackers(king, c.board.At(king).Color().Other()) {
			all = append(all, game.Attack{King: king.String(), By: by.String()})
		}
	}
	return all
}

func (c *chessboard) Facts() game.Facts {
	return game.Facts{Status: c.board.Status().String(), Checks: c.attacks()}
}

func (c *chessboard) Diagram(style draw.Style) (s game.Diagram) {
	marks := map[chess.Square]draw.Mark{}
	for _, king := range c.kings() {
		if sentence, attacked := draw.Attack(&c.board, king, marks); attacked {
			s.Notes = append(s.Notes, sentence)
		}
	}
	s.Drawing = draw.Chess(&c.board, marks, style)
	return s
}

func (c *chessboard) Picture() draw.Picture {
	picture := draw.NewPicture(c.board.Size().Files, c.board.Size().Ranks)
	for sq, piece := range c.board.Men() {
		picture.Men[sq.String()] = string(piece.Letter())
	}
	picture.Rules = c.board.Rules().String()
	for _, role := range c.board.Rules().Defined() {
		picture.Lettered += string(role.Letter())
	}
	for _, a := range c.attacks() {
		picture.Marks = append(picture.Marks, draw.Link{Kind: draw.AttackMark, From: a.By, To: a.King})
	}
	return picture
}

func (c *chessboard) Material() eval.Material { return eval.ChessMaterial(&c.board) }
func (c *chessboard) Pressure() float64       { return eval.ChessPressure(&c.board) }

func (c *chessboard) gainsAmong(moves []chess.Move) []game.Move {
	queen := eval.BestPromotion(c.board.Rules())
	isQuiet := func(m chess.Move) bool { return !c.board.IsCapture(m) && m.Promotion != queen }
	return each(slices.DeleteFunc(moves, isQuiet), packChess)
}
