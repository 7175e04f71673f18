package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/phrase"
)

// question is a request's parameters, which are named for the command line's flags.
type question struct {
	verdict.Query
	input.Options
	moves    string
	position string
}

func parseQuestion(values url.Values) (q question, err error) {
	q = question{moves: values.Get("moves"), position: values.Get("position")}
	q.Turn = verdict.Side(values.Get("turn"))
	if name := values.Get("game"); name != "" {
		q.Game, err = input.ParseGame(name)
		if err != nil {
			return q, badRequest(err)
		}
	}
	if q.Turn != "" && q.Turn != verdict.White && q.Turn != verdict.Black {
		return q, badRequest(fmt.Errorf("turn is %.20q, want white or black", q.Turn))
	}
	for name, flag := range map[string]*bool{"brief": &q.Brief, "fifty": &q.Fifty} {
		*flag, err = strconv.ParseBool(cmp.Or(values.Get(name), "false"))
		if err != nil {
			return q, badRequest(fmt.Errorf("%s is %.20q, want true or false", name, values.Get(name)))
		}
	}
	return q, nil
}

// prepare plays the question's moves, and adds the position's oddities to its warnings.
func (q question) prepare(e input.Entry) (input.Entry, error) {
	played, err := e.Played(q.moves, input.Language{})
	if err != nil {
		return e, &text.Error{Line: e.Line, Cause: err}
	}
	played.Warnings = append(played.Warnings, played.Position.Oddities()...)
	return played, nil
}

// first returns the first of the question's positions, and whether others follow.
func (q question) first() (first input.Entry, more bool, err error) {
	for e, err := range input.Positions(strings.NewReader(q.position), q.Options) {
		if first.Position != nil {
			return first, true, nil
		}
		if err == nil {
			first, err = q.prepare(e)
		}
		if err != nil {
			return first, false, badText(err)
		}
	}
	return first, false, nil
}

// badText blames the client for a fault in its text. One on the first line is told without the line's number.
func badText(err error) error {
	fault, ok := errors.AsType[*text.Error](err)
	switch {
	case !ok:
		return err
	case fault.Line == 1:
		return badRequest(fault.Cause)
	default:
		return badRequest(err)
	}
}

// one reads a request that names one position.
func one(r *http.Request) (question, input.Entry, error) {
	q, err := parseQuestion(r.URL.Query())
	if err != nil {
		return q, input.Entry{}, err
	}
	if q.position == "" {
		return q, input.Entry{}, badRequest(errors.New("the parameter position is missing"))
	}
	e, more, err := q.first()
	if more {
		err = badRequest(errors.New("position holds several: POST a batch to /api/solve"))
	}
	return q, e, err
}

func (s *Server) analyze(ctx context.Context, e input.Entry, q verdict.Query) (verdict.Analysis, error) {
	if err := q.Validate(e.Position); err != nil {
		return verdict.Analysis{}, badRequest(err)
	}
	return s.solver.Solve(ctx, e.Position, q)
}

func (s *Server) solve(w http.ResponseWriter, r *http.Request) error {
	q, e, err := one(r)
	if err != nil {
		return err
	}
	a, err := s.analyze(r.Context(), e, q.Query)
	if err == nil {
		reply(w, report.NewSolution(a, q.Query, e.Warnings))
	}
	return err
}

func (s *Server) check(w http.ResponseWriter, r *http.Request) error {
	_, e, err := one(r)
	if err == nil {
		reply(w, report.NewCheck(e.Position, e.Warnings))
	}
	return err
}

// solveBatch gives a line to each entry. Those that the time runs out on get an error in their place.
func (s *Server) solveBatch(w http.ResponseWriter, r *http.Request) error {
	q, err := parseQuestion(r.URL.Query())
	if err != nil {
		return err
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	count := 0
	for range input.Positions(bytes.NewReader(body), q.Options) { //nolint:errcheck // a bad entry counts too
		count++
		if count > maxBatch {
			return refusal{http.StatusRequestEntityTooLarge, fmt.Errorf("the batch has more than %d positions", maxBatch)}
		}
	}
	// Proofs share one budget, so that they leave time for the entries after them.
	q.ProofTime = max(1, s.budget/time.Duration(max(count, 1)))
	w.Header().Set("Content-Type", "application/x-ndjson")
	for e, err := range input.Positions(bytes.NewReader(body), q.Options) {
		if err == nil {
			e, err = q.prepare(e)
		}
		if err != nil {
			reply(w, report.Failure{Error: err.Error()})
		} else if a, err := s.analyze(r.Context(), e, q.Query); err != nil {
			reply(w, report.Failure{Error: phrase.Error(&text.Error{Line: e.Line, Cause: err})})
		} else {
			reply(w, report.NewSolution(a, q.Query, e.Warnings))
		}
	}
	return nil
}
