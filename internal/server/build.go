package server

import (
	"net/http"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report/phrase"
)

// Tell takes the solver's reports of progress.
func (s *Server) Tell(p verdict.Progress) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.progress[p.Target] = p
	if p.Ended {
		delete(s.progress, p.Target)
	}
}

// buildReport is a line of /page/build's reply.
type buildReport struct {
	Table    string  `json:"table"`
	Done     float64 `json:"done"`
	Left     string  `json:"left"`
	Finished bool    `json:"finished"`
	Error    string  `json:"error"`
}

// build makes a position's tables for as long as the client listens, so hanging up cancels it.
func (s *Server) build(w http.ResponseWriter, r *http.Request) {
	q, e, err := one(r)
	var missing *verdict.Missing
	if err == nil {
		q.Query = q.forPage(e.Position)
		missing, err = s.solver.Missing(r.Context(), e.Position, q.Query)
	}
	if err != nil {
		failInJSON(w, phrase.Error(err), http.StatusBadRequest)
		return
	}
	ended := make(chan error, 1)
	go func() { ended <- s.solver.Prepare(r.Context(), e.Position, q.Query) }()
	w.Header().Set("Content-Type", "application/x-ndjson")
	for tick := time.Tick(150 * time.Millisecond); ; {
		select {
		case err := <-ended:
			allowWriting(w, 0)
			if err != nil {
				reply(w, buildReport{Error: phrase.Error(err)})
			} else {
				reply(w, buildReport{Done: 1, Finished: true})
			}
			return
		case <-tick:
			s.reportBuild(w, missing)
		}
	}
}

func (s *Server) reportBuild(w http.ResponseWriter, missing *verdict.Missing) {
	if missing == nil {
		return
	}
	s.mutex.Lock()
	p, ok := s.progress[missing.Table]
	s.mutex.Unlock()
	if ok {
		allowWriting(w, 0)
		reply(w, buildReport{Table: p.Table, Done: p.Done, Left: phrase.Roughly(max(p.Left, time.Second).Round(time.Second))})
		_ = http.NewResponseController(w).Flush() // a client that has gone ends the request's context
	}
}
