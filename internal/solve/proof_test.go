package solve

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

const fine70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"

func TestAProofValuesEveryMove(t *testing.T) {
	var reports []ProofProgress
	b := newBench(t, time.Minute)
	for _, fifty := range []Fifty{AlsoFifty, UnderFifty} {
		r := b.request(FullLine, fifty)
		r.OnProof = func(p ProofProgress) { reports = append(reports, p) }
		a := b.solveBy(fine70, r)
		var got []string
		for _, m := range a.Moves {
			got = append(got, m.Move.Notation()+" "+m.Value.String())
		}
		if a.Value != outcome.Of(outcome.Win) || a.Source != game.Proved || a.Missing != nil || a.ProofLimit != "" || !slices.Equal(got, []string{"Kb1 win", "Ka2 draw", "Kb2 draw"}) {
			t.Errorf("%+v: %s from %q, limit %q, with %v", fifty, a.Value, a.Source, a.ProofLimit, got)
		}
	}
	if last := reports[len(reports)-1]; !last.Ended || last.Possible.Result() != outcome.Win {
		t.Errorf("the last report is %+v", last)
	}
}

func TestALostPositionHasALineAndOnlyLosingMoves(t *testing.T) {
	a := newBench(t, time.Minute).solve("8/8/7p/3pK3/2kP4/7P/8/8 b", FullLine, AlsoFifty)
	if a.Value.Result() != outcome.Loss || slices.ContainsFunc(a.Moves, func(m MoveWorth) bool { return m.Value.Result() != outcome.Loss }) {
		t.Errorf("%s, with %v", a.Value, a.Moves)
	}
}

// White needs thirteen quiet moves, so a late clock spoils the win. The slices that prove it from an early clock must not say otherwise.
func TestAProofClaimsNoWinThatTheClockSpoils(t *testing.T) {
	b := newBench(t, time.Minute)
	if early := b.solve(fine70+" - - 60 60", ValueOnly, UnderFifty); early.Value.Result() != outcome.Win {
		t.Fatalf("with 40 plies left it is a %s", early.Value)
	}
	for _, r := range []Request{{Fifty: UnderFifty, Sources: KeptProofs}, {Fifty: UnderFifty, Sources: NewProofs, Budget: Allow(time.Second / 2)}} {
		if late := b.solveBy(fine70+" - - 90 60", r); late.Possible.Worst > outcome.Draw || late.Possible.Best < outcome.Draw {
			t.Errorf("with 10 plies left it is one of %v", late.Possible.Results())
		}
	}
}

// idleProver proves nothing, and notes the time that it is given.
type idleProver struct {
	game.Prover
	given []time.Duration
}

func (pr *idleProver) Prove(_ context.Context, _ game.Position, task game.Task) (game.Proof, error) {
	pr.given = append(pr.given, task.Time)
	return game.Proof{Range: task.Known, Limit: game.OutOfTime}, nil
}

func (b *bench) idleProver() *idleProver {
	sources := b.sources[adapter.Chess]
	idle := &idleProver{Prover: sources.Prover}
	sources.Prover = idle
	b.sources[adapter.Chess] = sources
	return idle
}

func TestSomeRequestsStartNoProof(t *testing.T) {
	b := newBench(t, time.Minute)
	idle := b.idleProver()
	for limit, r := range map[game.Limit]Request{game.OutOfTime: {Sources: Anything}, "": {Sources: Search, Budget: Allow(time.Hour)}} {
		r.Detail = FullLine
		if a := b.solveBy(fine70, r); a.Possible != outcome.Anything() || a.Source != "" || a.ProofLimit != limit || a.Missing == nil {
			t.Errorf("%+v: %+v", r, a)
		}
	}
	if a := b.solve("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq", FullLine, AlsoFifty); a.ProofLimit != game.OutOfReach {
		t.Errorf("an opening has the limit %q", a.ProofLimit)
	}
	if len(idle.given) > 0 {
		t.Errorf("the prover was given %v", idle.given)
	}
}

func TestAProofEndsBeforeTheDeadlineOfItsContext(t *testing.T) {
	b := newBench(t, 0)
	idle := b.idleProver()
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	a, err := b.Solve(ctx, b.position(fine70), Request{Sources: NewProofs, Budget: Allow(10 * time.Hour)})
	if err != nil || a.ProofLimit != game.OutOfTime || len(idle.given) != 1 || idle.given[0] < 30*time.Minute || idle.given[0] > 55*time.Minute {
		t.Errorf("limit %q, %v; the prover was given %v", a.ProofLimit, err, idle.given)
	}
}

// Each position needs slices of three pieces, which are worth reading. A line goes on in their tables to mate.
func TestAProofReadsStoredTables(t *testing.T) {
	stored, bare, damaged := newBench(t, time.Minute), newBench(t, time.Minute), newBench(t, 0)
	for _, fen := range []string{"k1n1/4/4/4/BB1K w", "k1r1/4/4/4/NB1K w"} {
		stored.solve(fen, ValueOnly, NoFifty)
	}
	proofs := func(detail Detail, fifty Fifty) Request {
		return Request{Detail: detail, Fifty: fifty, Sources: NewProofs, Budget: Allow(time.Minute)}
	}
	const sixMen = "k1n1/p3/4/4/BB1K w"
	for _, fen := range []string{sixMen, "k1n1/p3/4/4/BB1K b", "k1r1/p3/4/4/NB1K w", "k1r1/4/p3/4/NB1K b"} {
		for _, fifty := range []Fifty{UnderFifty, NoFifty} {
			with := stored.solveBy(fen, proofs(FullLine, fifty))
			if without := bare.solveBy(fen, proofs(ValueOnly, fifty)); with.Value.Result() != without.Value.Result() || with.Source != game.Proved {
				t.Errorf("%s is a %s from %q, and without tables a %s", fen, with.Value, with.Source, without.Value)
			}
		}
	}
	// Nothing but the proof reads a table here, so only the proof can meet the damage.
	files, err := filepath.Glob(filepath.Join(stored.folder, "*.vtb"))
	stored.must(err)
	for _, name := range files {
		contents, err := os.ReadFile(name)
		stored.must(err)
		clear(contents[len(contents)/2:])
		stored.must(os.WriteFile(filepath.Join(damaged.folder, filepath.Base(name)), contents, 0o666))
	}
	if _, _, err := damaged.Narrow(t.Context(), damaged.position(sixMen), outcome.Anything(), proofs(ValueOnly, NoFifty)); !errors.As(err, new(*table.DamageError)) {
		t.Errorf("the proof did not read the damaged tables: %v", err)
	}
}

func BenchmarkFine70(b *testing.B) {
	p, _, err := input.One(fine70)
	for b.Loop() && err == nil {
		solver := New(supply.Config{Folder: b.TempDir()})
		_, err = solver.Solve(b.Context(), p, Request{Detail: FullLine, Fifty: AlsoFifty, Sources: Anything, Budget: Allow(time.Minute)})
		err = errors.Join(err, solver.Close())
	}
	if err != nil {
		b.Fatal(err)
	}
}

func TestAWinProvedUnderTheRuleAnswersWithoutItToo(t *testing.T) {
	t.Parallel()
	const fen = "8/8/7p/3pK3/2kP4/8/7P/8 w"
	b := newBench(t, time.Minute)
	b.solveBy(fen, Request{Fifty: UnderFifty, Sources: NewProofs, Budget: Allow(time.Minute)})
	a := b.solveBy(fen, Request{Detail: FullLine, Fifty: AlsoFifty, Sources: Search | KeptProofs})
	if a.Value.Result() != outcome.Win || len(a.Line) == 0 || a.WithFifty == nil || a.WithFifty.Possible.Result() != outcome.Win {
		t.Errorf("got %v with %d plies of line, and under the rule %+v", a.Value, len(a.Line), a.WithFifty)
	}
}
