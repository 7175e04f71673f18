package play

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

type table struct {
	*testing.T
	Partner
}

func newTable(t *testing.T) table {
	t.Helper()
	at := table{t, Partner{Solver: solve.New(supply.Config{Folder: t.TempDir()})}}
	t.Cleanup(func() { at.must(at.Solver.Close()) })
	return at
}

func (t table) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t table) position(text string) game.Position {
	t.Helper()
	p, _, err := input.One(text)
	t.must(err)
	return p
}

func (t table) solve(p game.Position) solve.Analysis {
	t.Helper()
	a, err := t.Solver.Solve(t.Context(), p, solve.Request{Detail: solve.FullLine, Sources: solve.Anything, Budget: solve.Allow(time.Minute)})
	t.must(err)
	return a
}

func (t table) dealer(ending string, random *rand.Rand) game.Dealer {
	dealer, err := adapter.OfEnding(ending).Dealer(ending, "", chess.Rules{})
	t.must(err)
	for {
		if p, ok := dealer(random); ok {
			t.must(t.Solver.Prepare(t.Context(), p, false, nil))
			return dealer
		}
	}
}

// defend holds a draw against the partner by random moves, taking whatever it may. It returns the partner's moves, and the last position.
func (t table) defend(start string, random *rand.Rand) (replies []string, last game.Position) {
	const mostPlies = 60
	h := game.NewHistory(t.position(start))
	for h.Ending(true) == game.Playing && h.Plies() < mostPlies {
		a := t.solve(h.Last())
		if a.Value.Result() != outcome.Draw {
			t.Fatalf("%s is no draw", a.Position)
		}
		holding := slices.DeleteFunc(slices.Clone(a.Moves), func(m solve.MoveWorth) bool { return m.Value != a.Value })
		m := holding[random.IntN(len(holding))].Move
		if i := slices.IndexFunc(holding, func(m solve.MoveWorth) bool { return changesMen(a.Position, m.Move) }); i >= 0 {
			m = holding[i].Move
		}
		if h.Plies()%2 == 1 {
			reply, err := t.Reply(t.Context(), h, a)
			t.must(err)
			m = reply.Move
			replies = append(replies, m.String())
		}
		t.must(h.Play(m.String()))
	}
	return replies, h.Last()
}

func TestPartnerKeepsItsRook(t *testing.T) {
	at, random := newTable(t), rand.New(rand.NewPCG(1, 2))
	for _, start := range []string{"1r6/8/5kB1/8/8/8/8/5K2 w", "8/8/8/K7/4r3/8/6k1/3B4 w", "6B1/1k6/8/8/6r1/2K5/8/8 w", "6K1/2k5/B7/8/8/4r3/8/8 w"} {
		for range 3 {
			if replies, last := at.defend(start, random); !strings.Contains(last.String(), "r") {
				t.Errorf("from %s it gives the rook away: %v", start, replies)
			}
		}
	}
}

func TestPartnerPushesItsPawn(t *testing.T) {
	at, random := newTable(t), rand.New(rand.NewPCG(1, 2))
	for range 10 {
		replies, last := at.defend("4k3/8/8/4P3/4K3/8/8/8 b", random)
		if !slices.Contains(replies[:min(4, len(replies))], "e5e6") || last.Men() < 3 {
			t.Errorf("it plays %v", replies)
		}
	}
}

func TestARecaptureIsNoDecision(t *testing.T) {
	at := newTable(t)
	if d := decisionAmong(at.solve(at.position("8/8/8/3k4/8/8/1r6/K7 w")).Moves); d.risk != 0 {
		t.Errorf("taking a rook has a risk of %v", d.risk)
	}
	if d := decisionAmong(at.solve(at.position("8/4k3/4P3/4K3/8/8/8/8 b")).Moves); d.risk < 0.5 {
		t.Errorf("finding Ke8 has a risk of %v", d.risk)
	}
}

func TestEveryDealIsAnExercise(t *testing.T) {
	at := newTable(t)
	for ending, goal := range map[string]outcome.Result{"twopawns": outcome.Win, "KBvKR": outcome.Draw, "KRvK": outcome.Win, "morris:3v3": outcome.Draw} {
		random := rand.New(rand.NewPCG(5, 6))
		dealer := at.dealer(ending, random)
		for range 3 {
			p, err := at.Deal(t.Context(), random, dealer, goal, Level{0, 1})
			at.must(err)
			a := at.solve(p)
			takes := func(m solve.MoveWorth) bool {
				return m.Value.Result() == goal && m.Move.After().Men() < p.Men()
			}
			if a.Value.Result() != goal || a.Moves[len(a.Moves)-1].Value.Result() == goal || slices.ContainsFunc(a.Moves, takes) {
				t.Errorf("%s is dealt as a %s to find", p, goal)
			}
		}
	}
	random := rand.New(rand.NewPCG(7, 8))
	if _, err := at.Deal(t.Context(), random, at.dealer("KRvK", random), outcome.Draw, Level{0, 1}); !errors.Is(err, ErrNoExercise) {
		t.Errorf("a defence of KRvK: got %v", err)
	}
}

func TestDealsAreRankedByDecisionsAndNotByLength(t *testing.T) {
	at := newTable(t)
	// The first mate is the longer, but the second win needs the opposition at every move.
	stroll, duel := at.solve(at.position("8/8/8/8/2k5/8/1R6/K7 w")), at.solve(at.position("4k3/8/8/3K4/4P3/8/8/8 w"))
	if stroll.Value.Compare(duel.Value) >= 0 {
		t.Fatalf("the stroll is a %v, and the duel a %v", stroll.Value, duel.Value)
	}
	random := rand.New(rand.NewPCG(9, 10))
	dealer := func() game.Dealer {
		turn := 0
		return func(*rand.Rand) (game.Position, bool) {
			turn++
			return []game.Position{stroll.Position, duel.Position}[turn/2%2], turn%2 == 1
		}
	}
	hard, err := at.Deal(t.Context(), random, dealer(), outcome.Win, Level{0.9, 1})
	at.must(err)
	easy, err := at.Deal(t.Context(), random, dealer(), outcome.Win, Level{0, 0.1})
	at.must(err)
	if hard.String() != duel.Position.String() || easy.String() == hard.String() {
		t.Errorf("%s is dealt as hard, and %s as easy", hard, easy)
	}
}
