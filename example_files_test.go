package verdict_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/verdict-solver/verdict"
)

func ExampleParsePosition() {
	for _, text := range []string{"startpos moves e4", "k7/8/1K6/8/8/8/8/7R w - - bm Rh8#;", "8 d5 h6 b6", "k..\n...\nKR."} {
		p, _, err := verdict.ParsePosition(text)
		check(err)
		fmt.Println(p)
	}
	// Output:
	// rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1
	// k7/8/1K6/8/8/8/8/7R w - - 0 1
	// twopawns 8/8/1k5p/3P4/8/8/8/8 w - - 0 1
	// k2/3/KR1 w - - 0 1
}

func ExampleReadPositions() {
	file := strings.NewReader("k7/8/1K6/8/8/8/8/7R\nnonsense\n8 d5 h6 b6\n")
	for entry, err := range verdict.ReadPositions(file, verdict.ReadOptions{Turn: verdict.Black}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(entry.Line, entry.Position.Game(), entry.Position.Turn())
	}
	// Output:
	// 1 chess black
	// line 2: "nonsense" is not a position: want a FEN, a diagram, a Morris board or a pawn race
	// 3 twopawns white
}

// Package findings writes such a review back as PGN.
func ExampleReadRecords() {
	solver, done := open()
	defer done()
	file := strings.NewReader(`[White "Ada"] [FEN "8/8/8/1k6/8/8/K5P1/8 w"] 1. Kb3 Kc5 2. g4 *`)
	for record, err := range verdict.ReadRecords(file, verdict.ReadOptions{}) {
		check(err)
		review := solver.ReviewGames(context.Background(), []*verdict.History{record.History}, verdict.ReviewQuery{})[0]
		check(review.Err)
		for _, ply := range review.Plies {
			if ply.IsMistake() {
				fmt.Println(record.Tag("White"), "erred with", ply.Played.Move.Notation())
			}
		}
	}
	// Output: Ada erred with g4
}

func ExampleAnalysis_MarshalJSON() {
	solver, done := open()
	defer done()
	p, _, err := verdict.ParsePosition("k7/8/1K6/8/8/8/8/7R w")
	check(err)
	a, err := solver.Solve(context.Background(), p, verdict.Query{Brief: true})
	check(err)
	written, err := json.Marshal(a)
	check(err)
	fmt.Println(string(written))

	var read verdict.Analysis
	check(json.Unmarshal(written, &read))
	fmt.Println(read.Value)
	// Output:
	// {"game":"chess","position":"k7/8/1K6/8/8/8/8/7R w - - 0 1","turn":"white","result":"win","plies":1,"source":"table","warnings":[]}
	// win in 1 ply
}

func ExampleHistory_MarshalJSON() {
	var game verdict.History
	check(json.Unmarshal([]byte(`{"start": "k7/8/1K6/8/8/8/8/7R w", "moves": ["Rh8#"]}`), &game))
	check(json.NewEncoder(os.Stdout).Encode(&game))
	// Output: {"start":"k7/8/1K6/8/8/8/8/7R w - - 0 1","moves":["h1h8"]}
}

func ExampleSVG() {
	p, _, err := verdict.ParsePosition("kbK5/pp6/1P6/8/8/8/8/R7 w")
	check(err)
	key, err := p.ParseMove("Ra6")
	check(err)
	picture := verdict.SVG(p, "Mate in <2>", key)
	fmt.Println(picture[:4], strings.Contains(picture, "Mate in &lt;2&gt;"))
	// Output: <svg true
}

func ExampleRecord_Tree() {
	file := strings.NewReader(`[Event "Lesson"] [FEN "8/8/8/1k6/8/8/K5P1/8 w"] {Win.} 1. Kb3! {The opposition.} (1. Kb2? Kc4 =) Kc5 *`)
	for record, err := range verdict.ReadRecords(file, verdict.ReadOptions{}) {
		check(err)
		for name, value := range record.Tags() {
			fmt.Println(name+":", value)
		}
		tree, intro, err := record.Tree()
		check(err)
		fmt.Println(intro)
		for _, first := range tree {
			fmt.Printf("%s%s %q, then %s %d\n", first.Move, first.Mark, first.Comments, first.Replies[0].Move, first.Replies[0].NAGs)
		}
	}
	// Output:
	// Event: Lesson
	// FEN: 8/8/8/1k6/8/8/K5P1/8 w
	// [Win.]
	// a2b3! ["The opposition."], then b5c5 []
	// a2b2? [], then b5c4 [10]
}

func ExampleSolver_ReviewVariations() {
	solver, done := open()
	defer done()
	file := strings.NewReader(`[FEN "8/8/8/1k6/8/8/K5P1/8 w"] 1. Kb3! (1. Kb2? Kc4 +-) 1-0`)
	for record, err := range verdict.ReadRecords(file, verdict.ReadOptions{}) {
		check(err)
		found, err := solver.ReviewVariations(context.Background(), []verdict.Record{record}, verdict.ReviewQuery{})
		check(err)
		fmt.Println(found[0].Verdict, found[0].Any())
	}
	// Output:
	// sound true
}
