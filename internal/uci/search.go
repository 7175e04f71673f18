package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/internal/solve"
)

// search is the work on one "go".
type search struct {
	cancel context.CancelFunc
	done   chan struct{} // closed once bestmove is sent
	// mayEnd is closed when bestmove may be sent without a "stop".
	mayEnd chan struct{}
	// runClock starts the time limit and closes mayEnd, unless the search is infinite.
	runClock func()
}

// noSearch returns one that has ended, to stand before the first.
func noSearch() *search {
	ended := make(chan struct{})
	close(ended)
	return &search{func() {}, ended, ended, func() {}}
}

// finish waits for the move. It stops a search that would not end by itself.
func (s *search) finish() {
	select {
	case <-s.mayEnd:
	default:
		s.cancel()
	}
	<-s.done
}

// start begins a search, which ends in exactly one bestmove.
func (s *session) start(ctx context.Context, words []string) {
	l, faults := readLimits(words)
	for _, fault := range faults {
		s.out.fail(fault)
	}
	ctx, cancel := context.WithCancel(ctx)
	current := &search{cancel: cancel, done: make(chan struct{}), mayEnd: make(chan struct{})}
	think, most := s.prepare(l)
	current.runClock = sync.OnceFunc(func() {
		if l.infinite {
			return
		}
		timer := time.AfterFunc(most, cancel)
		context.AfterFunc(ctx, func() { timer.Stop() })
		close(current.mayEnd)
	})
	if !l.isPonder {
		current.runClock()
	}
	s.search = current
	go func() {
		defer close(current.done)
		defer cancel()
		move := think(ctx)
		select {
		case <-current.mayEnd:
		case <-ctx.Done():
		}
		s.out.send("bestmove " + move)
	}()
}

// noMove is the bestmove of a position that has none, as engines write it.
const noMove = "(none)"

// prepare returns the work of a search, which shares nothing with the session but its output, and the most that it may take.
func (s *session) prepare(l limits) (think func(context.Context) string, most time.Duration) {
	none := func(context.Context) string { return noMove }
	if s.game == nil {
		s.out.fail(errors.New("go: the last position was refused"))
		return none, forever
	}
	for _, warning := range s.game.warnings {
		s.out.warn(warning)
	}
	p := s.game.history.Last()
	r := &reporter{out: s.out, settings: s.settings, position: p, started: time.Now()}
	if len(p.Moves()) == 0 {
		r.tellOfEnd(s.game.history.Ending(false))
		return none, forever
	}
	allowed := l.allow(p.Turn(), s.settings)
	task := play.Task{
		Game: s.game.history, Moves: s.movesOf(p, l.searchMoves), Lines: s.settings.lines, Tell: r.tell,
		Limits: solve.Limits{
			// An estimate may be half the real time.
			Fifty: solve.FiftyIf(s.settings.fifty), BuildTime: min(s.settings.budget, allowed.most/2), ProofTime: allowed.proof, MateTime: allowed.search,
			MateWithin: l.mateWithin(allowed), MateOnly: l.numbers["mate"] > 0, Listener: solve.Listener{OnBuild: s.out.showBuild},
		},
	}
	solver, err := s.currentSolver()
	if err != nil {
		s.out.fail(err)
		return func(context.Context) string { return r.bestMove(task.Moves[:1]) }, forever
	}
	return func(ctx context.Context) string {
		opinion, err := play.Think(ctx, solver, task)
		if err != nil {
			r.out.fail(err)
		}
		r.tell(opinion)
		r.explain(opinion)
		return r.bestMove(opinion.Candidates[0].Line)
	}, allowed.most
}

// movesOf returns the legal moves among some names, or all if there is none.
func (s *session) movesOf(p game.Position, searchMoves []string) []game.BoundMove {
	var moves []game.Move
	for _, name := range searchMoves {
		m, err := p.ParseMove(name)
		if err != nil {
			s.out.fail(fmt.Errorf("searchmoves: %w", err))
		} else if !slices.Contains(moves, m) {
			moves = append(moves, m)
		}
	}
	if len(moves) == 0 {
		moves = p.Moves()
	}
	return game.BindAll(p, moves)
}
