package verdict

import (
	"context"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// provingFor returns the game's analyst with some time for proofs. With none it reads the slices that are kept.
func (r *reviewer) provingFor(allowed time.Duration) analyst {
	an := r.analyst
	if an.sources.Prover != nil {
		an.proving = &proving{Prover: an.sources.Prover, fifty: an.fifty, deadline: time.Now().Add(allowed)}
	}
	return an
}

// explainMistake records a proved mistake, with the moves that would have held and the line that punishes it.
func (r *reviewer) explainMistake(ctx context.Context, p game.Position, plies int, allowed time.Duration) error {
	choices, err := r.provingFor(allowed).weigh(ctx, p, r.Standings[plies].Possible, r.playedFrom(plies))
	if err != nil {
		return err
	}
	ply := r.plyOf(plies, choices)
	// The move's own proof may just have narrowed its result.
	r.narrow(plies+1, ply.Played.Possible.Opposite())
	ply.Punishment, err = r.refute(ctx, ply.Played, allowed)
	r.record(ply)
	return err
}

// explainSoundMove records a move that kept a win or a draw. Its rivals get time only if duals are wanted.
func (r *reviewer) explainSoundMove(ctx context.Context, p game.Position, plies int, allowed time.Duration) error {
	r.markJudged(plies)
	played := r.playedFrom(plies)
	if !r.Duals {
		allowed = 0
		if alone, err := r.provingFor(allowed).standsAlone(ctx, p, played); !alone {
			return err
		}
	}
	choices, err := r.provingFor(allowed).weigh(ctx, p, r.Standings[plies].Possible, played)
	if err != nil {
		return err
	}
	ply := r.plyOf(plies, choices)
	if r.Duals {
		ply.Duals, err = r.dualsOf(ctx, r.provingFor(0), ply)
	}
	r.record(ply)
	return err
}

// knownMove is a move with the results for its mover that are not ruled out.
type knownMove struct {
	move     game.Move
	possible outcome.Range
}

func (r *reviewer) playedFrom(plies int) knownMove {
	return knownMove{r.moveAt(plies + 1).move, r.Standings[plies+1].Possible.Opposite()}
}

// standsAlone reports whether all of a position's moves but one are known to be worse than it. It stops at the first that is not.
func (an analyst) standsAlone(ctx context.Context, p game.Position, only knownMove) (bool, error) {
	for _, m := range p.Moves() {
		if m == only.move {
			continue
		}
		c, err := an.recallMove(ctx, p, m)
		if err != nil || c.possible().Best >= only.possible.Worst {
			return false, err
		}
	}
	return true, nil
}

// recallMove values a move from the look-ups and the slices that are kept.
func (an analyst) recallMove(ctx context.Context, p game.Position, m game.Move) (*choice, error) {
	c, err := an.try(ctx, p, m, nil)
	if err != nil || c.answer.IsExact() || an.proving == nil {
		return &c, err
	}
	_, err = an.proving.prove(ctx, c.after, &c.answer, game.Task{})
	c.Value = c.answer.Value().Back()
	return &c, err
}

// weigh ranks the moves of a position that no table holds, given what is known of it and of one move.
func (an analyst) weigh(ctx context.Context, p game.Position, possible outcome.Range, known knownMove) ([]*choice, error) {
	own, err := an.lookUp(ctx, p)
	if err == nil {
		err = own.Ask(ctx, p, an.fifty, an.sources.Searches...)
	}
	if err != nil {
		return nil, err
	}
	own.Add(game.Answer{Bounds: own.Within(possible), Origin: game.Proved})
	choices, err := an.rank(ctx, p, own)
	if err != nil {
		return nil, err
	}
	for _, c := range choices {
		if c.move == known.move && !c.answer.IsExact() {
			c.answer.Bounds = c.answer.Within(known.possible.Opposite())
			c.Value = c.answer.Value().Back()
		}
		c.narrow(own, nil)
	}
	err = an.proving.proveMoves(ctx, own, choices)
	sortChoices(choices)
	return choices, err
}

// refute returns what follows a mistake in a position that no table holds: a line to the end if it loses, else a reply that holds.
func (r *reviewer) refute(ctx context.Context, mistake MoveWorth, allowed time.Duration) ([]Move, error) {
	after := mistake.Move.After()
	an := r.provingFor(allowed)
	own, err := an.lookUp(ctx, game.Of(after))
	if err != nil {
		return nil, err
	}
	if own.IsExact() {
		return r.punish(ctx, mistake.Move)
	}
	if _, isSearched := mistake.Value.Plies(); !isSearched {
		// The slices that proved it may have made way for others. Only the opponent's claim needs them back.
		own.Bounds = own.Within(outcome.Range{Worst: outcome.Loss, Best: mistake.Possible.Best.Opposite()})
		if _, err := an.proving.provePosition(ctx, game.Of(after), &own, false); err != nil {
			return nil, err
		}
	}
	if mistake.Possible.Best == outcome.Loss {
		return an.lineFrom(ctx, after, nil)
	}
	return an.holdingReply(ctx, after)
}

// holdingReply returns the first move by name that is known not to lose, or none.
func (an analyst) holdingReply(ctx context.Context, p Position) ([]Move, error) {
	board := game.Of(p)
	for _, m := range byName(board, board.Moves()) {
		c, err := an.recallMove(ctx, board, m)
		if err != nil {
			return nil, err
		}
		if c.possible().Worst >= outcome.Draw {
			return []Move{{p, m}}, nil
		}
	}
	return nil, nil
}
