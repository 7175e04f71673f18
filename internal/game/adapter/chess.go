package adapter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/unwinnable"
)

// Chess is chess on any board.
var Chess = &game.Game{
	Name: "chess", HasClock: true, Mates: true, HasNotation: true, MostTableMen: MaxChessMen,
	MoveHash: hashSquares, Parse: parseChess, Adopt: adoptChess, Open: openChess, ProveMate: proveMate, Tables: chessTables, Finder: chessFinder, Dealer: chessDealer,
}

// FromChess adapts a chess position.
func FromChess(p chess.Position) game.Position { return &chessPosition{chessboard{p}} }

// AsChess returns the board of a game that is played on a chessboard.
func AsChess(p game.Position) (chess.Position, bool) {
	if on, ok := p.(interface{ men() *chess.Position }); ok {
		return *on.men(), true
	}
	return chess.Position{}, false
}

func parseChess(text string) (game.Position, []string, error) {
	board, warnings, err := chess.ParseFEN(text)
	if err != nil {
		return nil, nil, err
	}
	return FromChess(board), warnings, nil
}

func adoptChess(other game.Position) (game.Position, error) {
	board, ok := AsChess(other)
	if !ok {
		return nil, game.ErrOtherBoard
	}
	return FromChess(board), nil
}

type chessPosition struct{ chessboard }

func (*chessPosition) Game() *game.Game     { return Chess }
func (p *chessPosition) String() string     { return p.board.String() }
func (p *chessPosition) Clock() int         { return p.board.Clock() }
func (p *chessPosition) Oddities() []string { return p.board.Oddities() }
func (p *chessPosition) Validate() error    { return p.board.Validate() }
func (p *chessPosition) HasTooFewMen() bool { return p.board.InsufficientMaterial() }
func (p *chessPosition) Board() game.Board  { return &chessPlayer{p.board} }

func (p *chessPosition) CannotWin(side game.Side) bool {
	if side == p.Turn() {
		return unwinnable.For(p.board.Turn(), &p.board)
	}
	return unwinnable.For(p.board.Turn().Other(), &p.board)
}

func (p *chessPosition) ChessBoard() *chess.Position { return &p.board }

func (p *chessPosition) IsOrdinaryChess() bool {
	for _, piece := range p.board.Men() {
		if role := piece.Role(); role == chess.Archbishop || role == chess.Chancellor || role == chess.Amazon {
			return false
		}
	}
	return p.board.Size() == chess.Standard() && p.board.Rules() == chess.Rules{}
}

func (p *chessPosition) Ending() game.Ending {
	switch p.board.Status() {
	case chess.Checkmate:
		return game.Lost
	case chess.Stalemate:
		return game.Stalemate
	default:
		return game.Playing
	}
}

func (p *chessPosition) Moves() []game.Move {
	return each(p.board.AppendMoves(make([]chess.Move, 0, 96)), packChess)
}

func (p *chessPosition) Gains() []game.Move {
	return p.gainsAmong(p.board.AppendMoves(make([]chess.Move, 0, 96)))
}

func (p *chessPosition) After(m game.Move) game.Position {
	next := *p
	playChess(&next.board, m)
	return &next
}

func playChess(board *chess.Position, m game.Move) {
	if m == game.Pass {
		board.Pass()
		return
	}
	board.Play(unpackChess(m))
}

func (p *chessPosition) ParseMove(text string) (game.Move, error) {
	m, err := p.board.ParseMove(text)
	return packChess(m), err
}

func (p *chessPosition) Perft(depth int) uint64 {
	board := p.board
	return board.Perft(depth)
}

func (p *chessPosition) Rearranged(turn game.Side, shifts ...game.Shift) (game.Position, bool) {
	return p.rearranged(turn, shifts, regularChess)
}

func regularChess(board chess.Position) (game.Position, bool) {
	return FromChess(board), board.Validate() == nil
}

func (p *chessPosition) Status() string {
	mover, waiter := phrase.Capital(p.Turn()), phrase.Capital(p.Turn().Other())
	switch p.Ending() {
	case game.Lost:
		return fmt.Sprintf("Checkmate: %s has won.", waiter)
	case game.Stalemate:
		return fmt.Sprintf("Stalemate: %s has no move and is not in check. It is a draw.", mover)
	default:
		return p.toMove()
	}
}

func (p *chessPosition) Defeat() (game.FactKind, string) {
	return game.FactCheckmate, phrase.Capital(p.Turn()) + " is mated"
}

// chessPlayer plays on one board, since a chess position is too large to copy at each move of a long file.
type chessPlayer struct{ board chess.Position }

func (b *chessPlayer) Play(m game.Move)        { playChess(&b.board, m) }
func (b *chessPlayer) Clock() int              { return b.board.Clock() }
func (b *chessPlayer) Position() game.Position { return FromChess(b.board) }

// nullMoves is the ways in which programs write a move that is left out.
var nullMoves = []string{"--", "z0", "0000", "@@@@", "<>", "null", "pass"}

func (b *chessPlayer) ParseMove(text string) (game.Move, error) {
	m, err := b.board.ParseMove(text)
	switch {
	case err == nil || !slices.Contains(nullMoves, strings.ToLower(strings.TrimRight(text, "!?"))):
		return packChess(m), err
	case b.board.InCheck():
		return 0, fmt.Errorf("%w %q in %s: a side in check cannot pass", chess.ErrIllegalMove, text, b.board.String())
	default:
		return game.Pass, nil
	}
}

func (b *chessPlayer) Shows(p game.Position) bool {
	other, ok := p.(*chessPosition)
	return ok && other.board == b.board
}
