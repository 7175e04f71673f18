package cli

import (
	"context"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/eval/engine"
	"github.com/verdict-solver/verdict/internal/review"
)

// engineFlags is for the commands that review games.
type engineFlags struct {
	Engine string `placeholder:"PROGRAM" help:"A UCI engine, such as stockfish, that says where to look for mistakes. What it doubts and no proof settles is listed apart, as unproved."`
}

// starter returns what starts the engine, or nil if there is none.
func (f engineFlags) starter() review.Starter {
	if f.Engine == "" {
		return nil
	}
	return func(ctx context.Context) (eval.Guesser, error) { return engine.Start(ctx, f.Engine, engine.Patience) }
}
