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

// A game that a program has played is written in the same way.
func ExampleGame_WritePGN() {
	start, _, err := verdict.ParsePosition("k7/2K5/8/8/8/8/8/1R6 w")
	check(err)
	game := verdict.NewHistory(start)
	check(game.Play("b1a1"))
	record, err := verdict.NewRecord(game, map[string]string{"White": `Bot "One"`, "Result": "1-0"})
	check(err)

	solver, err := verdict.Open(verdict.WithTables("no-tables"))
	check(err)
	defer func() { check(solver.Close()) }()
	reviews := solver.ReviewGames(context.Background(), []*verdict.History{game}, verdict.ReviewQuery{Query: verdict.Query{StoredOnly: true}})
	found, err := findings.Of(record, reviews[0], findings.Options{})
	check(err)
	check(found.WritePGN(os.Stdout))
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Bot \"One\""]
	// [Black "?"]
	// [Result "1-0"]
	// [SetUp "1"]
	// [FEN "k7/2K5/8/8/8/8/8/1R6 w - - 0 1"]
	//
	// 1. Ra1# 1-0
}

// The game is scored as a win, though it ends in stalemate.
func ExampleOf_contradiction() {
	solver, err := verdict.Open(verdict.WithTables("no-tables"), verdict.WithBudget(0))
	check(err)
	defer func() { check(solver.Close()) }()
	file := strings.NewReader(`[FEN "k7/2K5/8/8/8/8/8/1R6 w"] 1. Rb7 1-0`)
	for record, err := range verdict.ReadRecords(file, verdict.ReadOptions{}) {
		check(err)
		reviews := solver.ReviewGames(context.Background(), []*verdict.History{record.History}, verdict.ReviewQuery{})
		found, err := findings.Of(record, reviews[0], findings.Options{})
		check(err)
		if c := found.Contradiction; c != nil {
			fmt.Println(c.Recorded, c.Kind == verdict.WrongScore, c.Side)
		}
	}
	// Output: 1-0 true black
}
