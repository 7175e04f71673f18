package judge

import (
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/problems"
	"github.com/verdict-solver/verdict/internal/testkit/growth"
)

// It reads and validates, but does not answer: one race may take a fifth of a second.
func FuzzReadingGrowth(f *testing.F) {
	seeds := []growth.Shape{{Head: "1\n99 9999\n", First: "1 1 q\n"}, {Head: "1\n", First: "."}, {First: "\n", Second: " "}}
	for _, p := range Problems() {
		sample := p.Samples()[0].Input()
		_, boards, _ := strings.Cut(sample, "\n")
		seeds = append(seeds, growth.Shape{First: sample}, growth.Shape{Head: "99999\n", First: boards})
	}
	growth.Fuzz(f, seeds, func(input string) {
		for _, p := range all {
			strict, source := newValidator(p.definition, strings.NewReader(input))
			_ = strict.firstViolation(p.definition.ReadAll(source, strict.add))
			_ = p.definition.ReadAll(strings.NewReader(input), func(problems.Board, int) error { return nil })
		}
	})
}
