package proof

import (
	"cmp"
	"math"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// traceWin is trace for the claim that the attacker wins. It floods the slice with a trail, and follows that from the needs to the exits.
func (tr *tracer) traceWin() error {
	t, f := tr.t, &tr.s.Field
	flood := tr.StartFlood(t, tr.s, tr.hope)
	trail := t.NewTrail(f)
	flood.Trail = trail
	within := [2]kernel.Set{t.Copy(f, flood.Open[chess.White]), t.Copy(f, flood.Open[chess.Black])}
	met := tr.needs()
	met[chess.Black].And(within[chess.Black])
	tr.cutProved(tr.s, within)
	stageOf, err := tr.floodInStages(flood, met)
	ledger.EndFlood(t, flood)
	spare := t.Empty(f)
	if err == nil {
		trail.Follow(t.Sweeper, f, met, within, spare, func(layer int, positions kernel.Set) { tr.play(stageOf[layer], positions) })
		tr.playAll(met[chess.Black])
	}
	t.Return(trail.Pages...)
	t.Return(met[0], met[1], within[0], within[1], spare)
	return err
}

// floodInStages gives a flood the attacker's proved exits, and then one stage of the others after another, until it
// has won all that is needed. It returns those stages, by the layer of the trail that each made.
func (tr *tracer) floodInStages(flood *kernel.Flood, need [2]kernel.Set) (map[int][]*ledger.Exit, error) {
	give := func(value ledger.Valuer) {
		wins := tr.Gains(tr.t, tr.s, chess.White, value)
		flood.Win(tr.t.Sweeper, wins)
		tr.t.Return(wins)
	}
	// What is won stays won, so each check that the needs are met goes on from the word at which the last one stopped.
	open := flood.Open
	isCovered := func() bool {
		for mover := range need {
			won := firstShared(need[mover], open[mover])
			need[mover] = need[mover][won:]
			open[mover] = open[mover][won:]
		}
		return len(need[chess.White])+len(need[chess.Black]) == 0
	}
	mostPasses := cmp.Or(tr.Horizon()/2, math.MaxInt)
	give(tr.ByProof)
	stageOf := map[int][]*ledger.Exit{}
	for _, stage := range tr.stages() {
		if len(stage) > 0 && !isCovered() {
			stageOf[flood.Trail.Layers()] = stage
			give(tr.only(stage))
		}
		for pass := 0; pass < mostPasses && !isCovered() && flood.Pass(tr.t.Sweeper); pass++ {
			if err := tr.t.Check(); err != nil {
				return nil, err
			}
		}
	}
	return stageOf, nil
}

// firstShared returns the first word in which two sets share a position, or their length.
func firstShared(a, b kernel.Set) int {
	for word, positions := range a {
		if positions&b[word] != 0 {
			return word
		}
	}
	return len(a)
}
