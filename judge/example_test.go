package judge_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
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

func ExampleProblems() {
	for _, problem := range judge.Problems() {
		limits := problem.Limits()
		fmt.Printf("%s is %s: %s, %d MB\n", problem.Name(), problem.Title(), limits.Time, limits.Memory>>20)
	}
	// Output:
	// cowboy is Kattis Cowboy Checkers: 1s, 1024 MB
	// cstate1 is SPOJ CSTATE1: 1s, 1536 MB
	// cstate2 is SPOJ CSTATE2: 1s, 1536 MB
	// cstate3 is SPOJ CSTATE3: 1s, 1536 MB
	// kngcheck is SPOJ KNGCHECK, Check: 1s, 1536 MB
	// twopawns is Timus 1216, Two Pawns and One King: 1s, 64 MB
}

// A solution is tested on a problem's cases, and the first case that it fails is shrunk.
func ExampleCase() {
	// This solution forgets Black's pawn and king altogether.
	solve := func(string) string { return "WHITE WINS\n" }
	fails := func(c judge.Case) bool {
		want, err := c.Output(context.Background(), judge.Options{})
		if err != nil {
			log.Fatal(err)
		}
		return solve(c.Input()) != want
	}

	const seed = 1
	problem, _ := judge.Lookup("twopawns")
	cases := slices.Concat(problem.Traps(seed), problem.Samples(), problem.Respaced())
	for n := range 10 {
		cases = append(cases, problem.Random(seed, n))
	}
	failed := cases[slices.IndexFunc(cases, fails)]
	for {
		simpler := slices.Collect(failed.Simpler())
		i := slices.IndexFunc(simpler, fails)
		if i < 0 {
			break
		}
		failed = simpler[i]
	}
	fmt.Print(failed.Input())
	fmt.Println(failed.Name+":", failed.Remedy)
	fmt.Println("the output has the right form:", failed.IsWellFormed(solve(failed.Input())))
	// Output:
	// 6
	// c2 b4 a4
	// en-passant: Black may take en passant after White's double step.
	// the output has the right form: true
}

// The test data of a contest should not reward a solution that always gives one answer.
func ExampleProblem_Balanced() {
	problem, _ := judge.Lookup("cowboy")
	cases, err := problem.Balanced(context.Background(), 1, 40)
	if err != nil {
		log.Fatal(err)
	}
	tally := map[string]int{}
	for _, c := range cases {
		output, err := c.Output(context.Background(), judge.Options{})
		if err != nil {
			log.Fatal(err)
		}
		tally[strings.TrimSpace(output)]++
	}
	fmt.Println(tally)
	// Output:
	// map[double mill:20 no double mill:20]
}
