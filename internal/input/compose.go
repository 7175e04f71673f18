package input

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

var tagName = text.RarePattern(`^[A-Za-z]\w*$`)

// Compose returns the record of a game that no file holds. It has the seven tags that PGN requires, any others by name, and those that its start needs.
func Compose(played *game.History, tags map[string]string) (Record, error) {
	r := Record{Game: &pgn.Game{Result: cmp.Or(pgn.ParseScore(tags["Result"]), pgn.Unfinished)}, Number: 1, Start: played.Start(), Played: played, Plies: played.Plies(), alphabet: english}
	all := map[string]string{"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
	maps.Copy(all, tags)
	all["Result"] = string(r.Result)
	maps.DeleteFunc(all, func(name, _ string) bool { return strings.EqualFold(name, "SetUp") || strings.EqualFold(name, "FEN") })
	required := []string{"Event", "Site", "Date", "Round", "White", "Black", "Result"}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return slices.Contains(required, name) })
	for _, name := range slices.Concat(required, others) {
		if !tagName().MatchString(name) {
			return Record{}, fmt.Errorf("%s is not the name of a tag, want letters, digits and underscores", quoted(name))
		}
		r.Tags = append(r.Tags, pgn.Tag{Name: name, Value: all[name]})
	}
	if !slices.ContainsFunc(usualStarts, func(p game.Position) bool { return p.String() == r.Start.String() }) {
		r.Tags = append(r.Tags, pgn.Tag{Name: "SetUp", Value: "1"}, pgn.Tag{Name: "FEN", Value: r.Start.String()})
	}
	for _, m := range played.Moves() {
		r.Tokens = append(r.Tokens, pgn.Token{Kind: pgn.Move, Text: m.String()})
	}
	return r, nil
}
