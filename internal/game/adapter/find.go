package adapter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/morristable"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

func chessFinder(part store.Part, search *table.Search, stands []string, rules chess.Rules) (game.Finder, error) {
	material := part.Spec.(chesstable.Spec).Material
	rules = material.RulesUnder(rules)
	q := chesstable.Question{Search: search, Rules: rules, Swap: part.Swapped}
	for _, text := range stands {
		stand, err := parseStand(text, material.Size, rules)
		if err != nil {
			return nil, err
		}
		if !material.Has(rules, stand.Piece, part.Swapped) {
			return nil, fmt.Errorf("%.20q: the table has no %s; a capital is White's, and a small letter Black's", text, stand.Piece)
		}
		q.Stands = append(q.Stands, stand)
	}
	return func(ctx context.Context, contents store.Contents, work store.Work, found func(game.Position, table.Hit) error) error {
		return contents.(*chesstable.Table).Find(ctx, work, q, func(p chess.Position, hit table.Hit) error { return found(FromChess(p), hit) })
	}, nil
}

// parseStand reads a man's letter in FEN, and a square, a file or a rank.
func parseStand(text string, size chess.Size, rules chess.Rules) (stand chesstable.Stand, err error) {
	letter, length := utf8.DecodeRuneInString(text)
	place := strings.ToLower(text[length:])
	piece, isPiece := rules.ParsePiece(letter)
	for i := range size.Files * size.Ranks {
		sq := chess.SquareAt(i%size.Files, i/size.Files)
		if slices.Contains([]string{sq.String(), sq.String()[:1], strconv.Itoa(sq.Rank() + 1)}, place) {
			stand.Squares = append(stand.Squares, sq)
		}
	}
	stand.Piece = piece
	if !isPiece || len(stand.Squares) == 0 {
		err = fmt.Errorf("%.20q is no man with a place on %s, want a letter and a square, a file or a rank, such as Kb2, pa or P3", text, size)
	}
	return stand, err
}

func morrisFinder(part store.Part, search *table.Search, stands []string, _ chess.Rules) (game.Finder, error) {
	q := morristable.Question{Search: search, Swap: part.Swapped}
	switch {
	case search.Underpromotion:
		return nil, errors.New("nothing promotes in Morris")
	case search.Zugzwang && part.Spec.(morristable.Spec).Sectors()[0].Mover.Hand > 0:
		return nil, fmt.Errorf("%s has no zugzwangs: while stones are placed, the hands say who is to move", part)
	}
	for _, text := range stands {
		letter, length := utf8.DecodeRuneInString(strings.ToUpper(text))
		side := strings.IndexRune("WB", letter)
		point, err := morris.ParsePoint(strings.ToLower(text)[length:])
		if side < 0 || err != nil {
			return nil, fmt.Errorf("%.20q is no stone with a place, want W or B and a point, such as Wd6", text)
		}
		q.Stands[side] |= point.Stones()
	}
	return func(ctx context.Context, contents store.Contents, work store.Work, found func(game.Position, table.Hit) error) error {
		return contents.(*morristable.Table).Find(ctx, work, q, func(p morris.Position, hit table.Hit) error { return found(FromMorris(p), hit) })
	}, nil
}
