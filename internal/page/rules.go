package page

import (
	"context"

	"github.com/verdict-solver/verdict/internal/input"
)

// readRules reads the body as definitions alone. In a position's line, what is no definition could pass for a label.
func (*Page) readRules(_ context.Context, out *stream, r Request) error {
	rules, err := input.ParseRules([]string{string(r.Body)}, "")
	if err == nil {
		out.send(news{Rules: rules.String()})
	}
	return err
}
