package page

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
)

// news is a line of a reply. The last one has Finished or Error.
type news struct {
	Progress    *progress          `json:"progress,omitempty"`
	View        *view              `json:"view,omitempty"`
	Explanation *report.Reasons    `json:"explanation,omitempty"`
	Cells       map[string]mapCell `json:"cells,omitempty"`
	Dealt       string             `json:"dealt,omitempty"` // a position to practise
	Missing     *viewMissing       `json:"missing,omitempty"`
	Rules       string             `json:"rules,omitempty"` // the pieces that a user has defined, as a position's text has them
	IsGames     bool               `json:"isGames,omitempty"`
	Game        *listedSheet       `json:"game,omitempty"`
	Teaching    *report.Teaching   `json:"teaching,omitempty"`
	Warning     string             `json:"warning,omitempty"`
	Finished    bool               `json:"finished,omitempty"`
	Error       string             `json:"error,omitempty"`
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

// stream is a reply, which goes on for as long as the page listens. It is safe for concurrent use.
type stream struct {
	mutex sync.Mutex
	write func(line []byte)
}

func (s *stream) send(line news) {
	written, _ := json.Marshal(line) // news holds nothing that JSON lacks
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.write(append(written, '\n'))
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

func (a allowance) left() time.Duration { return max(0, a.length-time.Since(a.started)) }

func (a allowance) progress(doing string) *progress {
	return &progress{Text: fmt.Sprintf("%s: at most %s left.", doing, phrase.TimeLeft(a.left())), Done: 1 - float64(a.left())/float64(max(a.length, 1))}
}
