package pawnrace

import (
	"context"
	"math"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Search solves races exactly, and remembers what it has proved, so related
// positions are cheap. White's every move advances its pawn, so no position
// repeats and the game tree is finite.
//
// The zero Search is ready to use. It is not safe for concurrent use.
type Search struct {
	known    map[stateKey]bounds // the transposition table
	kingMaps map[arrangement]*kingMap
	nodes    int
	err      error // why the current search stopped; nothing is recorded after it
}

// maxKnown bounds the memory kept between searches.
const maxKnown = 1 << 20

// stateKey packs the board's side, the turn, the en passant right and each man's square and piece.
type stateKey uint64

func keyOf(board *chess.Position) stateKey {
	key := stateKey(board.Size().Files)<<2 | stateKey(board.Turn())<<1
	if board.EnPassant() != chess.NoSquare {
		key |= 1
	}
	for sq, piece := range board.Men() {
		key = key<<15 | stateKey(sq)<<5 | stateKey(piece.Role())<<1 | stateKey(piece.Color())
	}
	return key
}

// horizon is a limit on the plies of a search. No race lasts as long as forever.
type horizon uint8

const forever horizon = math.MaxUint8

// bounds is what is proved about the plies that each side needs to win:
// atLeast <= plies < under. A field is 0 while that bound is unknown.
type bounds [2]struct{ atLeast, under horizon }

// Winner returns the side that wins with perfect play. It fails only if ctx ends.
func (s *Search) Winner(ctx context.Context, p Position) (chess.Color, error) {
	if s.known == nil || len(s.known) > maxKnown {
		s.known = map[stateKey]bounds{}
	}
	s.err = nil
	if s.winsUnder(ctx, &p.board, chess.White, forever) {
		return chess.White, s.err
	}
	return chess.Black, s.err
}

// Value returns the result for the side to move, and the plies to the end when
// the winner hurries and the loser delays. It fails only if ctx ends.
func (s *Search) Value(ctx context.Context, p Position) (outcome.Value, error) {
	if f, ok := arrangementOf(&p.board); ok {
		return s.fromKingMap(ctx, f, pointOf(p.board.King(chess.Black)))
	}
	return s.searched(ctx, p)
}

// searched does the work of Value by iterative deepening: it raises the limit until the winner wins within it.
func (s *Search) searched(ctx context.Context, p Position) (outcome.Value, error) {
	winner, err := s.Winner(ctx, p)
	if err != nil {
		return outcome.Value{}, err
	}
	// The winner makes the last move, which fixes the parity.
	plies, value := 0, outcome.LossIn
	if winner == p.board.Turn() {
		plies = 1
		value = outcome.WinIn
	}
	for !s.winsUnder(ctx, &p.board, winner, horizon(plies+1)) && s.err == nil {
		plies += 2
	}
	if s.err != nil {
		return outcome.Value{}, s.err
	}
	return value(plies), nil
}

// winsUnder reports whether the side can force the game to end in its favour in fewer than limit plies.
func (s *Search) winsUnder(ctx context.Context, board *chess.Position, side chess.Color, limit horizon) bool {
	onMove := board.Turn() == side
	if limit == 0 || limit == 1 && onMove {
		return false
	}
	s.nodes++
	if s.nodes%4096 == 0 {
		s.err = ctx.Err()
	}
	if s.err != nil {
		return false
	}
	var buffer [4*MaxSide + 8]chess.Move
	if limit <= 2 && !onMove {
		return len(appendMoves(buffer[:0], board)) == 0
	}
	key := keyOf(board)
	known := s.known[key]
	if b := known[side]; limit <= b.atLeast {
		return false
	} else if b.under != 0 && limit >= b.under {
		return true
	}
	next := limit
	if limit != forever {
		next--
	}
	wins := !onMove
	for _, m := range kingLast(appendMoves(buffer[:0], board), board.King(chess.Black)) {
		undo := board.Play(m)
		wins = s.winsUnder(ctx, board, side, next)
		board.TakeBack(undo)
		if wins == onMove {
			break
		}
	}
	if s.err != nil {
		return false
	}
	if wins {
		known[side].under = limit
	} else {
		known[side].atLeast = limit
	}
	s.known[key] = known
	return wins
}

// kingLast tries the pawn or its promoted piece first: a queen settles the race at once.
func kingLast(moves []chess.Move, king chess.Square) []chess.Move {
	first := 0
	for i, m := range moves {
		if m.From != king {
			moves[first], moves[i] = moves[i], moves[first]
			first++
		}
	}
	return moves
}
