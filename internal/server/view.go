package server

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/outcome"
)

// view is all that the page shows of a position. page/types.js describes it too.
type view struct {
	Game     verdict.Game   `json:"game"`
	Position string         `json:"position"`
	Turn     verdict.Side   `json:"turn"`
	Picture  render.Picture `json:"picture"`
	Verdict  string         `json:"verdict"`
	Result   outcome.Result `json:"result"`
	Remarks  []string       `json:"remarks"`
	Notes    []string       `json:"notes"`
	Moves    []viewMove     `json:"moves"`
	OnlyMove bool           `json:"onlyMove"`
	Line     []viewMove     `json:"line"`
	Solvable bool           `json:"solvable"`
	Ended    string         `json:"ended"`    // why practice stops here
	HasClock bool           `json:"hasClock"` // the 50-move rule can apply
	Missing  *viewMissing   `json:"missing"`
	Provable bool           `json:"provable"` // a proof, or more time for one, may tell more
	Proved   bool           `json:"proved"`   // the result is a proof's
}

type viewMove struct {
	Name      string         `json:"name"`
	Code      string         `json:"code"`   // as the parameter moves takes it
	Number    string         `json:"number"` // in a line, where one is due
	From      string         `json:"from"`
	To        string         `json:"to"`
	Take      string         `json:"take"`
	Promotion string         `json:"promotion"`
	Result    outcome.Result `json:"result"`
	Distance  string         `json:"distance"`
	After     string         `json:"after"`
}

type viewMissing struct {
	report.Missing
	Estimate string `json:"estimate"`
	Unasked  bool   `json:"unasked"` // it is within the budget
}

// view takes the text of a position in the body, and any game so far as the parameter moves.
// It builds nothing: the page asks for that. It starts a proof only if the parameter proof is "short" or "full".
func (s *Server) view(w http.ResponseWriter, r *http.Request) error {
	q, err := parseQuestion(r.URL.Query())
	if err != nil {
		return err
	}
	e, more, err := q.first(r.Body)
	if err != nil {
		return err
	}
	p := e.Position
	query := q.forPage(p)
	v := newView(e, query)
	if more {
		v.Remarks = append(v.Remarks, "The text holds several positions, and this is the first.")
	}
	if v.Solvable {
		if err := s.fillView(r.Context(), &v, p, query, r.URL.Query().Get("proof")); err != nil {
			return err
		}
	}
	reply(w, v)
	return nil
}

// proofTimes gives the longest that each kind of proof may take. The page asks
// for a short one first, which mostly has the position's own result.
var proofTimes = map[string]time.Duration{"short": 1500 * time.Millisecond, "full": math.MaxInt64}

func (s *Server) fillView(ctx context.Context, v *view, p verdict.Position, query verdict.Query, proof string) error {
	a, err := s.solver.Solve(ctx, p, query)
	if err != nil {
		return err
	}
	// A short search may have answered, but the table says more.
	missing := a.Missing
	if missing == nil && len(a.Moves) > 0 {
		missing, err = s.solver.Missing(ctx, p, query)
		if err != nil {
			return err
		}
	}
	if missing != nil {
		v.Missing = &viewMissing{*report.NewMissing(missing), report.Estimate(missing), missing.Buildable && missing.Time <= s.budget}
	}
	mayProve := s.budget > 0 && missing != nil && !v.Missing.Unasked
	if mayProve && a.ProofLimit == verdict.OutOfTime && proofTimes[proof] > 0 {
		a, err = s.solver.Solve(ctx, p, verdict.Query{Fifty: query.Fifty, ProofTime: proofTimes[proof]})
		if err != nil {
			return err
		}
	}
	v.Provable = mayProve && a.ProofLimit == verdict.OutOfTime
	v.Proved = a.Source == verdict.FromProof
	v.addAnalysis(a, query)
	return nil
}

func newView(e input.Entry, q verdict.Query) view {
	p := e.Position
	v := view{
		Game: p.Game(), Position: p.String(), Turn: p.Turn(), Picture: report.NewPicture(p, nil),
		Verdict: report.Plight(p), Solvable: p.Validate() == nil, HasClock: game.Of(p).Game().HasClock,
		Notes: append([]string{}, game.Of(p).Scene(render.Plain).Notes...), Remarks: []string{}, Moves: []viewMove{}, Line: []viewMove{},
	}
	if v.Solvable {
		v.Ended = report.Ending(cmp.Or(e.History, verdict.NewHistory(p)), q.Fifty)
	}
	for _, warning := range e.Warnings {
		v.Remarks = append(v.Remarks, render.Capital(warning)+".")
	}
	for _, m := range p.Moves() {
		v.Moves = append(v.Moves, newViewMove(m))
	}
	return v
}

func newViewMove(m verdict.Move) viewMove {
	move := viewMove{Name: m.Notation(), Code: m.String(), Promotion: m.Promotion(), After: m.After().String()}
	move.From, move.To, move.Take = m.Squares()
	return move
}

func (v *view) addAnalysis(a verdict.Analysis, q verdict.Query) {
	v.Verdict = report.Verdict(a)
	v.Result = a.Value.Result()
	v.OnlyMove = report.IsOnlyMove(a)
	v.Moves = v.Moves[:0]
	v.Remarks = append(v.Remarks, report.Remarks(a, q, "")...)
	for _, m := range a.Moves {
		move := newViewMove(m.Move)
		move.Result = m.Value.Result()
		move.Distance = report.MoveLabel(a.Position, m)
		v.Moves = append(v.Moves, move)
	}
	for i, m := range a.Line {
		move := newViewMove(m)
		if isWhite := (v.Turn == verdict.White) == (i%2 == 0); isWhite || i == 0 {
			move.Number = strings.TrimSuffix(render.Numbered([]string{""}, input.MoveNumber(a.Position, i+1), !isWhite)[0], " ")
		}
		v.Line = append(v.Line, move)
	}
}
