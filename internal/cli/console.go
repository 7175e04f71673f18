package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/term"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// console is the program's streams and exit status. Answers are written to it,
// and buffered until input is awaited or a message must follow them.
type console struct {
	stdin      io.Reader
	stdout     *bufio.Writer
	stderr     io.Writer
	style      draw.Style
	progress   *progressBar // nil unless standard error is a terminal
	isTerminal bool         // whether standard output is
	onIdle     func()       // called when input pauses, to print any answers that are held back
	writeErr   error
	status     status
	hasAnswer  bool
	tables     string // the folder that --tables names, if any
	drawings   int    // how many --svg has written
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *console {
	c := &console{stdin: stdin, stdout: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, isTerminal: isTerminal(stdout), onIdle: func() {}}
	if takesEscapes(stdout) && os.Getenv("NO_COLOR") == "" {
		c.style = draw.Colored
	}
	if takesEscapes(stderr) {
		c.progress = &progressBar{output: stderr}
	}
	return c
}

// isTerminal reports whether a reader or writer is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes reports whether a stream is a terminal that can show colours and a progress bar.
func takesEscapes(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && isTerminal(file) && os.Getenv("TERM") != "dumb" && allowEscapes(file)
}

// Write adds to the answer. A failure is kept for the end, so callers need not check.
func (c *console) Write(p []byte) (int, error) {
	if _, err := c.stdout.Write(p); err != nil {
		c.writeErr = err
	}
	return len(p), nil
}

func (c *console) flush() {
	if err := c.stdout.Flush(); err != nil {
		c.writeErr = err
	}
}

func (c *console) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

// printJSON writes one line.
func (c *console) printJSON(value any) {
	// An encoder would read such JSON again to check it, which shows in bulk.
	if own, ok := value.(json.Marshaler); ok {
		if line, err := own.MarshalJSON(); err == nil {
			_, _ = c.Write(append(line, '\n')) // the console keeps any failure
			return
		}
	}
	encoder := json.NewEncoder(c)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		c.writeErr = err
	}
}

// say writes a message to standard error, after the answers so far.
func (c *console) say(message string) {
	c.progress.hide()
	c.flush()
	fmt.Fprintln(c.stderr, text.Printable(c.withFolder(message)))
}

// advisedCommand is a command that a message says to run, and that uses the tables.
var advisedCommand = regexp.MustCompile("`verdict (tables [a-z]+|solve --)[^`]*")

// withFolder makes the commands in a message use the same tables as this one.
func (c *console) withFolder(message string) string {
	if c.tables == "" {
		return message
	}
	return advisedCommand.ReplaceAllStringFunc(message, func(command string) string { return command + " --tables " + shellescape.Quote(c.tables) })
}

func (c *console) warn(message string) { c.say("warning: " + message) }

func (c *console) fail(err error) {
	c.say(phrase.Error(err))
	c.status = failed
}

func (c *console) unknown(reason string) {
	c.say(reason)
	if c.status == answered {
		c.status = unknown
	}
}
