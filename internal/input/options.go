package input

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
)

// Options settles what the input leaves open. A zero field leaves it to the input.
type Options struct {
	Game     *game.Game
	Language Language
	Turn     game.Side   // where the input does not say
	Moves    string      // are played from each position
	Rules    chess.Rules // of chess, beside any that a position has itself

	links int // through which the text was reached
}

// ParseOptions reads the names of a game, a language and the side to move. Any may be empty.
func ParseOptions(gameName, language string, turn game.Side) (Options, error) {
	named, errGame := ParseGame(gameName)
	options := Options{Game: named, Turn: turn}
	errLanguage := options.Language.UnmarshalText([]byte(language))
	return options, cmp.Or(turn.Validate(), errGame, errLanguage)
}

// ParseGame reads the name of a game. An empty name gives nil, which leaves the game to the input.
func ParseGame(name string) (*game.Game, error) {
	named := adapter.Named(name)
	if named == nil && name != "" {
		return nil, fmt.Errorf("%.20q is not a game, want one of %s", name, strings.Join(adapter.Names(), ", "))
	}
	return named, nil
}
