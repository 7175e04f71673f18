package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/exhibit"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/outcome"
	"github.com/verdict-solver/verdict/pawnrace"
)

// raceReasons is why a race goes as it does.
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
	return raceLine{append(l.moves, m), append(l.names, name), l.end.After(m), isEnPassant}
}

// playedOut returns the line with best play added.
func (l raceLine) playedOut(ctx context.Context, search *pawnrace.Search) (_ raceLine, err error) {
	for l.end.Ending() == pawnrace.Running {
		var value, after outcome.Value
		value, err = search.Value(ctx, l.end)
		if err != nil {
			return l, err
		}
		for _, m := range l.end.Moves() {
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

func (l raceLine) numbered() []string { return render.Numbered(l.names, 1, false) }

func (l raceLine) ending() string {
	if l.endsByEnPassant {
		return "The white pawn is taken en passant."
	}
	return render.RaceEnd(l.end)
}

func (why raceReasons) legend(mark string) string {
	if len(why.holding) == 0 {
		return "The black king would hold from no square."
	}
	return fmt.Sprintf("The black king would hold from each square marked %s.", mark)
}

func (r race) explain(ctx context.Context, style render.Style) (string, error) {
	why, err := r.reasons(ctx)
	if err != nil {
		return "", err
	}
	marks := map[chess.Square]render.Mark{}
	for _, sq := range why.holding {
		marks[sq] = render.Holds
	}
	board := r.position().Board()
	out := render.Chess(&board, marks, style) + "\n" + why.legend("+") + "\n"
	const lead = "Best play: "
	best := why.lines[0]
	if len(best.moves) > 0 {
		out += render.Wrap(lead, len(lead), best.numbered(), " ")
	}
	out += best.ending() + "\n"
	for _, other := range why.lines[1:] {
		out += render.Wrap("Also lost: ", len(lead), other.numbered(), " ")
	}
	return out, nil
}

func (r race) exhibit(ctx context.Context) (exhibit.Exhibit, error) {
	why, err := r.reasons(ctx)
	if err != nil {
		return exhibit.Exhibit{}, err
	}
	// Where White loses every way, the one that a solution is likeliest to miss comes first.
	if i := slices.IndexFunc(why.lines, func(l raceLine) bool { return l.endsByEnPassant }); i > 0 {
		why.lines[0], why.lines[i] = why.lines[i], why.lines[0]
	}
	e := exhibit.Exhibit{Position: r.position().String()}
	for _, l := range why.lines {
		reason := l.ending()
		if len(l.moves) > 0 {
			reason = fmt.Sprintf("%s after %s", strings.TrimSuffix(reason, "."), strings.TrimSuffix(strings.Join(l.numbered(), " "), ".")) + "."
		}
		e.Reasons = append(e.Reasons, reason)
	}
	e.Reasons = append(e.Reasons, why.legend("with a dot"))
	for _, sq := range why.holding {
		e.Mark(render.HoldMark, sq, sq)
	}
	for ply, m := range why.lines[0].moves {
		e.Mark([...]render.LinkKind{render.BestMoveMark, render.AttackMark}[ply%2], m.From, m.To)
		e.Line = append(e.Line, m.String())
	}
	return e, nil
}
