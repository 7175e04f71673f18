package server

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// wantsLine reports whether the tab has a use for play from the position.
func (sc *scene) wantsLine(a solve.Analysis) bool {
	if sc.Tab == practiseTab {
		return !sc.isUsersTurn()
	}
	followsOn := func(m solve.MoveWorth) bool {
		return sc.Ply < len(sc.Moves) && m.Move.String() == sc.steps.Codes[sc.Ply] && m.Value == a.Value
	}
	return sc.Tab == analyseTab && !slices.ContainsFunc(a.Moves, followsOn)
}

func (s *Server) partner(sc *scene) play.Partner {
	return play.Partner{Solver: s.solver, Fifty: solve.FiftyIf(sc.isUnderFifty())}
}

// lineOf returns the judge's line, the analysis's, or a sample of a draw.
func (s *Server) lineOf(ctx context.Context, sc *scene, a solve.Analysis) (steps report.Steps, err error) {
	if sc.judgeAnswer != nil && len(sc.judgeAnswer.Line) > 0 {
		h, err := game.Replay(sc.position, sc.judgeAnswer.Line)
		return report.NewSteps(sc.position, 0, h.Moves()), err
	}
	line := a.Line
	// Without a table a sample takes a second, so it waits for the proof's stream.
	if a.Value.Result() == outcome.Draw && sc.history.Ending(sc.isUnderFifty()) == game.Playing && (sc.missing == nil || sc.isPatient) {
		line, err = s.partner(sc).SampleLine(ctx, sc.position)
	}
	return report.NewSteps(sc.history.Start(), sc.Ply, line), err
}
