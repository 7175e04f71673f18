package adapter

import (
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

func (p *chessPosition) Tables(fifty bool) []store.Spec {
	material := chesstable.MaterialOf(&p.board)
	if material.Men() == 2 {
		return nil
	}
	return chesstable.SpecOf(material, metricOf(fifty)).WithCompanion()
}

func chessTables(r table.Request, rules chess.Rules) ([]store.Named, error) {
	size, err := parseSize(r.Board)
	if err != nil {
		return nil, err
	}
	material, err := chesstable.ParseMaterial(r.Name, size, rules)
	if err != nil {
		return nil, err
	}
	if material.Men() == 2 {
		return nil, errors.New("KvK needs no table: bare kings draw")
	}
	spec := chesstable.SpecOf(material, metricOf(r.Fifty))
	part := store.Part{Spec: spec, Swapped: spec.Material != material}
	return []store.Named{{Name: material.String(), Board: size.String(), Parts: []store.Part{part}}}, nil
}

// The fewest and the most men of a chess table.
const (
	MinChessMen = 3
	MaxChessMen = kernel.MaxMen
)

// ChessEndings names every table with up to so many men: queens, rooks, bishops, knights, pawns, and any other that the rules define or promote to.
func ChessEndings(men int, rules chess.Rules) []string {
	return each(chesstable.AllMaterials(chess.Standard(), men, rules), chesstable.Material.String)
}

// InLettersOf returns a position of a table as some rules write it, if they have its men.
func InLettersOf(rules chess.Rules, p game.Position) game.Position {
	if own, isChess := p.(*chessPosition); isChess && rules != (chess.Rules{}) {
		return FromChess(chesstable.InLettersOf(rules, &own.board))
	}
	return p
}

func chessDealer(ending, board string, rules chess.Rules) (game.Dealer, error) {
	named, err := chessTables(table.Request{Name: ending, Board: board}, rules)
	if err != nil {
		return nil, err
	}
	part := named[0].Parts[0]
	spec := part.Spec.(chesstable.Spec)
	empty, men := spec.Set(part.Swapped)
	return dealerOf(empty, men, func(board chess.Position) (game.Position, bool) {
		p, isRegular := regularChess(board)
		return InLettersOf(rules, p), isRegular
	}), spec.CheckReach()
}
