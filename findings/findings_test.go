package findings

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/outcome"
)

func TestMisuseIsAnError(t *testing.T) {
	solver, err := verdict.Open(verdict.WithTables(t.TempDir()), verdict.WithBudget(0))
	must(t, err)
	var records []verdict.Record
	var games []*verdict.History
	for record, err := range verdict.ReadRecords(strings.NewReader("1. Nf3 *\n1. Nc3 *"), verdict.ReadOptions{}) {
		must(t, err)
		records = append(records, record)
		games = append(games, record.History)
	}
	reviews := solver.ReviewGames(t.Context(), append(games, nil), verdict.ReviewQuery{})
	if err := games[1].Play("e5"); err != nil || reviews[2].Err == nil {
		t.Fatal(err, reviews[2])
	}
	for says, of := range map[string]func() (*Game, error){
		"holds no game":   func() (*Game, error) { return Of(verdict.Record{}, reviews[0], Options{}) },
		"of another game": func() (*Game, error) { return Of(records[0], reviews[1], Options{}) },
		"has changed":     func() (*Game, error) { return Of(records[1], reviews[1], Options{}) },
		"another":         func() (*Game, error) { return Of(records[0], verdict.Review{}, Options{}) },
		"is not a name":   func() (*Game, error) { return Of(records[0], reviews[0], Options{Player: ", "}) },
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

func TestAComposedRecordIsReadBack(t *testing.T) {
	for start, moves := range map[string]string{
		"startpos": "e4 -- d4", "........................ w 9 9": "d6 f4", "WW./B../.B./W....W/.../.../..B w": "g4-g7xb6", "8 d5 h6 b6": "d6 Kc6",
		"1r2k3/8/8/8/8/8/8/1R2K3 w Bb": "e1b1",
	} {
		p, _, err := verdict.ParsePosition(start)
		must(t, err)
		played := verdict.NewHistory(p)
		for m := range strings.FieldsSeq(moves) {
			must(t, played.Play(m))
		}
		if _, err := verdict.NewRecord(played, map[string]string{"a] [b": ""}); err == nil {
			t.Error("a tag's name broke out of its brackets")
		}
		record, err := verdict.NewRecord(played, map[string]string{"Note": "x\"]\n1. a4"})
		must(t, err)
		found, err := Of(record, verdict.Review{Final: played.Position(), Standings: slices.Repeat([]verdict.Standing{{Possible: outcome.Anything()}}, played.Plies()+1)}, Options{})
		must(t, err)
		var written strings.Builder
		must(t, found.WritePGN(&written))
		for read, err := range verdict.ReadRecords(strings.NewReader(written.String()), verdict.ReadOptions{}) {
			if err != nil || read.History.Position().String() != played.Position().String() {
				t.Errorf("%v in\n%s", err, &written)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
