// Package uci speaks the Universal Chess Interface. It holds no rules: it reads commands, asks the engine of package play, and writes its opinions.
package uci

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Resources is the settings that a solver is opened with. A zero field takes its default.
type Resources struct {
	Tables  string
	Syzygy  string // a list of folders
	Memory  int64
	Threads int
}

// Config is an engine's name and its first settings.
type Config struct {
	Name string
	Resources
	Rules chess.Rules
	// Budget is the longest estimated build, and the time of a search that is given none.
	Budget time.Duration
	// Open is called before the first search, and again when the resources have changed. The solver is to tell its warnings to warn.
	Open func(r Resources, warn func(string)) *solve.Solver
}

// session is one conversation. Only its output is shared with the search.
type session struct {
	config   Config
	out      *output
	settings settings
	game     *setUp // nil after a position that was refused
	search   *search

	solver     *solve.Solver // nil until a search needs it
	openedWith Resources
}

// Run answers commands until "quit", the end of the input or of ctx, or a failure to write.
// At the end of the input, a search that has a limit is finished first.
func Run(ctx context.Context, input io.Reader, writer io.Writer, config Config) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := &session{config: config, out: &output{writer: writer, failed: stop, builds: rate.Sometimes{Interval: time.Second}}, settings: newSettings(config), search: noSearch()}
	s.game, _ = readSetUp([]string{"startpos"}, config.Rules, false) // it is nil if the rules make that no position
	err := s.converse(ctx, input)
	s.search.cancel()
	<-s.search.done
	return errors.Join(err, s.closeSolver())
}

func (s *session) converse(ctx context.Context, input io.Reader) error {
	reader := text.NewReader(input)
	lines := make(chan string)
	go func() {
		defer close(lines)
		for line, ok := reader.Next(); ok; line, ok = reader.Next() {
			select {
			case lines <- line.Text:
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case line, ok := <-lines:
			if !ok && ctx.Err() == nil {
				s.search.finish()
				return reader.Err()
			}
			if s.obey(ctx, line) == "quit" {
				return nil
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

var commands = strings.Fields("uci debug isready setoption register ucinewgame position go stop ponderhit quit")

// obey carries out a line, and returns its command. As the protocol asks, it passes over any words before that.
func (s *session) obey(ctx context.Context, line string) (command string) {
	words := strings.Fields(line)
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, word) })
	if at < 0 {
		if len(words) > 0 {
			s.out.say(fmt.Sprintf("error: %.40q is no command of UCI, such as uci, position, go or quit", words[0]))
		}
		return ""
	}
	var err error
	switch words[at] {
	case "uci":
		s.introduce()
	case "isready":
		s.out.send("readyok")
	case "setoption":
		err = s.settings.set(line)
	case "position":
		s.game, err = readSetUp(words[at+1:], s.config.Rules, s.settings.chess960)
	case "go":
		s.search.finish()
		s.start(ctx, words[at+1:])
	case "stop":
		s.search.cancel()
	case "ponderhit":
		s.search.runClock()
	}
	if err != nil {
		s.out.fail(err)
	}
	return words[at]
}

func (s *session) introduce() {
	s.out.send("id name " + s.config.Name)
	s.out.send("id author the Verdict project")
	first := newSettings(s.config)
	for _, o := range first.options() {
		s.out.send("option name " + o.name + " type " + o.declaration)
	}
	s.out.send("uciok")
}

// currentSolver returns a solver with the settings' resources. No search may be under way.
func (s *session) currentSolver() (*solve.Solver, error) {
	if s.solver != nil && s.openedWith == s.settings.Resources {
		return s.solver, nil
	}
	if err := s.closeSolver(); err != nil {
		return nil, err
	}
	s.solver = s.config.Open(s.settings.Resources, s.out.warn)
	s.openedWith = s.settings.Resources
	return s.solver, nil
}

func (s *session) closeSolver() error {
	solver := s.solver
	if solver == nil {
		return nil
	}
	s.solver = nil
	return solver.Close()
}

// output writes whole lines, from any thread.
type output struct {
	mutex  sync.Mutex
	writer io.Writer
	failed func(error)
	builds rate.Sometimes
}

func (o *output) send(line string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if _, err := io.WriteString(o.writer, line+"\n"); err != nil {
		o.failed(fmt.Errorf("writing the answer: %w", err))
	}
}

// say sends a message for people. No text in it can start a line of its own.
func (o *output) say(message string) { o.send("info string " + text.Printable(message)) }

func (o *output) warn(message string) { o.say("warning: " + message) }

func (o *output) fail(err error) { o.say("error: " + phrase.Error(err)) }

// showBuild tells of a build that is not about to end, once a second.
func (o *output) showBuild(p supply.Progress) {
	if !p.Ended && p.Left >= time.Second {
		o.builds.Do(func() { o.say(fmt.Sprintf("building %s, about %s left", p.Target, phrase.TimeLeft(p.Left))) })
	}
}
