package server

import (
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/wire"
	"github.com/verdict-solver/verdict/outcome"
)

// view is all that the page shows of an address. page/types.js describes it too.
type view struct {
	Game     string       `json:"game"`
	Position string       `json:"position"`
	Turn     verdict.Side `json:"turn"`
	Picture  draw.Picture `json:"picture"`
	Last     []string     `json:"last"` // the places of the move just played
	Entries  int          `json:"entries"`
	Steps    report.Steps `json:"steps"`
	Exhibit  *viewExhibit `json:"exhibit"`

	Verdict  string         `json:"verdict"`
	Result   outcome.Result `json:"result"`
	Remarks  []string       `json:"remarks"`
	Notes    []string       `json:"notes"` // what stands on the board, which gives no result away
	Playable bool           `json:"playable"`
	Fixes    []viewFix      `json:"fixes"`
	HasClock bool           `json:"hasClock"`

	Moves    []viewMove `json:"moves"`
	OnlyMove bool       `json:"onlyMove"`
	// Line is play from here. It is left out where the address's own next move is as good.
	Line      report.Steps `json:"line"`
	LineTitle string       `json:"lineTitle"`
	Coach     *coaching    `json:"coach"`

	Missing *viewMissing `json:"missing"`
	Proof   viewProof    `json:"proof"`
}

type viewExhibit struct {
	Title   string      `json:"title"`
	Answer  string      `json:"answer"`
	Reasons []string    `json:"reasons"`
	Marks   []draw.Link `json:"marks"`
}

type viewFix struct {
	Change   string `json:"change"`
	Position string `json:"position"`
}

type viewMove struct {
	Name      string         `json:"name"`
	Code      string         `json:"code"`
	From      string         `json:"from"`
	To        string         `json:"to"`
	Take      string         `json:"take"`
	Promotion string         `json:"promotion"`
	Result    outcome.Result `json:"result"`
	Distance  string         `json:"distance"`
}

type viewMissing struct {
	*wire.Missing
	Estimate string `json:"estimate"`
	Command  string `json:"command"`
	Unasked  bool   `json:"unasked"` // it is within the budget
}

type viewProof struct {
	// Due is set if a proof would add something: a result, or the line.
	Due bool `json:"due"`
	// Limit is what has kept some result open.
	Limit verdict.ProofLimit `json:"limit"`
	// Seconds is the time that one gets unasked.
	Seconds float64 `json:"seconds"`
}

// view answers at once: it builds nothing and starts no proof, since the page asks for those.
func (s *Server) view(w http.ResponseWriter, r *http.Request) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	sc, err := s.readScene(r.Context(), body)
	if err != nil {
		return err
	}
	if sc.history == nil {
		reply(w, sc.unplayableView())
		return nil
	}
	v, err := s.quickView(r.Context(), sc)
	if err == nil {
		reply(w, v)
	}
	return err
}

func (sc *scene) blankView() *view {
	const usualSide = 8
	v := &view{
		Game: adapter.OfText("").Name, Turn: verdict.White, Picture: draw.NewPicture(usualSide, usualSide), Last: []string{}, Entries: sc.entries, Steps: sc.steps,
		Remarks: []string{}, Notes: []string{}, Fixes: []viewFix{}, Moves: []viewMove{}, Line: report.NewSteps(nil, 0, nil),
	}
	if p := sc.position; p != nil {
		v.Game, v.Position, v.Turn = string(p.Game()), p.String(), p.Turn()
		v.Picture = game.Of(p).Picture()
		v.HasClock = game.Of(p).Game().HasClock
		v.Notes = append(v.Notes, game.Of(p).Scene(draw.Plain).Notes...)
	}
	for _, warning := range sc.warnings {
		v.Remarks = append(v.Remarks, report.Sentence(warning))
	}
	if e := sc.exhibit; e != nil {
		v.Exhibit = &viewExhibit{e.Title, e.Answer, e.Reasons, append([]draw.Link{}, e.Marks...)}
	}
	return v
}

// quickView has what the tables, the short search and earlier proofs say.
func (s *Server) quickView(ctx context.Context, sc *scene) (*view, error) {
	a, err := s.solver.Solve(ctx, sc.position, sc.query())
	if err != nil {
		return nil, err
	}
	if a.ProofLimit != verdict.OutOfTime {
		sc.isPatient = true
		return s.viewOf(ctx, sc, a)
	}
	recalled, err := s.recall(ctx, sc)
	if err != nil {
		return nil, err
	}
	recalled.Line = a.Line
	v, err := s.viewOf(ctx, sc, recalled)
	if err == nil && sc.wantsLine(recalled) && len(a.Line) == 0 {
		v.Proof.Due = true
	}
	return v, err
}

func (s *Server) recall(ctx context.Context, sc *scene) (verdict.Analysis, error) {
	q := sc.proving(verdict.NoWork)
	q.NoLine = true
	return s.solver.Solve(ctx, sc.position, q)
}

func (s *Server) viewOf(ctx context.Context, sc *scene, a verdict.Analysis) (v *view, err error) {
	v = sc.blankView()
	v.Playable = true
	v.Verdict = report.Verdict(a)
	v.Result = a.Value.Result()
	v.OnlyMove = report.IsOnlyMove(a)
	for _, oddity := range sc.position.Oddities() {
		v.Remarks = append(v.Remarks, report.Sentence(oddity))
	}
	v.Remarks = append(v.Remarks, report.Remarks(a)...)
	v.Missing = s.viewMissingOf(sc.missing)
	if sc.missing == nil && a.WithFifty != nil && sc.Tab == analyseTab {
		v.Missing = s.viewMissingOf(a.WithFifty.Missing)
	}
	v.Proof = viewProof{a.ProofLimit == verdict.OutOfTime, a.ProofLimit, s.timeFor(0).Seconds()}
	if game.Of(sc.position).Ending() != game.Playing {
		v.Missing = nil
	}
	if sc.Ply > 0 {
		from, to, _ := sc.history.Move(sc.Ply).Squares()
		v.Last = slices.DeleteFunc([]string{from, to}, func(place string) bool { return place == "" })
	}
	for _, m := range a.Moves {
		move := viewMove{Name: m.Move.Notation(), Code: m.Move.String(), Promotion: m.Move.Promotion(), Result: m.Value.Result(), Distance: report.MoveLabel(a.Position, m)}
		move.From, move.To, move.Take = m.Move.Squares()
		v.Moves = append(v.Moves, move)
	}
	if sc.Tab == practiseTab {
		v.Coach, err = s.coach(ctx, sc, a)
	} else if sc.wantsLine(a) {
		v.LineTitle = report.LineTitle(a)
		v.Line, err = s.lineOf(ctx, sc, a)
	}
	return v, err
}

func (s *Server) viewMissingOf(missing *verdict.Missing) *viewMissing {
	if missing == nil {
		return nil
	}
	shaped := wire.NewMissing(missing.Table, missing.Reason, missing.Buildable, missing.Time, missing.Disk)
	return &viewMissing{shaped, report.Estimate(missing), missing.Command, missing.Buildable && missing.Time <= s.budget}
}
