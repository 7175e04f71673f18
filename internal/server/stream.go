package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
)

// news is a line of a stream. The last one has Finished or Error.
type news struct {
	Progress *progress          `json:"progress,omitempty"`
	View     *view              `json:"view,omitempty"`
	Cells    map[string]mapCell `json:"cells,omitempty"`
	Game     *listedSheet       `json:"game,omitempty"`
	Warning  string             `json:"warning,omitempty"`
	Finished bool               `json:"finished,omitempty"`
	Error    string             `json:"error,omitempty"`
}

type listedSheet struct {
	Index int `json:"index"`
	report.Sheet
}

type progress struct {
	Text string  `json:"text"`
	Done float64 `json:"done"`
	// Verdict is the headline for a proof that has come part of the way.
	Verdict string `json:"verdict,omitempty"`
}

// stream is the reply to long work, which goes on for as long as the client listens. It is safe for concurrent use.
type stream struct {
	mutex  sync.Mutex
	writer http.ResponseWriter
}

// job is long work. It takes the request's parameters and body.
type job func(ctx context.Context, out *stream, parameters url.Values, body []byte) error

func streamed(work job, mostBytes int64) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		out := &stream{writer: w}
		// The server notices that a client has hung up only once the body is read.
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			err = fmt.Errorf("the page takes at most %d MiB, and the command line any size", mostBytes>>20)
		}
		if err == nil {
			err = work(r.Context(), out, r.URL.Query(), body)
		}
		switch {
		case r.Context().Err() != nil:
			// The client has gone, or learns from the lack of a last line that the server has.
		case err != nil:
			out.send(news{Error: phrase.Error(err)})
		default:
			out.send(news{Finished: true})
		}
	}
}

func (s *stream) send(line news) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	allowWriting(s.writer, 0)
	reply(s.writer, line)
	_ = http.NewResponseController(s.writer).Flush() // a client that has gone ends the request's context
}

// reportPause is the time between two reports of progress. Work that is quicker shows none.
const reportPause = 200 * time.Millisecond

// reporting sends the progress, if there is any, again and again until stop is called.
func (s *stream) reporting(current func() *progress) (stop func()) {
	return machine.Every(reportPause, func() {
		if p := current(); p != nil {
			s.send(news{Progress: p})
		}
	})
}

// allowance is the time that some work has.
type allowance struct {
	started time.Time
	length  time.Duration
}

func allow(length time.Duration) allowance { return allowance{time.Now(), length} }

func (a allowance) left() time.Duration { return max(0, a.length-time.Since(a.started)) }

func (a allowance) progress(doing string) *progress {
	return &progress{Text: fmt.Sprintf("%s: at most %s left.", doing, phrase.TimeLeft(a.left())), Done: 1 - float64(a.left())/float64(max(a.length, 1))}
}
