// Package server is the HTTP API, and carries the page's files and requests. It holds no rules: it asks the solver.
// openapi.yaml describes the routes that are promised; those under /page/ serve the page alone, and may change with it.
package server

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/netutil"

	"github.com/verdict-solver/verdict/internal/page"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
)

// The bounds on what a client may ask.
const (
	maxBody        = 1 << 20
	maxBatch       = 10_000
	maxHeader      = 32 << 10
	maxConnections = 1024
	// answerTime is how long an answer may take, beyond the builds that the budget allows.
	answerTime = time.Minute
	// transferTime is how long a client may take to send a request or to take a reply.
	transferTime = 30 * time.Second
)

//go:embed openapi.yaml
var openAPI string

// Config is a server's settings.
type Config struct {
	// Host is the name or address that the server listens on.
	Host string
	// Origins are the other sites whose pages may use it.
	Origins []string
	// The budget and the rules hold for the API too, but the Lichess routes keep to ordinary chess.
	page.Config
}

// Server answers requests from one solver.
type Server struct {
	page.Config
	guard  guard
	solver *solve.Solver
}

// New returns a server. It fails if an origin is not one.
func New(config Config) (*Server, error) {
	g, err := newGuard(config.Host, config.Origins)
	return &Server{Config: config.Config, guard: g}, err
}

// Serve answers until ctx ends. It then stops the work under way, and waits for the replies to go out.
func (s *Server) Serve(ctx context.Context, listener net.Listener, solver *solve.Solver) error {
	s.solver = solver
	server := &http.Server{
		Handler: s.guard.protect(s.routes()), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: transferTime / 3, ReadTimeout: transferTime, WriteTimeout: transferTime,
		IdleTimeout: transferTime, MaxHeaderBytes: maxHeader,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	const grace = 2 * time.Second
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(last) != nil {
		return server.Close()
	}
	return nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, h := range map[string]handler{
		"GET /api/solve": s.solve, "POST /api/solve": s.solveBatch, "GET /api/explain": s.explain, "GET /api/reply": s.reply,
		"GET /api/check": s.check,
	} {
		mux.Handle(pattern, s.bounded(h, failInJSON))
	}
	mux.Handle("GET /standard", s.bounded(s.standard, http.Error))
	mux.Handle("GET /standard/mainline", s.bounded(s.mainline, http.Error))
	mux.HandleFunc("GET /openapi.yaml", func(w http.ResponseWriter, _ *http.Request) { send(w, "text/plain; charset=utf-8", openAPI) })
	s.addPage(mux)
	return mux
}

// handler writes a reply, or returns why it has not.
type handler func(w http.ResponseWriter, r *http.Request) error

// refusal is a fault of the client's.
type refusal struct {
	status int
	error
}

func badRequest(err error) error { return refusal{http.StatusBadRequest, err} }

// bounded limits a handler's time and the request's size, and turns its error into a reply.
func (s *Server) bounded(h handler, fail func(w http.ResponseWriter, message string, status int)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// An estimate may be half the real time.
		limit := 2*min(s.Budget, 1000*time.Hour) + answerTime
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()
		allowWriting(w, limit)
		// An EPD line has semicolons, for which net/url would drop the parameter.
		r.URL.RawQuery = strings.ReplaceAll(r.URL.RawQuery, ";", "%3B")
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		err := h(w, r.WithContext(ctx))
		_, tooLarge := errors.AsType[*http.MaxBytesError](err)
		refused, ok := errors.AsType[refusal](err)
		switch {
		case err == nil:
		case tooLarge:
			fail(w, fmt.Sprintf("the body is larger than %d MiB", maxBody>>20), http.StatusRequestEntityTooLarge)
		case ok:
			fail(w, refused.Error(), refused.status)
		case ctx.Err() != nil:
			fail(w, "the answer took too long, or the server is stopping", http.StatusServiceUnavailable)
		default:
			fail(w, phrase.Error(err), http.StatusInternalServerError)
		}
	}
}

// allowWriting gives the reply the time of some work on top of its own.
func allowWriting(w http.ResponseWriter, work time.Duration) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(work + transferTime)) // it fails only on a closed connection
}

func failInJSON(w http.ResponseWriter, message string, status int) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	sendJSON(w, report.Failure{Error: message})
}

// sendJSON writes a line of JSON. A client that has gone is nobody's fault.
func sendJSON[Body any](w http.ResponseWriter, body Body) {
	if w.Header().Get("Content-Type") == "" {
		w.Header().Set("Content-Type", "application/json")
	}
	_ = json.NewEncoder(w).Encode(body)
}

func send(w http.ResponseWriter, contentType, body string) {
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, body) // a client that has gone is nobody's fault
}
