// Package engine asks the user's own UCI engine who is ahead. It trusts the program with nothing: what that says is a guess, and it may say anything.
package engine

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
)

// Engine is a running program. It is an [eval.Guesser] for positions of ordinary chess.
type Engine struct {
	name string
	in   io.WriteCloser
	// lines is closed when the program's output ends, which readErr then may explain.
	lines    chan string
	readErr  error
	kill     context.CancelFunc
	process  *exec.Cmd
	patience time.Duration
}

// Patience is how much longer than it was asked to an engine may take before it counts as hung.
const Patience = 10 * time.Second

// Start runs a program, without a shell, and waits until it is ready. It must be closed. Its errors, and those of Guess, name the program.
func Start(ctx context.Context, program string, patience time.Duration) (*Engine, error) {
	running, kill := context.WithCancel(context.WithoutCancel(ctx))
	e := &Engine{name: program, lines: make(chan string), kill: kill, process: exec.CommandContext(running, program), patience: patience}
	out, err := e.open()
	if err != nil {
		kill()
		return nil, e.fail(fmt.Errorf("cannot be started: %w", cause(err)))
	}
	go e.read(running, out)
	_, err = e.ask(ctx, "uci", "uciok", 0, nil)
	if err == nil {
		_, err = e.ask(ctx, "isready", "readyok", 0, nil)
	}
	if err != nil {
		e.Close()
		return nil, e.fail(err)
	}
	return e, nil
}

func (e *Engine) open() (out io.Reader, err error) {
	e.in, err = e.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err = e.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return out, e.process.Start()
}

// cause leaves out the program's name, which the message has already.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

func (e *Engine) fail(err error) error { return fmt.Errorf("the engine %q %w", e.name, err) }

func (e *Engine) read(running context.Context, out io.Reader) {
	defer close(e.lines)
	scanner := bufio.NewScanner(out)
	for scanner.Scan() {
		select {
		case e.lines <- scanner.Text():
		case <-running.Done():
			return
		}
	}
	e.readErr = scanner.Err()
}

// ask sends some commands, and returns the words of the first line that starts with a reply. It shows those of the lines before to see, unless that is nil.
func (e *Engine) ask(ctx context.Context, commands, reply string, allowed time.Duration, see func(words []string)) ([]string, error) {
	late := time.NewTimer(allowed + e.patience)
	defer late.Stop()
	// A program that does not read would block this for good. One that has ended is found out below.
	go func() { _, _ = io.WriteString(e.in, commands+"\n") }()
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-late.C:
			return nil, fmt.Errorf("has not said %q within %s, as a UCI engine would", reply, (allowed + e.patience).Round(time.Second))
		case line, isOpen := <-e.lines:
			words := strings.Fields(line)
			switch {
			case !isOpen && errors.Is(e.readErr, bufio.ErrTooLong):
				return nil, errors.New("writes lines that are too long for UCI")
			case !isOpen:
				return nil, fmt.Errorf("has stopped without saying %q", reply)
			case len(words) > 0 && words[0] == reply:
				return words, nil
			case see != nil:
				see(words)
			}
		}
	}
}

// Guess returns the last score that the engine gives for its best move. After an error it must not be asked again.
func (e *Engine) Guess(ctx context.Context, p game.Position, allowed time.Duration) (eval.Centipawns, error) {
	var lead eval.Centipawns
	hasScore := false
	commands := fmt.Sprintf("position fen %s\ngo movetime %d", p, max(1, allowed.Milliseconds()))
	best, err := e.ask(ctx, commands, "bestmove", allowed, func(words []string) {
		if score, ok := scoreIn(words); ok {
			lead, hasScore = score, true
		}
	})
	switch {
	case err != nil:
		return 0, e.fail(err)
	case len(best) < 2 || !slices.ContainsFunc(p.Moves(), func(m game.Move) bool { return game.Bind(p, m).String() == best[1] }):
		return 0, e.fail(fmt.Errorf("says %.40q, which is no move of %s", strings.Join(best, " "), p))
	case !hasScore:
		return 0, e.fail(fmt.Errorf("gives no score for %s", p))
	default:
		return lead, nil
	}
}

// scoreIn returns the score of an info line about the best move.
func scoreIn(words []string) (eval.Centipawns, bool) {
	if text := slices.Index(words, "string"); text >= 0 {
		words = words[:text]
	}
	at, rank := slices.Index(words, "score"), slices.Index(words, "multipv")
	if at < 1 || at+2 >= len(words) || words[0] != "info" || rank >= 0 && rank+1 < len(words) && words[rank+1] != "1" {
		return 0, false
	}
	number, err := strconv.Atoi(words[at+2])
	switch unit := words[at+1]; {
	case err != nil:
		return 0, false
	case unit == "mate" && number > 0:
		return eval.Mated, true
	case unit == "mate":
		return -eval.Mated, true
	default:
		// Only a mate is shown as one.
		return min(max(eval.Centipawns(number), 1-eval.Mated), eval.Mated-1), unit == "cp"
	}
}

// Close ends the program. Its input ends first, which also ends an engine that a script has started.
func (e *Engine) Close() {
	_ = e.in.Close()
	e.kill()
	_ = e.process.Wait() // it says only that the program was killed
}
