package proof

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// traceHold is trace for the claim that the defender does not lose. It may make any move that is hoped to hold, but
// takes an exit as soon as one holds, which keeps the positions met few.
func (tr *tracer) traceHold() {
	t, f := tr.t, &tr.s.Field
	need := tr.v.needs(t)
	stages, safe := tr.fewestStages(need)
	tr.cutProved(t, tr.s, safe)
	stops := tr.Gains(t, tr.s, chess.Black, tr.withProved(slices.Concat(stages...)))
	spare := t.Spares(f)
	t.Spread(kernel.Spreading{Field: f, Met: need, Safe: safe, Stops: stops, Spare: spare, GoesOn: func() bool { return t.Err() == nil }})
	t.Return(safe[0], safe[1], spare[0], spare[1], spare[2])
	met := need
	leaving := met[chess.Black]
	leaving.And(stops)
	tr.serve(leaving, nil, tr.ByProof)
	last := len(stages) - 1
	for _, stage := range stages[:last] {
		if len(stage) > 0 && !leaving.IsEmpty() {
			tr.serve(leaving, stage, tr.only(stage))
		}
	}
	tr.play(stages[last], leaving)
	tr.playAll(met[chess.White])
	t.Return(met[0], met[1], stops)
}

// fewestStages tries longer and longer runs of the first stages until they hold all that is needed, or are all. It also returns what they hold, as scratch sets.
func (tr *tracer) fewestStages(need [2]kernel.Set) (stages [][]*ledger.Exit, safe [2]kernel.Set) {
	all := tr.stages()
	for count := 1; ; count = min(2*count+1, len(all)) {
		safe = tr.held(slices.Concat(all[:count]...))
		if count == len(all) || tr.covers(safe[chess.White], need[chess.White]) && tr.covers(safe[chess.Black], need[chess.Black]) {
			return all[:count], safe
		}
		tr.t.Return(safe[:]...)
	}
}

func (tr *tracer) covers(whole, part kernel.Set) bool {
	lacking := tr.t.Copy(&tr.s.Field, part)
	defer tr.t.Return(lacking)
	lacking.AndNot(whole)
	return lacking.IsEmpty()
}

// withProved returns a Valuer that gives their hope to the opponent's exits and to the given ones, and to the rest their proved value.
func (tr *tracer) withProved(exits []*ledger.Exit) ledger.Valuer {
	return func(e *ledger.Exit, to *ledger.Slice) ledger.Outlook {
		if e.Mover != tr.Claimant || slices.Contains(exits, e) {
			return tr.hope(e, to)
		}
		return tr.ByProof(e, to)
	}
}

// held returns, as scratch sets, the legal positions that the defender hopes to hold with some of its exits.
func (tr *tracer) held(exits []*ledger.Exit) [2]kernel.Set {
	t, f := tr.t, &tr.s.Field
	gains, _ := tr.Hope(t, tr.s, tr.hope, tr.withProved(exits)) // a guess that is cut short does no harm, and the next check ends the work
	safe := t.Scratch(f)
	t.Legal(f, chess.Black, safe)
	safe.AndNot(gains[chess.Black])
	t.Return(gains[chess.Black])
	return [2]kernel.Set{gains[chess.White], safe}
}
