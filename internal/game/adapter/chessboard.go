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
func (c *chessboard) InCheck() bool        { return c.board.InCheck() }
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

// AllPlaces goes file by file, since races on one file share their solution.
func (c *chessboard) AllPlaces() (places []string) {
	size := c.board.Size()
	for i := range size.Files * size.Ranks {
		places = append(places, chess.SquareAt(i/size.Ranks, i%size.Ranks).String())
	}
	return places
}

func (c *chessboard) Lineup() (men []game.Man) {
	for sq, piece := range c.board.Men() {
		men = append(men, game.Man{Side: game.Side(piece.Color().String()), Role: game.Role(piece.Role().String()), Place: sq.String()})
	}
	return men
}

func (c *chessboard) rearranged(turn game.Side, shifts []game.Shift, asPosition regular) (game.Position, bool) {
	board := c.board
	square := func(place string) chess.Square {
		sq, _ := chess.ParseSquare(place) // no square holds no piece
		return sq
	}
	for _, s := range shifts {
		if board.At(square(s.From)) == chess.NoPiece {
			return nil, false
		}
		if s.From != s.To {
			board.Put(square(s.From), chess.NoPiece)
		}
	}
	for _, s := range shifts {
		if s.From == s.To {
			continue
		}
		if board.At(square(s.To)) != chess.NoPiece {
			return nil, false
		}
		board.Put(square(s.To), c.board.At(square(s.From)))
	}
	if turn == c.Turn() {
		return asPosition(withEnPassant(board, c.board.EnPassant()))
	}
	// A side that is left in check makes the position irregular.
	board.Pass()
	return asPosition(board)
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

func (c *chessboard) Features() game.Features {
	return game.Features{Status: c.board.Status().String(), Checks: c.attacks()}
}

func (c *chessboard) Diagram(style draw.Style, places ...draw.Label) (s game.Diagram) {
	marks := map[chess.Square]draw.Mark{}
	for _, label := range places {
		sq, _ := chess.ParseSquare(label.Place) // it is one of the board's
		marks[sq] = label.Mark()
	}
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

func (c *chessboard) Appeal(m game.Move) float64 { return eval.ChessAppeal(&c.board, unpackChess(m)) }

func (c *chessboard) gainsAmong(moves []chess.Move) []game.Move {
	queen := eval.BestPromotion(c.board.Rules())
	isQuiet := func(m chess.Move) bool { return !c.board.IsCapture(m) && m.Promotion != queen }
	return each(slices.DeleteFunc(moves, isQuiet), packChess)
}
