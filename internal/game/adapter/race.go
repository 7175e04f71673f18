package adapter

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/pawnrace"
)

// Race is the pawn race of Timus 1216.
var Race = &game.Game{Name: raceName, IsDrawless: true, HasNotation: true, Parse: parseRace, Sketch: sketchRace, Adopt: adoptRace, Open: openRace, Dealer: raceDealer}

const raceName = "twopawns"

// FromRace adapts a pawn race.
func FromRace(p pawnrace.Position) game.Position { return &racePosition{chessboard{p.Board()}, p} }

func parseRace(text string) (game.Position, []string, error) {
	board, warnings, err := sketchRace(text)
	if err != nil {
		return nil, nil, err
	}
	race, err := adoptRace(board)
	if err != nil {
		return nil, nil, err
	}
	return race, warnings, nil
}

func sketchRace(text string) (game.Position, []string, error) {
	_, fen, _ := strings.Cut(text, " ")
	return parseChess(fen)
}

func adoptRace(other game.Position) (game.Position, error) {
	board, ok := AsChess(other)
	if !ok {
		return nil, game.ErrOtherBoard
	}
	race, err := pawnrace.FromBoard(board)
	if err != nil {
		return nil, err
	}
	return FromRace(race), nil
}

func regularRace(board chess.Position) (game.Position, bool) {
	race, err := pawnrace.FromBoard(board)
	return FromRace(race), err == nil && len(race.Oddities()) == 0
}

func raceDealer(_, board string, _ chess.Rules) (game.Dealer, error) {
	size, err := parseSize(board)
	empty, _ := chess.Empty(size) // it fails only as parseSize has
	return dealerOf(empty, []chess.Piece{chess.Pawn.Of(chess.White), chess.King.Of(chess.Black), chess.Pawn.Of(chess.Black)}, regularRace), err
}

type racePosition struct {
	chessboard
	race pawnrace.Position
}

func (*racePosition) Game() *game.Game         { return Race }
func (*racePosition) Kind() string             { return "pawn race" }
func (*racePosition) Clock() int               { return 0 }
func (*racePosition) Validate() error          { return nil }
func (*racePosition) Fault() game.Fault        { return game.Fault{} }
func (*racePosition) CannotWin(game.Side) bool { return false }
func (*racePosition) IsOrdinaryChess() bool    { return false }
func (*racePosition) HasTooFewMen() bool       { return false }
func (p *racePosition) String() string         { return p.race.String() }
func (p *racePosition) Oddities() []string     { return p.race.Oddities() }
func (p *racePosition) Board() game.Board      { return &stepper{p} }
func (p *racePosition) Moves() []game.Move     { return each(p.race.Moves(), packChess) }
func (p *racePosition) After(m game.Move) game.Position {
	return FromRace(p.race.After(unpackChess(m)))
}

func (p *racePosition) Gains() []game.Move { return p.gainsAmong(p.race.Moves()) }

func (p *racePosition) Rearranged(turn game.Side, shifts ...game.Shift) (game.Position, bool) {
	return p.rearranged(turn, shifts, regularRace)
}

func (p *racePosition) Ending() game.Ending {
	if p.race.Ending() == pawnrace.Running {
		return game.Playing
	}
	return game.Lost
}

func (p *racePosition) ParseMove(text string) (game.Move, error) {
	m, err := p.board.ParseMove(text)
	if err != nil && p.Turn() == game.White {
		// White can only promote to a queen, so it need not say so.
		if promotion, errQueen := p.board.ParseMove(text + "=Q"); errQueen == nil {
			m = promotion
			err = nil
		}
	}
	if err == nil && !slices.Contains(p.race.Moves(), m) {
		err = fmt.Errorf("%w %.20q in %s", chess.ErrIllegalMove, text, p)
	}
	return packChess(m), err
}

func (p *racePosition) Perft(depth int) uint64 { return racePerft(p.race, depth) }

func racePerft(race pawnrace.Position, depth int) (paths uint64) {
	if depth <= 0 {
		return 1
	}
	for _, m := range race.Moves() {
		paths += racePerft(race.After(m), depth-1)
	}
	return paths
}

func (p *racePosition) Status() string {
	if p.Ending() == game.Playing {
		return p.toMove()
	}
	return fmt.Sprintf("%s %s has won.", draw.RaceEnd(p.race), phrase.Capital(p.Turn().Other()))
}

func (p *racePosition) Defeat() (game.FactKind, string) {
	if p.race.Ending() == pawnrace.Promoted {
		return game.FactGameOver, "the white pawn has promoted, which wins at once"
	}
	sentence := draw.RaceEnd(p.race)
	return game.FactGameOver, strings.ToLower(sentence[:1]) + strings.TrimSuffix(sentence[1:], ".")
}

func openRace(game.Stock) game.Sources {
	return game.Sources{LookUps: []game.Source{new(raceSource)}}
}

// raceSource keeps its last search, so that related races share one solution. Threads that ask at once get one each.
type raceSource struct {
	idle atomic.Pointer[pawnrace.Search]
}

func (s *raceSource) Know(ctx context.Context, p game.Position, _ bool) (game.Answer, error) {
	solution := s.idle.Swap(nil)
	if solution == nil {
		solution = new(pawnrace.Search)
	}
	defer s.idle.Store(solution)
	value, err := solution.Value(ctx, p.(*racePosition).race)
	return game.Answer{Bounds: game.Exactly(value)}, err
}
