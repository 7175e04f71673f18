package input

import (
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
func ParseOptions(gameName, language string, turn game.Side) (options Options, err error) {
	options.Turn = turn
	err = turn.Validate()
	if gameName != "" && err == nil {
		options.Game, err = ParseGame(gameName)
	}
	if language != "" && err == nil {
		err = options.Language.UnmarshalText([]byte(language))
	}
	return options, err
}

// ParseGame reads the name of a game.
func ParseGame(name string) (*game.Game, error) {
	named := adapter.Named(name)
	if named == nil {
		return nil, fmt.Errorf("%.20q is not a game, want one of %s", name, strings.Join(adapter.Names(), ", "))
	}
	return named, nil
}
