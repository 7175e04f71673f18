package page

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/problems"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
)

// address is the page's state, which it sends with every question.
type address struct {
	Tab tab `json:"tab"`
	// Text is what was loaded: a position, several, or a judge's input.
	Text string `json:"text"`
	// Entry chooses among the text's positions, from 0.
	Entry int `json:"entry"`
	// Moves is a line from there, of which Ply are played.
	Moves []string `json:"moves"`
	Ply   int      `json:"ply"`
	Fifty bool     `json:"fifty"`
	// Square is that of the man that a map moves.
	Square string `json:"square"`
	// Goal is that of a lesson, which is practised from the start of the line. It may be empty.
	Goal goal `json:"goal"`
	// Seconds, if above 0, is the time that the user allows for proofs, in place of the budget. Spent is how much of it has gone.
	Seconds float64 `json:"seconds"`
	Spent   float64 `json:"spent"`
}

type tab string

// The tabs that get a view of their own.
const (
	analyseTab  tab = "analyse"
	practiseTab tab = "practise"
)

// scene is what an address leads to.
type scene struct {
	address
	entries     int
	judgeAnswer *problems.Explanation // only while no move is played
	warnings    []string
	steps       report.Steps // of the whole line

	// position is nil if the entry has none, and fault then says why.
	position game.Position
	fault    error
	// sketch is the board of a text whose one entry has a fault.
	sketch game.Position
	// history is the moves that are played. It is nil unless the position is valid.
	history *game.History
	missing *solve.Missing
	// isPatient is set if no better view is to follow soon, so that this one may take its time.
	isPatient bool
}

func (pg *Page) readScene(ctx context.Context, body []byte) (*scene, error) {
	sc := &scene{steps: report.NewSteps(nil, 0, nil)}
	if err := json.Unmarshal(body, &sc.address); err != nil {
		return nil, fmt.Errorf("the address cannot be read: %w", err)
	}
	if err := sc.findEntry(ctx, pg.Rules); err != nil {
		return nil, err
	}
	if !sc.isLegal() {
		sc.Moves = nil
		sc.Ply = 0
		return sc, nil
	}
	if err := sc.play(); err != nil {
		return nil, err
	}
	var err error
	sc.missing, err = pg.solver.Missing(ctx, sc.position, sc.isUnderFifty())
	return sc, err
}

func (sc *scene) isLegal() bool { return sc.position != nil && sc.position.Validate() == nil }

// readPlayable is readScene for work that needs a valid position.
func (pg *Page) readPlayable(ctx context.Context, body []byte) (*scene, error) {
	sc, err := pg.readScene(ctx, body)
	if err == nil && sc.history == nil {
		return nil, errors.New("this needs a legal position")
	}
	return sc, err
}

// findEntry reads the text as a judge's input, or else as positions. A bad one among good ones keeps its place.
func (sc *scene) findEntry(ctx context.Context, rules chess.Rules) error {
	boards, err := input.JudgeBoards(sc.Text)
	if err != nil {
		return text.WithoutFirstLine(err)
	}
	if len(boards) > 0 {
		return sc.findJudgeAnswer(ctx, boards)
	}
	var firstFault error
	hasPosition := false
	for e, err := range input.Positions(strings.NewReader(sc.Text), input.Options{Rules: rules}) {
		if errors.Is(err, input.ErrStrayCaption) {
			return text.WithoutFirstLine(err)
		}
		if sc.entries == sc.Entry {
			sc.position, sc.warnings, sc.fault = e.Position, e.Warnings, err
		}
		if sc.entries == 0 {
			firstFault = err
		}
		hasPosition = hasPosition || err == nil
		sc.entries++
	}
	if !hasPosition && sc.entries == 1 {
		sc.sketch = sketchOf(sc.Text)
	}
	if !hasPosition && sc.sketch == nil {
		return text.WithoutFirstLine(firstFault)
	}
	return sc.checkEntry()
}

func (sc *scene) checkEntry() error {
	if sc.Entry < 0 || sc.Entry >= sc.entries {
		return fmt.Errorf("the text has no position %d: the last is %d", sc.Entry+1, sc.entries)
	}
	return nil
}

func (sc *scene) findJudgeAnswer(ctx context.Context, boards []problems.Explainer) error {
	sc.entries = len(boards)
	if err := sc.checkEntry(); err != nil {
		return err
	}
	e, err := boards[sc.Entry](ctx)
	sc.judgeAnswer = &e
	if err != nil || e.Position == "" {
		return err
	}
	sc.position, _, err = input.One(e.Position)
	return err
}

func (sc *scene) play() error {
	sc.Ply = min(max(sc.Ply, 0), len(sc.Moves))
	whole, err := game.Replay(sc.position, sc.Moves)
	if err != nil {
		return fmt.Errorf("in the moves: %w", errors.Unwrap(err))
	}
	sc.steps = report.NewSteps(sc.position, 0, whole.Moves())
	sc.history, _ = game.Replay(sc.position, sc.Moves[:sc.Ply]) // they were played just now
	sc.position = sc.history.Last()
	if sc.Ply > 0 {
		sc.judgeAnswer = nil
	}
	return nil
}

// isUnderFifty heeds the game, since the page's box for the 50-move rule stays ticked in those that have none.
func (sc *scene) isUnderFifty() bool { return sc.Fifty && sc.position.Game().HasClock }

func (sc *scene) fifty() solve.Fifty { return solve.FiftyOf(sc.isUnderFifty(), false) }

// atOnce is the sources that keep nobody waiting. The page asks for builds and new proofs by jobs of their own.
const atOnce = solve.Search | solve.KeptProofs

// allowance returns the seconds that the user has asked for, or else the budget, of which some seconds have gone.
func (pg *Page) allowance(seconds, spent float64) allowance {
	const longest = 100 * time.Hour
	durationOf := func(seconds float64) time.Duration {
		return time.Duration(min(max(seconds, 0), longest.Seconds()) * float64(time.Second))
	}
	return allowance{time.Now().Add(-durationOf(spent)), cmp.Or(durationOf(seconds), min(pg.Budget, longest))}
}
