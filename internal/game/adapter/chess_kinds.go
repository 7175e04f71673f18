package adapter

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Kind goes by the kinds of piece that each side has, and not by their number. Pawns are named unless both sides have the same kinds and some pawns.
func (p *chessPosition) Kind() string {
	const mostPieces = 4
	var roles [2][]chess.Role
	var pawns [2]int
	for _, piece := range p.board.Men() {
		if piece.Role() == chess.Pawn {
			pawns[piece.Color()]++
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
	if cmp.Or(slices.Compare(roles[chess.White], roles[chess.Black]), pawns[chess.White]-pawns[chess.Black]) < 0 {
		strong = chess.Black
	}
	weak := strong.Other()
	switch {
	case len(roles[strong]) == 0:
		return "pawn ending"
	case slices.Equal(roles[strong], roles[weak]) && pawns[weak] > 0:
		return armyName(roles[strong], 0) + " ending"
	default:
		return armyName(roles[strong], pawns[strong]) + " against " + armyName(roles[weak], pawns[weak])
	}
}

func armyName(pieces []chess.Role, pawns int) string {
	names := each(pieces, chess.Role.String)
	if pawns > 0 {
		names = append(names, english.PluralWord(pawns, "pawn", ""))
	}
	return cmp.Or(phrase.List(names), "the bare king")
}
