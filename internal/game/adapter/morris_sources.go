package adapter

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/morristable"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

func openMorris(stock game.Stock) game.Sources {
	return game.Sources{
		LookUps:  []game.Source{game.Over{}, morrisLookUp{stock.Shelf, stock.Pool}},
		Searches: []game.Source{search.Source{NewSearcher: func() search.Searcher { return morrisSearcher{new(search.Morris)} }}},
	}
}

type morrisLookUp struct {
	shelf *store.Shelf
	pool  *machine.Pool
}

func (l morrisLookUp) Know(_ context.Context, p game.Position, _ bool) (game.Answer, error) {
	board := p.(morrisPosition).board
	sector := morristable.SectorOf(board)
	if need := sector.MemoryToLookUp(); need > l.pool.WorkMemory()+l.pool.Leeway() && sector.IsValid() {
		spec := morristable.SpecOf(sector)
		refusal := &table.MemoryError{Work: "reading " + spec.String(), Need: machine.MemoryFor(need), Limit: l.pool.Memory}
		return game.FromTable(outcome.Value{}, &store.LackError{Tables: []store.Spec{spec}, Refusal: refusal})
	}
	return game.FromTable(morristable.LookUp(l.shelf, board))
}

type morrisSearcher struct{ search *search.Morris }

func (pr morrisSearcher) Key(plies int) game.Move { return packMorris(pr.search.Key(plies)) }

func (pr morrisSearcher) Within(effort *search.Effort, p game.Position, plies int) bool {
	return pr.search.Within(effort, p.(morrisPosition).board, plies)
}

func (p morrisPosition) Tables(bool) []store.Spec {
	if sector := morristable.SectorOf(p.board); sector.IsValid() {
		return []store.Spec{morristable.SpecOf(sector)}
	}
	return nil
}

var morrisName = regexp.MustCompile(`^` + morristable.Prefix + `(\d)(?:\+(\d))?v(\d)(?:\+(\d))?([wb]?)$`)

func morrisTables(r table.Request, _ chess.Rules) ([]store.Named, error) {
	name := strings.ToLower(r.Name)
	switch name {
	case morristable.Prefix + "moving":
		return reachableMorris(false), nil
	case morristable.Prefix + "all":
		return reachableMorris(true), nil
	}
	fields := morrisName.FindStringSubmatch(name)
	if fields == nil {
		return nil, fmt.Errorf("%.30q is not a table's name, want one such as morris:6v4, morris:6+2v5+2, morris:moving or morris:all", name)
	}
	var counts [4]int
	for i := range counts {
		counts[i], _ = strconv.Atoi(fields[i+1]) // a hand that is left out is empty
	}
	white := morristable.Force{Board: counts[0], Hand: counts[1]}
	black := morristable.Force{Board: counts[2], Hand: counts[3]}
	onlyTurn := fields[5]
	named := store.Named{Name: name}
	for turn, sector := range []morristable.Sector{{Mover: white, Other: black}, {Mover: black, Other: white}} {
		if !sector.IsValid() || onlyTurn != "" && onlyTurn != "wb"[turn:turn+1] {
			continue
		}
		// In the moving phase one table holds both sides' moves.
		if len(named.Parts) == 0 || sector.Mover.Hand > 0 {
			spec := morristable.SpecOf(sector)
			named.Parts = append(named.Parts, store.Part{Spec: spec, Swapped: (spec.Sectors()[0] == sector) == (turn == 1)})
		}
	}
	if len(named.Parts) == 0 {
		return nil, fmt.Errorf("%s is no table: a side has %d to %d stones, and the mover holds as many in hand as the other side or one more",
			name, morris.MinStones, morris.MaxStones)
	}
	return []store.Named{named}, nil
}

// reachableMorris returns the moving phase, and perhaps the placing sectors that play can reach, each after those that it needs.
func reachableMorris(placingToo bool) (all []store.Named) {
	for _, spec := range store.Closure(morristable.SpecOf(morristable.Start())) {
		if spec.(morristable.Spec).Sectors()[0].Mover.Hand == 0 || placingToo {
			all = append(all, store.Named{Name: spec.String(), Parts: []store.Part{{Spec: spec}}})
		}
	}
	return all
}

func morrisDealer(ending, _ string, rules chess.Rules) (game.Dealer, error) {
	named, err := morrisTables(table.Request{Name: ending}, rules)
	if err != nil {
		return nil, err
	}
	part := named[0].Parts[0]
	sector := part.Spec.(morristable.Spec).Sectors()[0]
	whites, blacks := sector.Mover, sector.Other
	if part.Swapped {
		whites, blacks = blacks, whites
	}
	return func(random *rand.Rand) (game.Position, bool) {
		white := morris.Side{Hand: whites.Hand}
		black := morris.Side{Hand: blacks.Hand}
		for i, point := range random.Perm(morris.PointCount)[:whites.Board+blacks.Board] {
			if i < whites.Board {
				white.Board |= morris.Points()[point].Stones()
			} else {
				black.Board |= morris.Points()[point].Stones()
			}
		}
		p, err := morris.NewPosition(white, black, morris.White)
		return FromMorris(p), err == nil
	}, nil
}
