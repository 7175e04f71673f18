package text

import "strings"

// Token is a run of characters without spaces, and the line that it is on.
type Token struct {
	Line int
	Text string
}

// Tokens reads a Reader's clean lines a token at a time.
type Tokens struct {
	*Reader
	line Line // what is left of the current one
}

// NewTokens returns the tokens of the lines that the reader has yet to give.
func NewTokens(lines *Reader) *Tokens { return &Tokens{Reader: lines} }

// Token returns the next token. At the end, or after a failure, it returns false.
func (t *Tokens) Token() (Token, bool) {
	if t.AtEnd() {
		return Token{Line: t.LastNumber()}, false
	}
	token, rest, _ := strings.Cut(t.line.Text, " ")
	t.line.Text = strings.TrimLeft(rest, " ")
	return Token{t.line.Number, token}, true
}

// Want returns the next token, or an error that says what should have come.
func (t *Tokens) Want(what string) (Token, error) {
	token, ok := t.Token()
	if !ok {
		return token, t.Ended(what)
	}
	return token, nil
}

// Ended returns the error for input that has run out: the failure to read, or else what should have come.
func (t *Tokens) Ended(want string) error {
	if t.Err() != nil {
		return t.Err()
	}
	return Errorf(t.LastNumber(), "the input ends, want %s", want)
}

// RestOfLine returns all the tokens that are left on the next token's line.
func (t *Tokens) RestOfLine() (Line, bool) {
	atEnd := t.AtEnd()
	line := t.line
	t.line.Text = ""
	return line, !atEnd
}

// Line returns the number of the next token's line.
func (t *Tokens) Line() int {
	t.AtEnd()
	return t.line.Number
}

// AtEnd reports whether no token is left. If so, Err tells whether reading failed.
func (t *Tokens) AtEnd() bool {
	if t.line.Text == "" {
		t.line, _ = t.NextFilled()
	}
	return t.line.Text == ""
}
