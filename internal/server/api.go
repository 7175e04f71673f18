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

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
)

// question is a request's parameters, which are named for the command line's flags.
type question struct {
	input.Options
	position           string
	brief, fifty, more bool
	// proofTime, if above 0, is less than the budget.
	proofTime time.Duration
}

func (s *Server) parseQuestion(values url.Values) (q question, err error) {
	q.Options, err = input.ParseOptions(values.Get("game"), "", game.Side(values.Get("turn")))
	if err != nil {
		return q, badRequest(err)
	}
	q.position, q.Moves = values.Get("position"), values.Get("moves")
	q.Rules, err = input.ParseRules(append(values["piece"], s.Rules.String()), values.Get("promote"))
	if err != nil {
		return q, badRequest(err)
	}
	for name, flag := range map[string]*bool{"brief": &q.brief, "fifty": &q.fifty, "more": &q.more} {
		*flag, err = strconv.ParseBool(cmp.Or(values.Get(name), "false"))
		if err != nil {
			return q, badRequest(fmt.Errorf("%s is %.20q, want true or false", name, values.Get(name)))
		}
	}
	return q, nil
}

// badText blames the client for a fault in its text.
func badText(err error) error {
	if !errors.As(err, new(*text.Error)) {
		return err
	}
	return badRequest(text.WithoutFirstLine(err))
}

// one reads a request that names one position.
func (s *Server) one(r *http.Request) (q question, only input.Entry, err error) {
	q, err = s.parseQuestion(r.URL.Query())
	if err != nil {
		return q, only, err
	}
	if q.position == "" {
		return q, only, badRequest(errors.New("the parameter position is missing"))
	}
	for e, err := range input.Positions(strings.NewReader(q.position), q.Options) {
		if only.Position != nil {
			return q, only, badRequest(errors.New("position holds several: POST a batch to /api/solve"))
		}
		if err != nil {
			return q, only, badText(err)
		}
		only = e
	}
	return q, only, nil
}

// request returns what to ask about an entry, or why it cannot be asked.
func (s *Server) request(e input.Entry, q question) (solve.Request, error) {
	r := solve.Request{Detail: solve.FullLine, Fifty: solve.FiftyOf(q.fifty || e.Fifty, false), Sources: solve.Anything, Budget: solve.Allow(s.Budget), ProofTime: q.proofTime}
	if q.brief {
		r.Detail = solve.ValueOnly
	}
	if err := r.Fifty.Validate(e.Position); err != nil {
		return r, badRequest(err)
	}
	return r, nil
}

// oneRequest is one, with what to ask about the position.
func (s *Server) oneRequest(r *http.Request) (q question, e input.Entry, request solve.Request, err error) {
	q, e, err = s.one(r)
	if err == nil {
		request, err = s.request(e, q)
	}
	return q, e, request, err
}

func (s *Server) analyze(ctx context.Context, e input.Entry, q question) (shaped report.AnalysisJSON, err error) {
	r, err := s.request(e, q)
	if err != nil {
		return shaped, err
	}
	a, err := explain.Solve(ctx, s.solver, e.Position, r)
	if err != nil {
		return shaped, err
	}
	return report.NewAnalysisJSON(a, e.Warnings), nil
}

func (s *Server) solve(w http.ResponseWriter, r *http.Request) error {
	q, e, err := s.one(r)
	if err != nil {
		return err
	}
	a, err := s.analyze(r.Context(), e, q)
	if err == nil {
		sendJSON(w, a)
	}
	return err
}

func (s *Server) explain(w http.ResponseWriter, r *http.Request) error {
	q, e, request, err := s.oneRequest(r)
	if err != nil {
		return err
	}
	explained, err := explain.Position(r.Context(), s.solver, e.Position, request, q.more)
	if err == nil {
		sendJSON(w, report.NewExplanationJSON(explained, e.Warnings))
	}
	return err
}

// replyJSON is a brief solution, with the opponent's move or null.
type replyJSON struct {
	report.AnalysisJSON
	Reply *report.MoveJSON `json:"reply"`
}

func (s *Server) reply(w http.ResponseWriter, r *http.Request) error {
	_, e, request, err := s.oneRequest(r)
	if err != nil {
		return err
	}
	reply, a, err := play.Answer(r.Context(), s.solver, cmp.Or(e.Played, game.NewHistory(e.Position)), request)
	if err != nil {
		return err
	}
	a.IsBrief = true
	shaped := replyJSON{AnalysisJSON: report.NewAnalysisJSON(a, e.Warnings)}
	if !reply.Move.IsZero() {
		shaped.Reply = new(report.NewMoveJSON(reply, a.IsUnderFifty))
	}
	sendJSON(w, shaped)
	return nil
}

func (s *Server) check(w http.ResponseWriter, r *http.Request) error {
	_, e, err := s.one(r)
	if err == nil {
		sendJSON(w, report.NewCheck(e.Position, append(e.Warnings, e.Position.Oddities()...)))
	}
	return err
}

// solveBatch gives a line to each entry. Those that the time runs out on get an error in their place.
func (s *Server) solveBatch(w http.ResponseWriter, r *http.Request) error {
	q, err := s.parseQuestion(r.URL.Query())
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
	q.proofTime = max(1, s.Budget/time.Duration(max(count, 1)))
	w.Header().Set("Content-Type", "application/x-ndjson")
	for e, err := range input.Positions(bytes.NewReader(body), q.Options) {
		if err != nil {
			sendJSON(w, report.Failure{Error: err.Error()})
		} else if a, err := s.analyze(r.Context(), e, q); err != nil {
			sendJSON(w, report.Failure{Error: phrase.Error(&text.Error{Line: e.Line, Cause: err})})
		} else {
			sendJSON(w, a)
		}
	}
	return nil
}
