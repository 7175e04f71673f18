package growth

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

var (
	seeds = []Shape{{Head: "words:", First: " a few of them"}}
	words []string
	text  string
)

func FuzzALinearReaderPasses(f *testing.F) {
	Fuzz(f, seeds, func(input string) {
		words = nil
		for word := range strings.FieldsSeq(input) {
			words = append(words, word)
		}
	})
}

const childVariable = "VERDICT_TEST_QUADRATIC"

func FuzzAQuadraticReader(f *testing.F) {
	if os.Getenv(childVariable) == "" {
		f.Skip("it must fail, so TestAQuadraticReaderIsCaught runs it in a process of its own")
	}
	Fuzz(f, seeds, func(input string) {
		text = ""
		for word := range strings.FieldsSeq(input) {
			text += word
		}
	})
}

func TestAQuadraticReaderIsCaught(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^FuzzAQuadraticReader$")
	child.Env = append(os.Environ(), childVariable+"=1")
	if out, err := child.CombinedOutput(); err == nil || !strings.Contains(string(out), "allocates over") {
		t.Errorf("got %v:\n%s", err, out)
	}
}
