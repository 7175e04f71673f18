package findings

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict"
)

func TestMisuseIsAnError(t *testing.T) {
	solver, err := verdict.Open(verdict.WithTables(t.TempDir()), verdict.WithBudget(0))
	if err != nil {
		t.Fatal(err)
	}
	var records []verdict.Record
	var games []*verdict.History
	for record, err := range verdict.ReadRecords(strings.NewReader("1. Nf3 *\n1. Nc3 *"), verdict.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
		games = append(games, record.History)
	}
	reviews := solver.ReviewGames(t.Context(), games, verdict.ReviewQuery{})
	for says, of := range map[string]func() (Game, error){
		"holds no game":   func() (Game, error) { return Of(verdict.Record{}, reviews[0], Options{}) },
		"of another game": func() (Game, error) { return Of(records[0], reviews[1], Options{}) },
		"another":         func() (Game, error) { return Of(records[0], verdict.Review{}, Options{}) },
		"is not a name":   func() (Game, error) { return Of(records[0], reviews[0], Options{Player: ", "}) },
	} {
		if _, err := of(); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %s", err, says)
		}
	}
	found, err := Of(records[0], reviews[0], Options{})
	reader, closed := io.Pipe()
	if err := errors.Join(err, reader.Close(), solver.Close()); err != nil {
		t.Fatal(err)
	}
	if err := found.WritePGN(closed); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failure to write gave %v", err)
	}
}
