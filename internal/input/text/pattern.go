package text

import (
	"regexp"
	"sync"
)

// RarePattern returns a pattern that is compiled at its first use, so that it does not slow the program's start.
func RarePattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
