package page

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// gameName has a type of its own, so that the page's type for it can list the games.
type gameName string

// view is all that the page shows of an address.
type view struct {
	Game        gameName         `json:"game"`
	Position    string           `json:"position"`
	Turn        game.Side        `json:"turn"`
	Picture     draw.Picture     `json:"picture"`
	Last        []string         `json:"last"` // the places of the move just played
	Entries     int              `json:"entries"`
	Steps       report.Steps     `json:"steps"`
	JudgeAnswer *viewJudgeAnswer `json:"judgeAnswer"`

	Verdict  string         `json:"verdict"`
	Result   outcome.Result `json:"result"`
	Remarks  []string       `json:"remarks"`
	Notes    []string       `json:"notes"` // what stands on the board, which gives no result away
	Playable bool           `json:"playable"`
	Fixes    []viewFix      `json:"fixes"`
	HasClock bool           `json:"hasClock"`

	Moves    []viewMove `json:"moves"`
	OnlyMove bool       `json:"onlyMove"`
	// Line is play from here. It is left out unless that is the end of the address's own moves.
	Line      report.Steps `json:"line"`
	LineTitle string       `json:"lineTitle"`
	Coach     *coaching    `json:"coach"`

	Missing *viewMissing `json:"missing"`
	Proof   viewProof    `json:"proof"`
}

// viewJudgeAnswer is a judge problem's answer, with its reasons.
type viewJudgeAnswer struct {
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
	Code      string         `json:"code"` // as the server takes it
	From      string         `json:"from"` // empty for a stone that is placed
	To        string         `json:"to"`
	Take      string         `json:"take"`
	Promotion string         `json:"promotion"`
	Result    outcome.Result `json:"result"`
	Distance  string         `json:"distance"`
}

type viewProof struct {
	// Due is set if a proof would add something: a result, or the line.
	Due bool `json:"due"`
	// Limit is what has kept some result open.
	Limit game.Limit `json:"limit"`
	// Outlook says whether more time may prove an unknown result, where time is the limit.
	Outlook string `json:"outlook"`
	// Seconds is the time that one gets unasked.
	Seconds float64 `json:"seconds"`
}

// view answers at once: it builds nothing and starts no proof, since the page asks for those.
func (pg *Page) view(ctx context.Context, out *stream, r Request) error {
	sc, err := pg.readScene(ctx, r.Body)
	if err != nil {
		return err
	}
	if sc.history == nil {
		out.send(news{View: sc.unplayableView()})
		return nil
	}
	v, err := pg.quickView(ctx, sc)
	if err == nil {
		out.send(news{View: v})
	}
	return err
}

func (sc *scene) blankView() *view {
	const usualSide = 8
	v := &view{
		Game: gameName(adapter.OfText("").Name), Turn: game.White, Picture: draw.NewPicture(usualSide, usualSide), Last: []string{}, Entries: sc.entries, Steps: sc.steps,
		Remarks: []string{}, Notes: []string{}, Fixes: []viewFix{}, Moves: []viewMove{}, Line: report.NewSteps(nil, 0, nil),
	}
	if p := sc.position; p != nil {
		v.Game, v.Position, v.Turn = gameName(p.Game().Name), p.String(), p.Turn()
		v.Picture = game.DisplayOf(p).Picture()
		v.HasClock = p.Game().HasClock
		v.Notes = append(v.Notes, game.DisplayOf(p).Diagram(draw.Plain).Notes...)
	}
	for _, warning := range sc.warnings {
		v.Remarks = append(v.Remarks, phrase.Sentence(warning))
	}
	if e := sc.judgeAnswer; e != nil {
		v.JudgeAnswer = &viewJudgeAnswer{e.Title, e.Answer, e.Reasons, append([]draw.Link{}, e.Marks...)}
	}
	return v
}

// quickView has what the tables, the short search, earlier proofs and earlier views say.
func (pg *Page) quickView(ctx context.Context, sc *scene) (*view, error) {
	a, err := pg.solver.Solve(ctx, sc.position, solve.Request{Detail: solve.QuickLine, Fifty: sc.fifty(), Sources: atOnce})
	if err != nil {
		return nil, err
	}
	a = pg.shown.improve(a)
	sc.isPatient = a.ProofLimit != game.OutOfTime && a.Source != game.Proved
	v, err := pg.viewOf(ctx, sc, a)
	if err == nil && !sc.isPatient && sc.wantsLine() && len(a.Line) == 0 {
		v.Proof.Due = true
	}
	return v, err
}

func (pg *Page) viewOf(ctx context.Context, sc *scene, a solve.Analysis) (v *view, err error) {
	v = sc.blankView()
	v.Playable = true
	v.Verdict = report.Verdict(a)
	v.Result = a.Value.Result()
	v.OnlyMove = a.IsOnlyMove()
	for _, oddity := range sc.position.Oddities() {
		v.Remarks = append(v.Remarks, phrase.Sentence(oddity))
	}
	v.Remarks = append(v.Remarks, report.Remarks(a)...)
	v.Missing = pg.viewMissingOf(sc.missing, sc.position, sc.isUnderFifty())
	if sc.missing == nil && a.WithFifty != nil && sc.Tab == analyseTab {
		v.Missing = pg.viewMissingOf(a.WithFifty.Missing, sc.position, true)
	}
	v.Proof = viewProof{a.ProofLimit == game.OutOfTime, a.ProofLimit, report.MoreTime(a.ProofEstimate) + ".", pg.allowance(0, 0).length.Seconds()}
	if sc.position.Ending() != game.Playing {
		v.Missing = nil
	}
	// A lesson that lacks a larger table is proved sooner than that is built.
	const lessonWait = 20 * time.Second
	if sc.Goal != "" && sc.missing != nil && sc.missing.Time > lessonWait && v.Missing != nil {
		v.Missing.Unasked = false
	}
	if sc.Ply > 0 {
		places := sc.history.At(sc.Ply - 1).Places()
		v.Last = slices.DeleteFunc([]string{places.From, places.To}, func(place string) bool { return place == "" })
	}
	for _, m := range a.Moves {
		places := m.Move.Places()
		v.Moves = append(v.Moves, viewMove{m.Move.Notation(), m.Move.String(), places.From, places.To, places.Taken, places.Promotion, m.Value.Result(), report.MoveLabel(a.Position, m)})
	}
	if sc.Tab == practiseTab {
		v.Coach, err = pg.coach(ctx, sc, a)
	} else if sc.wantsLine() {
		v.LineTitle = report.LineTitle(a)
		v.Line, err = pg.lineOf(ctx, sc, a)
	}
	return v, err
}

// wantsLine reports whether the tab has a use for play from the position.
func (sc *scene) wantsLine() bool {
	if sc.Tab == practiseTab {
		return !sc.isUsersTurn()
	}
	return sc.Tab == analyseTab && sc.Ply == len(sc.Moves)
}

func (pg *Page) partner(sc *scene) play.Partner {
	return play.Partner{Solver: pg.solver, Fifty: solve.FiftyIf(sc.isUnderFifty())}
}

// lineOf returns the judge's line, or the analysis's.
func (pg *Page) lineOf(ctx context.Context, sc *scene, a solve.Analysis) (steps report.Steps, err error) {
	if sc.judgeAnswer != nil && len(sc.judgeAnswer.Line) > 0 {
		h, err := game.Replay(sc.position, sc.judgeAnswer.Line)
		return report.NewSteps(sc.position, 0, h.Moves()), err
	}
	// Without a table a draw's line takes a while, so it waits for the proof's stream.
	if sc.history.Ending(sc.isUnderFifty()) == game.Playing && (sc.missing == nil || sc.isPatient) {
		err = explain.AddDrawingLine(ctx, pg.solver, &a, solve.Request{Detail: solve.FullLine, Fifty: sc.fifty(), Sources: atOnce})
	}
	return report.NewSteps(sc.history.Start(), sc.Ply, slices.Concat(a.Line, a.DrawingLine)), err
}
