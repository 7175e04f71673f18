package server

import (
	"io"
	"net/http"
	"strings"

	"github.com/verdict-solver/verdict/internal/page"
)

func (s *Server) addPage(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		send(w, "text/html; charset=utf-8", page.Index("page", s.guard.trusts(r)))
	})
	mux.HandleFunc("GET /page/{file}", func(w http.ResponseWriter, r *http.Request) {
		// Some systems map .js to a type that browsers will not run.
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		http.ServeFileFS(w, r, page.Files(), r.PathValue("file"))
	})
	mux.Handle("POST /page/{route}", carry(page.New(s.solver, s.Config)))
}

// carry streams the page's replies, whose work goes on for as long as the client listens.
func carry(pg *page.Page) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		route := r.PathValue("route")
		// The server notices that a client has hung up only once the body is read.
		body, err := io.ReadAll(io.LimitReader(r.Body, page.MostBytes(route)+1))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/x-ndjson")
		pg.Answer(r.Context(), page.Request{Route: route, Parameters: r.URL.Query(), Body: body}, func(line []byte) {
			allowWriting(w, 0)
			// A client that has gone ends the request's context.
			_, _ = w.Write(line)
			_ = http.NewResponseController(w).Flush()
		})
	}
}
