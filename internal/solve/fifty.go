package solve

import (
	"cmp"
	"context"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Ruling is what the 50-move rule makes of a position that is won or lost without it. See verdict.Ruling.
type Ruling struct {
	Possible outcome.Range
	Missing  *Missing
}

// under returns the same question with another part for the 50-move rule.
func (q *question) under(fifty Fifty) *question {
	other := *q
	other.Fifty = fifty
	return &other
}

// withFifty judges a position under the 50-move rule, given its analysis without.
func (q *question) withFifty(ctx context.Context, p game.Position, unruled Analysis) (*Ruling, error) {
	possible := game.OrDraw(unruled.Value.Result())
	ruled := q.under(UnderFifty)
	if unruled.Source.IsTable() && !game.IsCrowded(p) {
		own, err := ruled.lookUpOrBuild(ctx, p)
		if own.IsExact() {
			own.Lack = nil
		}
		// Syzygy may have given only the moves their results.
		if err != nil || unruled.Source == game.Stored || own.Range() != outcome.Anything() {
			return &Ruling{possible.Intersect(own.Range()), MissingOf(own.Lack)}, err
		}
	}
	// The search has had its say: it found no mate, or none that is quick enough.
	ruled.sources.Searches = nil
	own, err := ruled.lookUp(ctx, p)
	if err == nil && !own.IsExact() {
		own, err = ruled.complete(ctx, p, own)
	}
	if err == nil {
		err = q.proving.readKept(ctx, p, true, &own)
	}
	return &Ruling{Possible: possible.Intersect(own.Range())}, err
}

// withoutFifty values a position without the 50-move rule, given its value under it, which Syzygy may leave open.
func (q *question) withoutFifty(ctx context.Context, p game.Position, ruled outcome.Value) (outcome.Value, error) {
	// A length is given only to a mate that the rule does not touch.
	if _, hasLength := ruled.Plies(); hasLength {
		return ruled, nil
	}
	answer, err := q.under(NoFifty).lookUpOrBuild(ctx, p)
	if err != nil {
		return outcome.Value{}, err
	}
	// The rule only turns wins into draws.
	if ruled.Result() != outcome.Draw {
		return cmp.Or(answer.Value(), ruled), nil
	}
	err = q.proving.readKept(ctx, p, false, &answer)
	return answer.Value(), err
}

// readKept adds to an answer what the kept proofs show of a position, with or without the 50-move rule.
func (pr *proving) readKept(ctx context.Context, p game.Position, fifty bool, a *game.Answer) error {
	if !pr.mayRead() || a.IsExact() {
		return nil
	}
	_, err := (&proving{Prover: pr.Prover, fifty: fifty}).prove(ctx, p, a, game.Task{})
	return err
}

// proveUnderFifty proves a win again under the 50-move rule, and leaves the slices for readKept.
// It is mostly the same work as the first proof, so it gets little more than the time that this took.
func (pr *proving) proveUnderFifty(ctx context.Context, p game.Position, unruled game.Answer, took time.Duration) error {
	const spare = 250 * time.Millisecond
	if !pr.mayRead() || !game.MayOutlastClock(p, unruled.Value()) || p.Clock() >= game.ClockLimit {
		return nil
	}
	task := game.Task{Known: game.OrDraw(unruled.Value().Result()), Fifty: true, Time: min(2*took+spare, time.Until(pr.deadline))}
	_, err := pr.Prove(ctx, p, task)
	return err
}
