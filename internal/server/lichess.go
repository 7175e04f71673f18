package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/fxamacker/cbor/v2"
	"github.com/munnerz/goautoneg"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// zeroing is the distance to zeroing. The precise one is null where Syzygy may have rounded it.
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

	missing *solve.Missing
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

	after            chess.Position
	taken, promotion chess.Role
}

func readFEN(r *http.Request) (chess.Position, error) {
	p, _, err := chess.ParseFEN(strings.ReplaceAll(r.URL.Query().Get("fen"), "_", " "))
	if err == nil && p.Size() != chess.Standard() {
		err = errors.New("the board is not 8x8")
	}
	if err == nil && p.Rules() != (chess.Rules{}) {
		err = errors.New("the rules are not those of ordinary chess")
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
		d.Category = loss
		// A mate counts if it is the move that runs the clock out.
		if p.Clock() > chess.ClockLimit {
			d.Category = blessedLoss
		}
		return d, nil
	case d.Stalemate || d.InsufficientMaterial:
		d.zeroing = zeroing{new(0), new(0)}
		d.DTM = new(0)
		d.Category = drawn
		return d, nil
	}
	// The distances do not heed the clock. Only the category does.
	clock := p.Clock()
	p.ResetCounters()
	missing, err := s.solver.Missing(ctx, adapter.FromChess(p), true)
	if err != nil {
		return d, err
	}
	mayBuild = mayBuild && (missing == nil || missing.Buildable && missing.Time <= s.Budget)
	if missing != nil && !mayBuild {
		own, err := s.solver.LookUp(ctx, adapter.FromChess(p), solve.Request{Fifty: solve.UnderFifty})
		if err != nil {
			return d, err
		}
		if own.Origin != game.Syzygy {
			return s.describeByMate(ctx, p, clock, missing)
		}
	}
	request := solve.Request{Fifty: solve.UnderFifty, Sources: solve.Search}
	if mayBuild {
		request.Sources |= solve.NewTables
		request.Budget = solve.Allow(s.Budget)
	}
	a, err := s.solver.Solve(ctx, adapter.FromChess(p), request)
	d.DTM = signed(a.WithoutFifty)
	d.Category = category(a.WithoutFifty.Result().String())
	if count := cmp.Or(a.CursedZeroing, a.Zeroing); count.Result() == a.WithoutFifty.Result() {
		d.DTZ = signed(count)
		if !a.Rounded {
			d.PreciseDTZ = d.DTZ
		}
	}
	if d.DTZ == nil && a.Source == game.Syzygy {
		d.missing = missing
	}
	d.Category = d.Category.atClock(clock, a.Worth)
	return d, err
}

// describeByMate describes a position that has no distance to zeroing, from its distance to mate if that is stored.
func (s *Server) describeByMate(ctx context.Context, p chess.Position, clock int, missing *solve.Missing) (lichessPosition, error) {
	d := lichessPosition{Category: unknown, missing: missing}
	mates, err := s.solver.Missing(ctx, adapter.FromChess(p), false)
	if err != nil || mates != nil {
		return d, err
	}
	a, err := s.solver.Solve(ctx, adapter.FromChess(p), solve.Request{Sources: solve.Search})
	d.DTM = signed(a.Value)
	d.Category = categoryByMate(a.Value, clock)
	if d.Category == drawn {
		d.zeroing = zeroing{new(0), new(0)}
	}
	return d, err
}

// nameMissing says in a header what the API has no field for: why the position has no table, and what builds it.
func (d *lichessPosition) nameMissing(w http.ResponseWriter) {
	if d.missing != nil {
		w.Header().Set("Verdict-Missing", d.missing.Reason)
	}
}

// describeMoves builds nothing for a position that is unknown, or lacks a table itself.
func (s *Server) describeMoves(ctx context.Context, p chess.Position, own *lichessPosition, order func(*lichessMove) sortKey) ([]*lichessMove, error) {
	moves := []*lichessMove{}
	for _, m := range p.Moves() {
		move := &lichessMove{moveName: moveName{m.String(), p.SAN(m)}, after: p, promotion: m.Promotion}
		if p.IsCapture(m) {
			move.taken = cmp.Or(p.At(m.To).Role(), chess.Pawn) // en passant lands on an empty square
		}
		move.after.Play(m)
		move.Conversion = move.taken != chess.NoRole || move.promotion != chess.NoRole
		move.Zeroing = move.after.Clock() == 0
		var err error
		move.lichessPosition, err = s.describe(ctx, move.after, own.Category != unknown && own.missing == nil)
		if err != nil {
			return nil, err
		}
		// The draw can be claimed before any move resets the clock.
		if p.Clock() >= chess.ClockLimit {
			move.Category = move.Category.spoiled()
		}
		moves = append(moves, move)
	}
	sortMoves(moves, order)
	return moves, nil
}

func (s *Server) standard(w http.ResponseWriter, r *http.Request) error {
	p, err := readFEN(r)
	if err != nil {
		return err
	}
	own, err := s.describe(r.Context(), p, true)
	if err != nil {
		return err
	}
	own.nameMissing(w)
	moves, err := s.describeMoves(r.Context(), p, &own, listOrder)
	if err != nil {
		return err
	}
	// Syzygy may be sure of a position, and not of its moves with the clock a ply on.
	if len(moves) > 0 && (own.Category == unknown || !moves[0].Category.isDoubted()) {
		own.Category = moves[0].Category.opposite()
	}
	replyAsAccepted(w, r, struct {
		lichessPosition
		Moves []*lichessMove `json:"moves"`
	}{own, moves})
	return nil
}

// replyAsAccepted writes CBOR for a client that prefers it, and JSON for any other.
func replyAsAccepted[Body any](w http.ResponseWriter, r *http.Request, body Body) {
	const cborType = "application/cbor"
	w.Header().Add("Vary", "Accept")
	if goautoneg.Negotiate(r.Header.Get("Accept"), []string{"application/json", cborType}) != cborType {
		sendJSON(w, body)
		return
	}
	w.Header().Set("Content-Type", cborType)
	_ = cbor.NewEncoder(w).Encode(body) // a client that has gone is nobody's fault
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
	for err == nil && d.DTZ != nil && *d.DTZ != 0 && !d.Checkmate && p.Clock() < chess.ClockLimit {
		var moves []*lichessMove
		moves, err = s.describeMoves(r.Context(), p, &d, lineOrder)
		if err == nil {
			answer.Mainline = append(answer.Mainline, mainlineStep{moves[0].moveName, moves[0].zeroing})
			p = moves[0].after
			d = moves[0].lichessPosition
		}
	}
	if err != nil {
		return err
	}
	if d.Category == unknown || d.missing != nil && d.DTZ == nil {
		d.nameMissing(w)
		return refusal{http.StatusNotFound, errors.New("position not found in tablebases")}
	}
	if d.Checkmate {
		answer.Winner = new(p.Turn().Other().String()[:1])
	}
	replyAsAccepted(w, r, answer)
	return nil
}
