package outcome_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/verdict-solver/verdict/outcome"
)

// A position is as good as its best move.
func Example() {
	// These are the positions after each of four moves, as the opponent sees them.
	after := []outcome.Value{outcome.WinIn(3), outcome.Of(outcome.Draw), outcome.LossIn(8), outcome.LossIn(4)}
	var moves []outcome.Value
	for _, v := range after {
		moves = append(moves, v.Back())
	}
	best := slices.MaxFunc(moves, outcome.Value.Compare)
	fmt.Println(best)
	if plies, ok := best.Plies(); ok && best.Result() == outcome.Win {
		fmt.Println("mate in", (plies+1)/2, "and a", best.Result().Opposite(), "for the opponent")
	}
	// Output:
	// win in 5 plies
	// mate in 3 and a loss for the opponent
}

// A range narrows as more is proved, until one result is left.
func ExampleRange() {
	possible := outcome.Anything()
	fmt.Printf("%v\n", possible.Results())

	cannotLose := outcome.Range{Worst: outcome.Draw, Best: outcome.Win}
	possible = possible.Intersect(cannotLose)
	fmt.Printf("%v is open: %t\n", possible.Results(), possible.Result() == outcome.Unknown)

	// The opponent cannot lose either.
	possible = possible.Intersect(cannotLose.Opposite())
	fmt.Println(possible.Result())
	// Output:
	// [loss draw win]
	// [draw win] is open: true
	// draw
}

// Values, results and ranges have the JSON of the command's answers.
func Example_json() {
	var answer struct {
		Value    outcome.Value
		Possible outcome.Range
	}
	if err := json.Unmarshal([]byte(`{"Value": {"result": "loss", "plies": 12}, "Possible": ["loss"]}`), &answer); err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Value, answer.Possible.Result() == outcome.Loss)
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		log.Fatal(err)
	}
	// Output:
	// loss in 12 plies true
	// {"Value":{"result":"loss","plies":12},"Possible":["loss"]}
}
