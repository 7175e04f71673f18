package verdict_test

import (
	"context"
	"fmt"
	"os"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
)

// openTables returns a folder that is thrown away. Plain verdict.OpenTables has the one that the command uses.
func openTables() (tables *verdict.Tables, done func()) {
	folder, err := os.MkdirTemp("", "tables")
	check(err)
	tables, err = verdict.OpenTables(verdict.WithTables(folder))
	check(err)
	return tables, func() {
		check(tables.Close())
		check(os.RemoveAll(folder))
	}
}

func ExampleTables() {
	ctx := context.Background()
	tables, done := openTables()
	defer done()
	check(tables.Build(ctx, verdict.TableSet{Names: []string{"KRvK", "morris:3v3"}}))
	files, err := tables.List()
	check(err)
	for _, file := range files {
		fmt.Println(file.Name, file.Metric)
	}
	for found, err := range tables.Verify(ctx, verdict.TableSet{All: true}, false) {
		check(err)
		fmt.Println(found.Table, "is sound")
	}
	removed, absent, err := tables.Remove(ctx, verdict.TableSet{Names: []string{"KRvK", "KQvK"}})
	check(err)
	fmt.Println("removed", removed, "but not", absent)
	// Output:
	// KRvK dtm
	// morris:3v3 plies
	// KRvK is sound
	// morris:3v3 is sound
	// removed [KRvK] but not [KQvK]
}

func ExampleTables_Plan() {
	tables, done := openTables()
	defer done()
	plan, err := tables.Plan(verdict.TableSet{Names: []string{"KQvKR"}})
	check(err)
	for _, step := range plan.Steps {
		fmt.Println(step.Table, "needs", step.Needs)
	}
	// Output:
	// KRvK needs []
	// KQvK needs []
	// KQvKR needs [KRvK KQvK]
}

func ExampleTables_Stats() {
	tables, done := openTables()
	defer done()
	set := verdict.TableSet{Names: []string{"KRvK"}, Boards: []chess.Size{{Files: 4, Ranks: 4}, chess.Standard()}}
	for stats, err := range tables.Stats(context.Background(), set) {
		check(err)
		fmt.Println(stats.Board, "has a mate in", (*stats.White.LongestWin+1)/2)
	}
	// Output:
	// 4x4 has a mate in 7
	// 8x8 has a mate in 16
}

func ExampleTables_Find() {
	tables, done := openTables()
	defer done()
	query := verdict.FindQuery{Underpromotion: true, At: []string{"Pc7"}}
	for found, err := range tables.Find(context.Background(), verdict.TableSet{Names: []string{"KPvK"}}, query) {
		check(err)
		fmt.Println(found.Position, found.Value.Result())
	}
	// Output: 8/k1P5/8/K7/8/8/8/8 w - - 0 1 win
}

// A king that is not royal mates on 8×8.
func ExampleTableSet_rules() {
	tables, done := openTables()
	defer done()
	rules, err := chess.ParseRules("M=WF")
	check(err)
	for stats, err := range tables.Stats(context.Background(), verdict.TableSet{Names: []string{"KMvK"}, Rules: rules}) {
		check(err)
		fmt.Println(stats.White.Win, "of", stats.White.Total(), "in at most", *stats.White.LongestWin, "plies")
	}
	// Output: 200424 of 200424 in at most 35 plies
}
