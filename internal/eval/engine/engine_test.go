package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game/adapter"
)

// guessBy asks a shell script about a position. It greets as an engine does, and runs some commands when it is told to search.
func guessBy(t *testing.T, onGo string, patience time.Duration) (eval.Centipawns, error) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	program := filepath.Join(t.TempDir(), "my engine")
	script := "#!/bin/sh\nwhile read -r word rest; do case $word in\nuci) echo uciok;;\nisready) echo readyok;;\ngo) " + onGo + ";;\nesac; done\n"
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	p, _, err := adapter.Parse("4k3/8/8/8/8/8/4P3/4K3 w")
	if err != nil {
		t.Fatal(err)
	}
	e, err := Start(t.Context(), program, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	e.patience = patience
	return e.Guess(t.Context(), p, time.Millisecond)
}

func TestTheLastScoreOfTheBestLineCounts(t *testing.T) {
	for infos, want := range map[string]eval.Centipawns{
		`info depth 1 score cp 10\ninfo depth 2 score cp -35 pv e2e4\r`:                 -35,
		`info multipv 1 score cp 70\ninfo multipv 2 score cp 5\ninfo string score cp 9`: 70,
		`info score mate 12`:        eval.Mated,
		`info score mate -3`:        -eval.Mated,
		`info score cp 99999999999`: eval.Mated - 1,
	} {
		if got, err := guessBy(t, `printf '`+infos+`\nbestmove e2e4 ponder e8e7\n'`, time.Hour); got != want || err != nil {
			t.Errorf("%s: %d, %v", infos, got, err)
		}
	}
}

func TestABadEngineGetsAMessageThatNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		onGo, cause string
		patience    time.Duration
	}{
		{"exit 1", "has stopped without saying", time.Hour},
		{"true", `has not said "bestmove"`, time.Millisecond},
		{"exec yes", `has not said "bestmove"`, 20 * time.Millisecond},
		{"echo bestmove e2e4", "gives no score", time.Hour},
		{"echo info score cp 1; echo bestmove a1a8", "which is no move", time.Hour},
		{"echo info score cp 1; echo bestmove", "which is no move", time.Hour},
		{"exec cat /dev/zero", "too long", time.Hour},
	} {
		if _, err := guessBy(t, c.onGo, c.patience); err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), "my engine") {
			t.Errorf("%s: %v", c.onGo, err)
		}
	}
	if _, err := Start(t.Context(), filepath.Join(t.TempDir(), "none"), time.Hour); err == nil || !strings.Contains(err.Error(), "cannot be started") {
		t.Error(err)
	}
}
