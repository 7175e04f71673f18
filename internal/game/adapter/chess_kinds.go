package adapter

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Kind goes by the kinds of piece that each side has, and not by their number.
func (p *chessPosition) Kind() string {
	const mostPieces = 4
	var roles [2][]chess.Role
	var hasPawns [2]bool
	for _, piece := range p.board.Men() {
		if piece.Role() == chess.Pawn {
			hasPawns[piece.Color()] = true
		} else if piece.Role() != chess.King {
			roles[piece.Color()] = append(roles[piece.Color()], piece.Role())
		}
	}
	if len(roles[chess.White])+len(roles[chess.Black]) > mostPieces {
		return "middlegame"
	}
	for side := range roles {
		slices.Sort(roles[side])
		roles[side] = slices.Compact(roles[side])
		slices.Reverse(roles[side])
	}
	strong := chess.White
	if slices.Compare(roles[chess.White], roles[chess.Black]) < 0 {
		strong = chess.Black
	}
	names := func(side chess.Color) string { return phrase.List(each(roles[side], chess.Role.String)) }
	switch weak := strong.Other(); {
	case len(roles[strong]) == 0:
		return "pawn ending"
	case slices.Equal(roles[strong], roles[weak]):
		return names(strong) + " ending"
	case len(roles[weak]) > 0:
		return names(strong) + " against " + names(weak)
	case hasPawns[weak]:
		return names(strong) + " against pawns"
	default:
		return names(strong) + " against the bare king"
	}
}
