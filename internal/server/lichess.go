package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// category is a result with the 50-move rule's effect on it, for the side to move.
type category string

// worstFirst orders the categories, so also the moves that lead to them, best first.
var worstFirst = []category{"loss", "unknown", "blessed-loss", "draw", "cursed-win", "win"}

// zeroing is the distance to zeroing twice, since Verdict's is never rounded.
type zeroing struct {
	DTZ        *int `json:"dtz"`
	PreciseDTZ *int `json:"precise_dtz"`
}

// lichessPosition is the fields that the Lichess tablebase API gives for a position.
type lichessPosition struct {
	Checkmate            bool `json:"checkmate"`
	Stalemate            bool `json:"stalemate"`
	VariantWin           bool `json:"variant_win"`
	VariantLoss          bool `json:"variant_loss"`
	InsufficientMaterial bool `json:"insufficient_material"`
	zeroing
	DTM      *int     `json:"dtm"`
	DTW      *int     `json:"dtw"`
	DTC      *int     `json:"dtc"`
	Category category `json:"category"`
}

type moveName struct {
	UCI string `json:"uci"`
	SAN string `json:"san"`
}

type lichessMove struct {
	moveName
	Zeroing    bool `json:"zeroing"`
	Conversion bool `json:"conversion"`
	lichessPosition

	after chess.Position
}

func readFEN(r *http.Request) (chess.Position, error) {
	p, _, err := chess.ParseFEN(strings.ReplaceAll(r.URL.Query().Get("fen"), "_", " "))
	if err == nil && p.Size() != chess.Standard() {
		err = errors.New("the board is not 8x8")
	}
	err = cmp.Or(err, p.Validate())
	if err != nil {
		return p, badRequest(errors.New("invalid fen: " + err.Error()))
	}
	return p, nil
}

// signed is positive for a win, 0 for a draw, and nil where there is no distance.
func signed(v outcome.Value) *int {
	plies, ok := v.Plies()
	switch {
	case v.Result() == outcome.Draw:
		return new(0)
	case !ok:
		return nil
	case v.Result() == outcome.Loss:
		return new(-plies)
	default:
		return &plies
	}
}

// describe may build the position's tables, if the budget allows.
func (s *Server) describe(ctx context.Context, p chess.Position, mayBuild bool) (lichessPosition, error) {
	d := lichessPosition{Checkmate: p.Status() == chess.Checkmate, Stalemate: p.Status() == chess.Stalemate, InsufficientMaterial: p.InsufficientMaterial()}
	switch {
	case d.Checkmate:
		d.zeroing = zeroing{new(-1), new(-1)}
		d.Category = "loss"
		return d, nil
	case d.Stalemate || d.InsufficientMaterial:
		d.zeroing = zeroing{new(0), new(0)}
		d.DTM = new(0)
		d.Category = "draw"
		return d, nil
	}
	// The distances do not heed the clock. Only the category does.
	clock := p.Clock()
	query := verdict.Query{Brief: true, Fifty: true, StoredOnly: !mayBuild, NoProof: true}
	p.ResetCounters()
	if missing, err := s.solver.Missing(ctx, verdict.FromChess(p), query); err != nil || missing != nil && (!mayBuild || !missing.Buildable || missing.Time > s.budget) {
		d.Category = "unknown"
		return d, err
	}
	a, err := s.solver.Solve(ctx, verdict.FromChess(p), query)
	d.DTM = signed(a.WithoutFifty)
	d.Category = category(a.WithoutFifty.Result().String())
	if a.Value.Result() == a.WithoutFifty.Result() {
		d.zeroing = zeroing{signed(a.Zeroing), signed(a.Zeroing)}
	}
	if plies, decided := a.Zeroing.Plies(); !decided || clock+plies > chess.ClockLimit {
		d.Category = cmp.Or(map[category]category{"win": "cursed-win", "loss": "blessed-loss"}[d.Category], d.Category)
	}
	return d, err
}

// describeMoves sorts by category, and then by the given order. It builds nothing for a position that is unknown.
func (s *Server) describeMoves(ctx context.Context, p chess.Position, known category, order func(a, b *lichessMove) int) ([]*lichessMove, error) {
	moves := []*lichessMove{}
	for _, m := range p.Moves() {
		move := &lichessMove{moveName: moveName{m.String(), p.SAN(m)}, Conversion: p.IsCapture(m) || m.Promotion != chess.NoRole, after: p}
		move.after.Play(m)
		var err error
		move.lichessPosition, err = s.describe(ctx, move.after, known != "unknown")
		if err != nil {
			return nil, err
		}
		move.Zeroing = move.after.Clock() == 0
		moves = append(moves, move)
	}
	slices.SortFunc(moves, func(a, b *lichessMove) int {
		return cmp.Or(slices.Index(worstFirst, a.Category)-slices.Index(worstFirst, b.Category), order(a, b), strings.Compare(a.UCI, b.UCI))
	})
	return moves, nil
}

// Within a category the greater signed distance is the better move: nearer 0 for a win, further for a loss.

func byMate(a, b *lichessMove) int {
	return cmp.Or(*cmp.Or(b.DTM, new(0))-*cmp.Or(a.DTM, new(0)), byZeroing(a, b))
}

func byZeroing(a, b *lichessMove) int {
	left := func(m *lichessMove) int {
		switch {
		case m.Checkmate:
			return 1
		case m.Zeroing || m.DTZ == nil:
			return 0
		default:
			return *m.DTZ
		}
	}
	return left(b) - left(a)
}

func (s *Server) standard(w http.ResponseWriter, r *http.Request) (err error) {
	var answer struct {
		lichessPosition
		Moves []*lichessMove `json:"moves"`
	}
	p, err := readFEN(r)
	if err == nil {
		answer.lichessPosition, err = s.describe(r.Context(), p, true)
	}
	if err == nil {
		answer.Moves, err = s.describeMoves(r.Context(), p, answer.Category, byMate)
	}
	if err == nil {
		reply(w, answer)
	}
	return err
}

type mainlineStep struct {
	moveName
	zeroing
}

// mainline follows the distance to zeroing until mate, or until the clock draws the game. It is empty in a draw.
func (s *Server) mainline(w http.ResponseWriter, r *http.Request) error {
	p, err := readFEN(r)
	if err != nil {
		return err
	}
	d, err := s.describe(r.Context(), p, true)
	answer := struct {
		Mainline []mainlineStep `json:"mainline"`
		Winner   *string        `json:"winner"`
		zeroing
	}{Mainline: []mainlineStep{}, zeroing: d.zeroing}
	if winner, decided := map[category]chess.Color{"win": p.Turn(), "loss": p.Turn().Other()}[d.Category]; decided {
		answer.Winner = new(winner.String()[:1])
	}
	for err == nil && d.DTZ != nil && *d.DTZ != 0 && !d.Checkmate && p.Clock() < chess.ClockLimit {
		var moves []*lichessMove
		moves, err = s.describeMoves(r.Context(), p, d.Category, byZeroing)
		if err == nil {
			answer.Mainline = append(answer.Mainline, mainlineStep{moves[0].moveName, moves[0].zeroing})
			p = moves[0].after
			d = moves[0].lichessPosition
		}
	}
	if err == nil && d.Category == "unknown" {
		return refusal{http.StatusNotFound, errors.New("position not found in tablebases")}
	} else if err == nil {
		reply(w, answer)
	}
	return err
}
