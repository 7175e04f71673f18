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
	start := tr.Flooding(t, tr.s, tr.hope)
	start.Order = kernel.InLayers
	var pages []kernel.Set
	start.NewPage = func() kernel.Set {
		pages = append(pages, t.Page(f))
		return pages[len(pages)-1]
	}
	within := [2]kernel.Set{t.Copy(f, start.Open[chess.White]), t.Copy(f, start.Open[chess.Black])}
	met := tr.v.needs(t)
	met[chess.Black].And(within[chess.Black])
	tr.cutProved(t, tr.s, within)
	start.Spare = t.Spares(f)
	flood := t.StartFlood(start)
	stageOf, err := tr.floodInStages(flood, met)
	trail := flood.End()
	t.Return(start.Open[:]...)
	t.Return(start.Spare[:]...)
	spare := t.Empty(f)
	if err == nil {
		trail.Follow(t.Sweeper, met, within, spare, func(layer int, positions kernel.Set) { tr.play(stageOf[layer], positions) })
		tr.playAll(met[chess.Black])
	}
	t.Return(pages...)
	t.Return(met[0], met[1], within[0], within[1], spare)
	return err
}

// floodInStages gives a flood the attacker's proved exits, and then one stage of the others after another, until it
// has won all that is needed. It returns those stages, by the layer of the trail that each made.
func (tr *tracer) floodInStages(flood kernel.Flood, need [2]kernel.Set) (map[int][]*ledger.Exit, error) {
	layers := 0
	give := func(value ledger.Valuer) {
		wins := tr.Gains(tr.t, tr.s, chess.White, value)
		flood.Win(wins)
		layers++
		tr.t.Return(wins)
	}
	mostPasses := cmp.Or(tr.Horizon()/2, math.MaxInt)
	give(tr.ByProof)
	stageOf := map[int][]*ledger.Exit{}
	for _, stage := range tr.stages() {
		if len(stage) > 0 && !flood.Covers(need) {
			stageOf[layers] = stage
			give(tr.only(stage))
		}
		for pass, more := 0, true; more && pass < mostPasses && !flood.Covers(need); pass++ {
			more = flood.Pass()
			layers++
			if err := tr.t.Check(); err != nil {
				return nil, err
			}
		}
	}
	return stageOf, nil
}
