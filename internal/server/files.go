package server

import (
	"embed"
	"io"
	"net/http"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
)

var (
	//go:embed page/*.js page/*.css page/*.svg
	pageFiles embed.FS
	//go:embed page/index.html
	index string
	//go:embed openapi.yaml
	openAPI string
)

func (s *Server) addFiles(mux *http.ServeMux) {
	mux.HandleFunc("GET /page/{file}", func(w http.ResponseWriter, r *http.Request) {
		// Some systems map .js to a type that browsers will not run.
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		http.ServeFileFS(w, r, pageFiles, "page/"+r.PathValue("file"))
	})
	mux.HandleFunc("GET /page/pieces.svg", func(w http.ResponseWriter, _ *http.Request) { send(w, "image/svg+xml", draw.Pieces) })
	mux.HandleFunc("GET /openapi.yaml", func(w http.ResponseWriter, _ *http.Request) { send(w, "text/plain; charset=utf-8", openAPI) })
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		page := index
		if s.guard.trusts(r) {
			page = strings.Replace(page, "<body", "<body data-trusted", 1)
		}
		send(w, "text/html; charset=utf-8", page)
	})
}

func send(w http.ResponseWriter, contentType, body string) {
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, body) // a client that has gone is nobody's fault
}
