package game

import "github.com/verdict-solver/verdict/internal/draw"

// Display is how a position and its moves are shown. The positions of every game have one.
type Display interface {
	// Name writes a move as programs do, and Notation as players do.
	Name(Move) string
	Notation(Move) string
	Places(Move) Places
	// Status says in one sentence whose move it is, or else how the game has ended.
	Status() string
	// Defeat is for a game that the side to move has lost. It says how, in a clause.
	Defeat() (FactKind, string)
	// Kind names the kind of ending as a coach would, such as "rook against pawns".
	Kind() string
	// Diagram sets off any places that are given, as well as the checks and mills.
	Diagram(style draw.Style, places ...draw.Label) Diagram
	Picture() draw.Picture
	Features() Features
}

// DisplayOf returns a position's display.
func DisplayOf(p Position) Display { return p.(Display) }

// Diagram is a board drawn in text with its marks, and the sentences that say what they mean.
type Diagram struct {
	Drawing string
	Notes   []string
	// Absent names what was looked for in vain.
	Absent []string
}

// Features is what stands on a board, as `check` gives it in JSON. Each game fills its own fields.
type Features struct {
	Status      string              `json:"status,omitempty"`
	Checks      []Attack            `json:"checks,omitzero"`
	Mills       *BySide[[][]string] `json:"mills,omitempty"`
	DoubleMills *BySide[[]string]   `json:"double_mills,omitempty"`
}

// Attack is the squares of a king and of a man that attacks it.
type Attack struct {
	King string `json:"king"`
	By   string `json:"by"`
}

// BySide holds something for each side.
type BySide[T any] struct {
	White T `json:"white"`
	Black T `json:"black"`
}

// Of returns a side's.
func (b BySide[T]) Of(side Side) T {
	if side == White {
		return b.White
	}
	return b.Black
}
