package findings_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/findings"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	folder, err := os.MkdirTemp("", "tables")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	solver, err := verdict.Open(verdict.WithTables(folder))
	check(err)
	defer func() { check(solver.Close()) }()

	file := strings.NewReader(`[FEN "k7/2K5/8/8/8/8/8/1R6 w - - 0 1"] 1. Rb7 {too close} 1/2-1/2`)
	for record, err := range verdict.ReadRecords(file, verdict.ReadOptions{}) {
		check(err)
		reviews := solver.ReviewGames(context.Background(), []*verdict.History{record.History}, verdict.ReviewQuery{})
		found, err := findings.Of(record, reviews[0], findings.Options{})
		check(err)

		var annotated, exercises strings.Builder
		check(found.WritePGN(&annotated))
		count, err := found.WriteExercises(&exercises)
		check(err)
		fmt.Println(found.Any(), count)
		fmt.Println(strings.Split(annotated.String(), "\n")[2])
	}
	// Output:
	// true 1
	// 1. Rb7 $4 { This turns a win into a draw. Instead: Ra1# (mate in 1), Rb2 (mate
}
