package judge_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/verdict-solver/verdict/judge"
)

func ExampleProblem_Answer() {
	problem, _ := judge.Lookup("twopawns")
	if err := problem.Answer(context.Background(), strings.NewReader("10\nh5 i5 b3\n"), os.Stdout, judge.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output: WHITE WINS
}
