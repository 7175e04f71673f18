package verdict

import (
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/pawnrace"
)

// FromChess returns a chess position as a Position.
func FromChess(p chess.Position) Position { return &chessPosition{p} }

// FromMorris returns a Morris position as a Position.
func FromMorris(p morris.Position) Position { return morrisPosition{p} }

// FromTwoPawns returns a pawn race as a Position.
func FromTwoPawns(p pawnrace.Position) Position { return &racePosition{p} }

type chessPosition struct{ chess.Position }

func (*chessPosition) Game() Game                      { return Chess }
func (p *chessPosition) Turn() Side                    { return Side(p.Position.Turn().String()) }
func (p *chessPosition) Moves() []Move                 { return chessMoves(p, p.Position.Moves()) }
func (p *chessPosition) Chess() (chess.Position, bool) { return p.Position, true }
func (*chessPosition) Morris() (morris.Position, bool) { return morris.Position{}, false }
func (p *chessPosition) notation(m Move) string        { return p.SAN(m.chess) }

func chessMoves(from Position, moves []chess.Move) []Move {
	wrapped := make([]Move, len(moves))
	for i, m := range moves {
		wrapped[i] = Move{from: from, chess: m}
	}
	return wrapped
}

func (p *chessPosition) ParseMove(text string) (Move, error) {
	m, err := p.Position.ParseMove(text)
	return Move{from: p, chess: m}, err
}

func (p *chessPosition) Perft(depth int) uint64 {
	board := p.Position
	return board.Perft(depth)
}

func (p *chessPosition) after(m Move) Position {
	next := *p
	next.Play(m.chess)
	return &next
}

type racePosition struct{ pawnrace.Position }

func (*racePosition) Game() Game                      { return TwoPawns }
func (p *racePosition) Moves() []Move                 { return chessMoves(p, p.Position.Moves()) }
func (*racePosition) Validate() error                 { return nil }
func (p *racePosition) Chess() (chess.Position, bool) { return p.Board(), true }
func (*racePosition) Morris() (morris.Position, bool) { return morris.Position{}, false }
func (p *racePosition) after(m Move) Position         { return &racePosition{p.After(m.chess)} }

func (p *racePosition) Turn() Side {
	board := p.Board()
	return Side(board.Turn().String())
}

func (p *racePosition) notation(m Move) string {
	board := p.Board()
	return board.SAN(m.chess)
}

func (p *racePosition) ParseMove(text string) (Move, error) {
	board := p.Board()
	m, err := board.ParseMove(text)
	if err != nil && p.Turn() == White {
		// White can only promote to a queen, so it need not say so.
		if promotion, errQueen := board.ParseMove(text + "=Q"); errQueen == nil {
			m = promotion
			err = nil
		}
	}
	if err == nil && !slices.Contains(p.Position.Moves(), m) {
		err = fmt.Errorf("%w %.20q in %s", chess.ErrIllegalMove, text, p)
	}
	return Move{from: p, chess: m}, err
}

func (p *racePosition) Perft(depth int) (paths uint64) {
	if depth <= 0 {
		return 1
	}
	for _, m := range p.Moves() {
		paths += m.After().Perft(depth - 1)
	}
	return paths
}

type morrisPosition struct{ morris.Position }

func (morrisPosition) Game() Game                        { return Morris }
func (p morrisPosition) Turn() Side                      { return Side(p.Position.Turn().String()) }
func (morrisPosition) Chess() (chess.Position, bool)     { return chess.Position{}, false }
func (p morrisPosition) Morris() (morris.Position, bool) { return p.Position, true }
func (p morrisPosition) after(m Move) Position           { return morrisPosition{p.After(m.morris)} }
func (morrisPosition) notation(m Move) string            { return m.String() }

func (p morrisPosition) Moves() []Move {
	var moves []Move
	for _, m := range p.Position.Moves() {
		moves = append(moves, Move{from: p, morris: m})
	}
	return moves
}

func (p morrisPosition) ParseMove(text string) (Move, error) {
	m, err := p.Position.ParseMove(text)
	return Move{from: p, morris: m}, err
}
