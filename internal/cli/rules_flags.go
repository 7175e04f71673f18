package cli

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/input"
)

// rulesFlags change the rules of chess.
type rulesFlags struct {
	Piece   []string `placeholder:"M=WF" help:"A chess piece: its letter, and its moves in Betza's notation, such as WF, NN or R3. May be repeated."`
	Promote string   `placeholder:"LETTERS" help:"What a pawn may become. Default: QRBN."`

	rules chess.Rules // what the two say
}

// AfterApply is called by the parser, before the command runs.
func (f *rulesFlags) AfterApply() (err error) {
	f.rules, err = input.ParseRules(f.Piece, f.Promote)
	return err
}
