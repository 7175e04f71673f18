package problems

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
	"github.com/verdict-solver/verdict/pawnrace"
)

// raceReasons explains the result of a race.
type raceReasons struct {
	// holding is the squares from which the black king would win.
	holding []chess.Square
	// lines starts with best play. Where White loses, it also answers each other first move.
	lines []raceLine
}

// raceLine is play to the end of a race.
type raceLine struct {
	moves           []chess.Move
	names           []string
	end             pawnrace.Position
	endsByEnPassant bool
	// obstruction is set if Black's own king has kept its queen from stopping the pawn.
	obstruction *obstruction
}

// obstruction is a move that a queen would have but for its king.
type obstruction struct {
	chess.Move
	king chess.Square
}

func (o obstruction) String() string {
	return fmt.Sprintf("The queen on %s would stop the pawn by going to %s, but its own king on %s is in the way.", o.From, o.To, o.king)
}

// obstructionIn returns what keeps Black, to move, from taking or blocking the pawn with a queen, if that is its own king.
func obstructionIn(board chess.Position) *obstruction {
	king, legal := board.King(chess.Black), board.Moves()
	// In check, the queen's move would be illegal even without the king in its way.
	if board.Turn() != chess.Black || board.InCheck() {
		return nil
	}
	board.Put(king, chess.NoPiece)
	for _, m := range board.Moves() {
		blocks := board.At(chess.SquareAt(m.To.File(), m.To.Rank()-1)) == chess.Pawn.Of(chess.White)
		if board.At(m.From).Role() == chess.Queen && (blocks || board.IsCapture(m)) && m.To != king && !slices.Contains(legal, m) {
			return &obstruction{m, king}
		}
	}
	return nil
}

func (r race) reasons(ctx context.Context) (why raceReasons, err error) {
	var search pawnrace.Search
	for i := range r.side * r.side {
		other := r
		other.men[2] = chess.SquareAt(i%r.side, i/r.side)
		if !other.isLegal() {
			continue
		}
		if winner, err := search.Winner(ctx, other.position()); err != nil {
			return why, err
		} else if winner == chess.Black {
			why.holding = append(why.holding, other.men[2])
		}
	}
	start := raceLine{end: r.position()}
	best, err := start.playedOut(ctx, &search)
	why.lines = []raceLine{best}
	if err != nil || len(best.moves) == 0 || best.end.Ending() == pawnrace.Promoted {
		return why, err
	}
	for _, m := range start.end.Moves() {
		if m == best.moves[0] {
			continue
		}
		other, err := start.then(m).playedOut(ctx, &search)
		if err != nil {
			return why, err
		}
		why.lines = append(why.lines, other)
	}
	return why, nil
}

func (l raceLine) then(m chess.Move) raceLine {
	board := l.end.Board()
	name := board.SAN(m)
	isEnPassant := board.IsCapture(m) && board.At(m.To) == chess.NoPiece
	if isEnPassant {
		name += " e.p."
	}
	return raceLine{append(l.moves, m), append(l.names, name), l.end.After(m), isEnPassant, cmp.Or(obstructionIn(board), l.obstruction)}
}

// playedOut returns the line with best play added.
func (l raceLine) playedOut(ctx context.Context, search *pawnrace.Search) (_ raceLine, err error) {
	for l.end.Ending() == pawnrace.Running {
		var value, after outcome.Value
		value, err = search.Value(ctx, l.end)
		if err != nil {
			return l, err
		}
		for _, m := range likeliestFirst(l.end) {
			after, err = search.Value(ctx, l.end.After(m))
			if err != nil {
				return l, err
			}
			if after.Back() == value {
				l = l.then(m)
				break
			}
		}
	}
	return l, nil
}

// likeliestFirst orders moves as a player would try them, so that a lost race shows why the natural defence fails.
// Black runs with its pawn if that queens before White's does, and otherwise goes for the square where White will.
func likeliestFirst(p pawnrace.Position) []chess.Move {
	board, moves := p.Board(), p.Moves()
	if board.Turn() == chess.White {
		return moves
	}
	var white chess.Square
	for sq, piece := range board.Men() {
		if piece.Color() == chess.White {
			white = sq
		}
	}
	last := board.Size().Ranks - 1
	cost := func(m chess.Move) int {
		if board.At(m.From).Role() == chess.Pawn && m.To.Rank() < last-white.Rank()-1 && cmp.Or(m.Promotion, chess.Queen) == chess.Queen {
			return m.To.Rank() - last
		}
		files, ranks := m.To.File()-white.File(), m.To.Rank()-last
		if board.At(m.From).Role() == chess.Pawn {
			return math.MaxInt
		}
		return files*files + ranks*ranks
	}
	slices.SortStableFunc(moves, func(a, b chess.Move) int { return cmp.Compare(cost(a), cost(b)) })
	return moves
}

func (l raceLine) numbered() []string { return phrase.Numbered(l.names, 1, false) }

func (l raceLine) ending() string {
	if l.endsByEnPassant {
		return "The white pawn is taken en passant."
	}
	return draw.RaceEnd(l.end)
}

func (why raceReasons) legend(mark string) string {
	if len(why.holding) == 0 {
		return "The black king would hold from no square."
	}
	return fmt.Sprintf("The black king would hold from each square marked %s.", mark)
}

func (r race) ExplainAsText(ctx context.Context, style draw.Style) (string, error) {
	why, err := r.reasons(ctx)
	if err != nil {
		return "", err
	}
	marks := map[chess.Square]draw.Mark{}
	for _, sq := range why.holding {
		marks[sq] = draw.Holds
	}
	board := r.position().Board()
	out := draw.Chess(&board, marks, style) + "\n" + why.legend("+") + "\n"
	const lead = "Best play: "
	best := why.lines[0]
	if len(best.moves) > 0 {
		out += phrase.Wrap(lead, len(lead), best.numbered(), " ")
	}
	if best.obstruction != nil && best.end.Ending() == pawnrace.Promoted {
		out += phrase.Paragraph(best.obstruction.String())
	}
	out += best.ending() + "\n"
	for _, other := range why.lines[1:] {
		out += phrase.Wrap("Also lost: ", len(lead), other.numbered(), " ")
	}
	return out, nil
}

func (r race) explain(ctx context.Context) (Explanation, error) {
	why, err := r.reasons(ctx)
	if err != nil {
		return Explanation{}, err
	}
	// Where White loses every way, the one that a solution is likeliest to miss comes first.
	if i := slices.IndexFunc(why.lines, func(l raceLine) bool { return l.endsByEnPassant }); i > 0 {
		why.lines[0], why.lines[i] = why.lines[i], why.lines[0]
	}
	e := Explanation{Position: r.position().String()}
	for _, l := range why.lines {
		reason := l.ending()
		if len(l.moves) > 0 {
			reason = fmt.Sprintf("%s after %s", strings.TrimSuffix(reason, "."), strings.TrimSuffix(strings.Join(l.numbered(), " "), ".")) + "."
		}
		e.Reasons = append(e.Reasons, reason)
	}
	if best := why.lines[0]; best.obstruction != nil && best.end.Ending() == pawnrace.Promoted {
		e.Reasons = append(e.Reasons, best.obstruction.String())
		e.Mark(draw.AttackMark, best.obstruction.From, best.obstruction.king)
	}
	e.Reasons = append(e.Reasons, why.legend("with a dot"))
	for _, sq := range why.holding {
		e.Mark(draw.HoldMark, sq, sq)
	}
	for ply, m := range why.lines[0].moves {
		e.Mark([...]draw.LinkKind{draw.BestMoveMark, draw.AttackMark}[ply%2], m.From, m.To)
		e.Line = append(e.Line, m.String())
	}
	return e, nil
}
