package page

import (
	"context"

	"github.com/verdict-solver/verdict/internal/input"
)

// ownRules is the pieces that a user has defined in Set up, as a position's text has them.
type ownRules struct {
	Text string `json:"text"`
}

// readRules reads the body as definitions alone. In a position's line, what is no definition could pass for a label.
func (*Page) readRules(_ context.Context, out *stream, r Request) error {
	rules, err := input.ParseRules([]string{string(r.Body)}, "")
	if err == nil {
		out.send(news{Rules: &ownRules{rules.String()}})
	}
	return err
}
