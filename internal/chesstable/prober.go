package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/outcome"
)

// prober values valid positions under one metric, en passant included. It takes every clock as 0.
// Its methods play moves in the position, and leave it as it was.
//
// It works in one chain at a time. A position's value in a half is a draw unless the attacker wins.
type prober struct {
	metric kernel.Metric
	tables tableFinder
	find   depthFinder
	// castling returns the depth of a position that has a right to castle, and none to take en passant.
	castling func(*chess.Position, kernel.Half) (kernel.Depth, error)
	// isCapped is set if cursed wins are to be draws.
	isCapped bool
}

var draw = outcome.Of(outcome.Draw)

// usualMoves is room for the moves of most positions of a table.
const usualMoves = 80

// value returns the value, for the side to move, of a position with a table's men.
func (pr *prober) value(t *Table, p *chess.Position) (outcome.Value, error) {
	var isLeftOut [2]bool
	for _, h := range [...]kernel.Half{kernel.Wins, kernel.Losses} {
		value, err := pr.lookUp(t, p, h)
		isLeftOut[h] = value.Result() == outcome.Unknown
		if err != nil || value != draw && !isLeftOut[h] {
			return value, err
		}
	}
	// A loss is the quicker to rule out, since the first move that holds does so.
	for _, h := range [...]kernel.Half{kernel.Losses, kernel.Wins} {
		if !isLeftOut[h] {
			continue
		}
		if value, err := pr.derive(t, p, h); err != nil || value != draw {
			return value, err
		}
	}
	return draw, nil
}

// valueIn returns a position's value in one half.
func (pr *prober) valueIn(t *Table, p *chess.Position, h kernel.Half) (outcome.Value, error) {
	value, err := pr.lookUp(t, p, h)
	if err != nil || value.Result() != outcome.Unknown {
		return value, err
	}
	return pr.derive(t, p, h)
}

// lookUp is valueIn without a search. The value is unknown if it needs one.
func (pr *prober) lookUp(t *Table, p *chess.Position, h kernel.Half) (outcome.Value, error) {
	g := t.chains[0].Geometry
	men, kings := asAttacked(g, p, h)
	c := t.chain(materialOf(&men, g).armies[chess.White])
	switch {
	case c == nil:
		return draw, nil
	case p.EnPassant() != chess.NoSquare:
		return outcome.Value{}, nil
	case p.Castling() != chess.NoCastling:
		d, err := pr.castling(p, h)
		return pr.valueOf(d, h), err
	}
	d, isFound, err := pr.find(c, &men, h, kings)
	if !isFound || err != nil {
		return outcome.Value{}, err
	}
	return pr.valueOf(d, h), nil
}

func (pr *prober) valueOf(d kernel.Depth, h kernel.Half) outcome.Value {
	if pr.isCapped && d > h.Limit() {
		return draw
	}
	return pr.metric.Value(d, h)
}

// derive values a position in one half from the values of its moves in the other.
func (pr *prober) derive(t *Table, p *chess.Position, h kernel.Half) (outcome.Value, error) {
	moves := p.AppendMoves(make([]chess.Move, 0, usualMoves))
	best := draw
	if h == kernel.Losses && (len(moves) > 0 || p.InCheck()) {
		best = outcome.LossIn(0)
	}
	for _, m := range moves {
		value, err := pr.try(t, p, m, h)
		if err != nil || h == kernel.Losses && value == draw {
			return draw, err
		}
		if value.Compare(best) > 0 {
			best = value
		}
	}
	return best, nil
}

// try returns the value of a move in the mover's half.
func (pr *prober) try(t *Table, p *chess.Position, m chess.Move, h kernel.Half) (outcome.Value, error) {
	converts := p.IsCapture(m) || m.Promotion != chess.NoRole
	undo := p.Play(m)
	defer p.TakeBack(undo)
	if !converts {
		after, err := pr.valueIn(t, p, h^1)
		return pr.back(after, p.Clock() == 0), err
	}
	after, err := pr.valueInOther(p, h^1)
	return pr.back(after, true), err
}

// valueInOther is valueIn for the position after a capture or a promotion.
func (pr *prober) valueInOther(p *chess.Position, h kernel.Half) (outcome.Value, error) {
	material := materialIn(p)
	if attacker := p.Turn() ^ h.Mover(); material.armies[attacker] == (army{}) {
		return draw, nil
	}
	t, err := pr.tables(SpecOf(material, pr.metric))
	if err != nil {
		return draw, err
	}
	value, err := pr.valueIn(t, p, h)
	if err != nil || value != draw || pr.isCapped || !t.isCapped() || p.Castling() != chess.NoCastling {
		return value, err
	}
	mates := prober{metric: kernel.DTM, tables: pr.tables, find: (*chain).storedDepth}
	mate, err := mates.valueInOther(p, h)
	if mate == draw {
		return draw, err
	}
	return pr.metric.Value(uncounted, h), err
}

// back returns the value of a move that leads to a position of the given value.
func (pr *prober) back(after outcome.Value, isZeroing bool) outcome.Value {
	plies, decided := after.Plies()
	if pr.metric == kernel.DTM || !decided {
		return after.Back()
	}
	h := kernel.Wins
	if after.Result() == outcome.Win {
		h = kernel.Losses
	}
	if isZeroing {
		plies = chess.ClockLimit * one(plies > chess.ClockLimit)
	}
	if pr.isCapped && plies >= chess.ClockLimit {
		return draw
	}
	return pr.metric.Value(kernel.Depth(plies+1)+kernel.Depth(h), h)
}
