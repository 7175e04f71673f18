package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

type reviewCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"PGN or Morris records, plain or packed, or - for standard input, which is the default."`
	readFlags
	JSON       bool          `name:"json" xor:"format" help:"Write one JSON object a game."`
	PGN        bool          `name:"pgn" xor:"format" help:"Write the games back, with the findings as comments and variations."`
	Variations bool          `help:"Also check every variation, mark and sign, and give each study a verdict."`
	Findings   bool          `help:"Show only the games with a mistake, a suspect, a dual, a fault in the analysis, or a result that the board contradicts."`
	Player     review.Player `placeholder:"NAME" help:"Take only this player's games and moves. Some words of the name will do."`
	Exercises  string        `placeholder:"FILE" help:"Also write the mistakes to this file, as PGN for a Lichess study."`
	Force      bool          `help:"Let --exercises overwrite a file."`
	Duals      bool          `help:"At each move of the winning or drawing side, list the other moves that keep the result."`
	Fifty      bool          `xor:"fifty" help:"Apply the 50-move rule to every chess game. By default it holds in ordinary chess, except with --duals, and in a study with --variations."`
	NoFifty    bool          `xor:"fifty" help:"Leave the 50-move rule out, and the 75-move rule with it."`
	engineFlags
	solverFlags
}

func (reviewCommand) Help() string {
	return `It names each move that changed the result, with the moves that would have held and the line that punishes it, and each result that the board contradicts. Tables and proofs judge the moves, first where a quick search guesses that the result changed. The budget is one total for all the games, and Ctrl-C prints what is judged by then.

Examples:

	verdict review examples/rook-endings.pgn
	verdict review examples/morris-game.txt
	verdict review examples/studies.pgn --variations
	verdict review season.pgn.zst --budget 10m --findings --exercises lessons.pgn
	verdict review season.pgn --budget 10m --engine stockfish
	verdict review games.pgn --player Novak --pgn > reviewed.pgn`
}

func (c reviewCommand) Run(ctx context.Context, out *console) error {
	sources := fileSources(c.Files)
	return c.withSolver(out, func(solver *solve.Solver) error {
		printer, err := newReviewPrinter(c, out, sources)
		if err != nil {
			return err
		}
		request := review.Request{Request: c.request(out, c.Fifty, c.NoFifty), Duals: c.Duals, OnProgress: out.showReview}
		request.Engine = review.NewEngine(ctx, c.starter(), out.warn)
		queue := &reviewQueue{solver: solver, printer: printer, left: c.Budget, request: request}
		out.onIdle = func() {
			queue.drain(ctx)
			printer.release()
		}
		for file, err := range c.texts(ctx, out, sources) {
			if err == nil {
				c.read(ctx, out, file, queue)
			} else {
				queue.reject(ctx, file.source, hintAtExplain(file.path, err))
			}
		}
		queue.isComplete = true
		queue.drain(ctx)
		if c.Player.String() != "" && !queue.hasHadGames && ctx.Err() == nil {
			out.warn(fmt.Sprintf("no game has a player called %q: give whole words of the name in a White or Black tag", c.Player))
		}
		err = printer.finish()
		if queue.withVariations > 0 && !c.Variations {
			out.say(fmt.Sprintf("the variations of %s were passed over: --variations checks them", phrase.Count(queue.withVariations, "game")))
		}
		return errors.Join(err, ctx.Err())
	})
}

// hintAtExplain adds advice to the error of a path that is a position.
func hintAtExplain(path string, err error) error {
	if _, _, notOne := adapter.Parse(path); notOne != nil {
		return err
	}
	return fmt.Errorf("%w; review reads games, and `verdict explain` takes a position", err)
}

// read queues a file's games. What is wrong with one is said at once, long before its turn.
func (c reviewCommand) read(ctx context.Context, out *console, file openText, queue *reviewQueue) {
	for record, err := range input.Records(file, c.options()) {
		if ctx.Err() != nil || out.writeErr != nil {
			return
		}
		switch {
		case record.Game == nil:
			queue.reject(ctx, file.source, err)
			continue
		case record.Played != nil || err != nil:
			queue.printer.summary.Read++
			out.showReading(file, queue.printer.summary.Read)
		case !c.PGN:
			continue // it is only the comments after the last game
		}
		if !c.Player.IsIn(record) {
			continue
		}
		for _, warning := range record.Warnings {
			out.say(file.at(record.Line, "warning: "+warning))
		}
		if c.Variations && record.IsCutShort {
			err = nil // it is one of the faults
		}
		if err != nil {
			out.fail(file.locate(err))
		} else if record.HasVariations() {
			queue.withVariations++
		}
		if !c.PGN && !c.Variations {
			record.Tokens = nil // they are most of a game's memory
		}
		queue.hasHadGames = true
		queue.add(ctx, queuedGame{source: file.source, record: record, err: err})
	}
}
