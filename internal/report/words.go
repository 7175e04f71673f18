// Package report writes the library's answers for people, and shapes them as
// JSON. The command line and the server share it, so they always agree.
package report

import "fmt"

func plies(n int) string {
	if n == 1 {
		return "1 ply"
	}
	return fmt.Sprintf("%d plies", n)
}
