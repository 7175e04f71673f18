package page

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/outcome"
)

var (
	levels  = map[string]play.Level{"easy": {From: 0.05, To: 0.25}, "medium": {From: 0.4, To: 0.7}, "hard": {From: 0.9, To: 1}}
	results = map[string]outcome.Result{"win": outcome.Win, "defend": outcome.Draw}
)

// deal sends a position to practise. If the ending's table is missing it builds that, where the budget or the parameter build allows, and otherwise sends what is missing.
func (pg *Page) deal(ctx context.Context, out *stream, r Request) error {
	if r.Parameters.Has("side") {
		return pg.start(ctx, out, r)
	}
	ending, board := strings.TrimSpace(r.Parameters.Get("ending")), strings.TrimSpace(r.Parameters.Get("board"))
	level, isLevel := levels[r.Parameters.Get("difficulty")]
	result, isResult := results[r.Parameters.Get("goal")]
	if !isLevel || !isResult {
		return errors.New("difficulty must be easy, medium or hard, and goal win or defend")
	}
	if result == outcome.Draw && adapter.OfEnding(ending).IsDrawless {
		return errors.New("that game has no draws to defend: choose to win, which you may have to do with either side")
	}
	random := pg.newRandom()
	dealer, p, err := dealerOf(ending, board, pg.Rules, random)
	if err != nil {
		return err
	}
	fifty := r.Parameters.Get("fifty") == "true" && p.Game().HasClock
	if isStored, err := pg.provideFor(ctx, out, p, fifty, r.Parameters.Get("build") == "true"); !isStored {
		return err
	}
	partner := play.Partner{Solver: pg.solver, Fifty: solve.FiftyIf(fifty)}
	dealt, err := partner.Deal(ctx, random, dealer, result, level)
	if errors.Is(err, play.ErrNoExercise) && len(game.TablesOf(p, fifty)) > 0 {
		dealt, err = pg.dealRare(ctx, partner, random, table.Request{Name: ending, Board: board, Fifty: fifty}, result, level)
	}
	if errors.Is(err, play.ErrNoExercise) {
		return fmt.Errorf("%.30s has hardly any %s in which there is something to find: choose the other goal, or another ending", ending, result)
	}
	if err == nil {
		out.send(news{Dealt: dealt.String()})
	}
	return err
}

// start sends the position from which the user plays a game out: the address's, or if the parameter side is not to move there,
// that after any move which keeps the result. A missing table is handled as in a deal.
func (pg *Page) start(ctx context.Context, out *stream, r Request) error {
	sc, err := pg.readPlayable(ctx, r.Body)
	if err != nil {
		return err
	}
	p := sc.position
	if isStored, err := pg.provideFor(ctx, out, p, false, r.Parameters.Get("build") == "true"); !isStored {
		return err
	}
	if game.Side(r.Parameters.Get("side")) != p.Turn() {
		p, err = play.Partner{Solver: pg.solver, Fifty: solve.NoFifty}.Open(ctx, pg.newRandom(), p)
	}
	if err == nil {
		out.send(news{Dealt: p.String()})
	}
	return err
}

func (pg *Page) newRandom() *rand.Rand { return rand.New(rand.NewPCG(pg.nextSeed.Add(1), 0)) }

// provideFor sees to it that a position's table is stored, or else tells the page what it would take.
func (pg *Page) provideFor(ctx context.Context, out *stream, p game.Position, fifty, isOrdered bool) (isStored bool, err error) {
	missing, err := pg.solver.Missing(ctx, p, fifty)
	if missing == nil || err != nil {
		return err == nil, err
	}
	switch v := pg.viewMissingOf(missing, p, fifty); {
	case v == nil:
		return false, errors.New(missing.Reason)
	case v.Unasked || v.Buildable && isOrdered:
		err = pg.prepare(ctx, out, p, fifty)
		return err == nil, err
	default:
		out.send(news{Missing: v})
		return false, nil
	}
}

// dealRare is for a result that is so rare that random positions may all miss it. It deals from a sample of those in the table that have it.
func (pg *Page) dealRare(ctx context.Context, partner play.Partner, random *rand.Rand, ending table.Request, result outcome.Result, level play.Level) (game.Position, error) {
	const most = 5000
	var found []game.Position
	set := catalog.Set{Names: []string{ending.Name}, Fifty: ending.Fifty, Rules: pg.Rules}
	if size, err := chess.ParseSize(ending.Board); err == nil {
		set.Boards = []chess.Size{size}
	}
	for f, err := range catalog.Find(ctx, pg.solver.Supplier, set, catalog.Query{Result: result}) {
		if err != nil {
			return nil, err
		}
		found = append(found, f.Position)
		if len(found) == most {
			break
		}
	}
	if len(found) == 0 {
		return nil, play.ErrNoExercise
	}
	return partner.Deal(ctx, random, func(random *rand.Rand) (game.Position, bool) { return found[random.IntN(len(found))], true }, result, level)
}

// dealerOf returns a dealer of the positions of an ending in which the game is not over, and one of them.
func dealerOf(ending, board string, rules chess.Rules, random *rand.Rand) (game.Dealer, game.Position, error) {
	const mostTries = 2000
	place, err := adapter.OfEnding(ending).Dealer(ending, board, rules)
	if err != nil {
		return nil, nil, err
	}
	dealer := func(random *rand.Rand) (game.Position, bool) {
		p, isRegular := place(random)
		return p, isRegular && p.Ending() == game.Playing
	}
	for range mostTries {
		if p, ok := dealer(random); ok {
			return dealer, p, nil
		}
	}
	return nil, nil, fmt.Errorf("%.30q has no position with White to move on that board", ending)
}
