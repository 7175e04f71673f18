package judge

import (
	"strings"
	"testing"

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
		for _, p := range problems {
			strict, source := newValidator(p, strings.NewReader(input))
			_ = strict.firstViolation(p.readAll(source, strict.add))
			_ = p.readAll(strings.NewReader(input), func(board, int) error { return nil })
		}
	})
}
