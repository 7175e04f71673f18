// Package exhibit carries a judge's answer and its reason from package judge to the page, outside the public API.
package exhibit

import (
	"context"
	"fmt"

	"github.com/verdict-solver/verdict/internal/draw"
)

// Exhibit is the answer for one board of a judge's input.
type Exhibit struct {
	// Title names the problem, and Answer is its line of output.
	Title, Answer string
	Reasons       []string
	// Position is the board as a position of a game. Where no game has the problem's rules, it is empty and Picture has the board.
	Position string
	Picture  draw.Picture
	// Marks draw the reasons.
	Marks []draw.Link
	// Line is the play that the marks show, if they show any.
	Line []string
}

// Mark adds a mark from one place to another.
func (e *Exhibit) Mark(kind draw.LinkKind, from, to fmt.Stringer) {
	e.Marks = append(e.Marks, draw.Link{Kind: kind, From: from.String(), To: to.String()})
}

// Board works out the exhibit of one board.
type Board func(context.Context) (Exhibit, error)

// Reading is what one problem makes of a text.
type Reading struct {
	// Boards holds those before any fault.
	Boards []Board
	Fault  error
	// HasCount is set if the text starts as the problem's input does, with a line that holds the number of its boards.
	HasCount bool
	// IsTooLarge is set if a board is past the statement's limits. It can still be answered.
	IsTooLarge bool
}

// Holder is a judge problem. It has no method that other packages can call.
type Holder interface{ read(text string) Reading }

// Read takes a text as a problem's input.
func Read(h Holder, text string) Reading { return h.read(text) }

// Handle makes a Holder of the type that embeds it.
type Handle struct{ reader func(text string) Reading }

// Hold returns the handle of a problem's reader.
func Hold(reader func(text string) Reading) Handle { return Handle{reader} }

func (h Handle) read(text string) Reading { return h.reader(text) }
