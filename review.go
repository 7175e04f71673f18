package verdict

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/outcome"
)

// Review is what perfect play makes of a game.
type Review struct {
	// Final is the position after the last move.
	Final Position
	// Plies holds, in order, each move whose position and every alternative are known.
	Plies []Ply
	// Unknown counts the positions that were passed over.
	Unknown int
	// Missing lists the tables that would have answered some of those.
	Missing []Lack
}

// Lack is a missing table, with the number of a game's positions that it holds.
type Lack struct {
	Missing
	Positions int
}

// Ply is a move that was played, beside the others.
type Ply struct {
	// Number counts from 1 at the first move of the record.
	Number int
	// Before is the position's result for the mover, and Played what the move made of it.
	Before outcome.Result
	Played MoveWorth
	// Best is every move that keeps Before, the best first.
	Best []MoveWorth
	// Choices is the number of legal moves.
	Choices int
	// Punishment is best play after a mistake: to the end if that loses, else a few plies that hold the draw.
	Punishment []Move
}

// IsMistake reports whether the move changed the result.
func (p Ply) IsMistake() bool { return p.Played.Value.Result() != p.Before }

// IsOnlyMove reports whether the move alone kept a win or a draw, where there was a choice.
func (p Ply) IsOnlyMove() bool { return !p.IsMistake() && len(p.Best) == 1 && p.Choices > 1 }

// Review values a game. Each move must be one of the position that the move
// before it leads to. Positions whose tables are missing and past the budget
// are passed over. The query's Brief does not matter.
func (s *Solver) Review(ctx context.Context, start Position, moves []Move, q Query) (Review, error) {
	if err := cmp.Or(q.Validate(start), ctx.Err()); err != nil {
		return Review{}, err
	}
	r := Review{Final: start}
	for i, m := range moves {
		if !m.isFrom(start, moves[:i]) {
			return Review{}, fmt.Errorf("ply %d is not a move of the position that it is played in", i+1)
		}
	}
	if len(moves) > 0 {
		r.Final = moves[len(moves)-1].After()
	}
	in := s.inquire(ctx, q)
	defer in.end()
	// From the end, so that a budget goes to the small tables first.
	_, err := in.reviewPosition(&r, r.Final)
	for i := len(moves) - 1; i >= 0 && err == nil; i-- {
		err = in.reviewMove(&r, moves[i], i+1)
	}
	if err != nil {
		return Review{}, err
	}
	slices.Reverse(r.Plies)
	return r, nil
}

// isFrom reports whether a move belongs to the position that some earlier moves lead to.
func (m Move) isFrom(start Position, earlier []Move) bool {
	if m.from == nil || m.from == start && len(earlier) == 0 {
		return m.from != nil
	}
	if len(earlier) == 0 {
		return m.from.String() == start.String()
	}
	last := earlier[len(earlier)-1]
	before, isChess := last.from.(*chessPosition)
	if now, alsoChess := m.from.(*chessPosition); isChess && alsoChess {
		board := before.Position
		board.Play(last.chess)
		return board == now.Position
	}
	return m.from.String() == last.After().String()
}

func isOver(s chess.Status) bool { return s == chess.Checkmate || s == chess.Stalemate }

// reviewPosition returns a position's worth, and counts it if that is unknown.
func (in *inquiry) reviewPosition(r *Review, p Position) (Worth, error) {
	if board, ok := p.(*chessPosition); ok && board.Count() > chesstable.MaxMen && (p != r.Final || !isOver(board.Status())) {
		r.Unknown++
		return Worth{}, nil
	}
	in.missing = nil
	w, err := in.worth(p)
	if err != nil || w.Value.Result() != outcome.Unknown {
		return w, err
	}
	r.Unknown++
	if in.missing.Buildable {
		i := slices.IndexFunc(r.Missing, func(lack Lack) bool { return lack.Table == in.missing.Table })
		if i < 0 {
			i = len(r.Missing)
			r.Missing = append(r.Missing, Lack{Missing: *in.missing})
		}
		r.Missing[i].Positions++
	}
	return w, nil
}

func (in *inquiry) reviewMove(r *Review, played Move, number int) error {
	w, err := in.reviewPosition(r, played.from)
	if err != nil || w.Value.Result() == outcome.Unknown {
		return err
	}
	moves, err := in.rank(played.from, w)
	if err != nil {
		return err
	}
	ply := Ply{Number: number, Before: w.Value.Result(), Choices: len(moves)}
	for _, m := range moves {
		if m.Value.Result() == outcome.Unknown {
			r.Unknown++
			return nil
		}
		if m.Move == played {
			ply.Played = m
		}
		if m.Value.Result() == ply.Before {
			ply.Best = append(ply.Best, m)
		}
	}
	if ply.IsMistake() {
		ply.Punishment, err = in.punish(played.After())
	}
	r.Plies = append(r.Plies, ply)
	return err
}

// punish returns best play from a position that is won or drawn for the side to move.
func (in *inquiry) punish(p Position) (line []Move, err error) {
	const holdingPlies = 3
	for len(line) < holdingPlies && (len(line) == 0 || len(tablesOf(p, false)) > 0) {
		a, err := in.analyze(p, Query{Fifty: in.fifty})
		if err != nil || a.Value.Result() != outcome.Draw || len(a.Moves) == 0 {
			return append(line, a.Line...), err
		}
		line = append(line, a.Moves[0].Move)
		p = a.Moves[0].Move.After()
	}
	return line, nil
}
