package page

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

func TestABadEntryKeepsItsPlace(t *testing.T) {
	s := newSite(t, Config{})
	text := mateInOne + "\n8/8/nonsense\n" + saavedra
	s.expect(s.askAbout("view", address{Text: text, Entry: 1}), `"entries":3`, "not a position", "Line 2")
	s.expect(s.askAbout("view", address{Text: text, Entry: 2}), saavedra)
	s.expect(s.askAbout("view", address{Text: text, Entry: 3}), "no position 4")
	s.expect(s.askAbout("view", address{Text: mateInOne, Moves: []string{"Ra9"}}), "in the moves")
	s.expect(s.askAbout("view", address{Text: mateInOne, Tab: practiseTab, Ply: 7}), `"coach":{`)
	s.expect(s.askAbout("map", address{Text: "8/8/8 w", Square: "a1"}), "needs a legal position")
}

func TestAFarAttackerIsDrawnOnItsLine(t *testing.T) {
	v := newSite(t, Config{}).view(address{Text: "1\n1000 3\n500 500 k\n1 2 K\n100 900 B\n"})
	want := draw.Link{Kind: draw.AttackMark, From: "a1", To: "e5"}
	if v.Picture.Men["a1"] != "b" || v.Picture.Men["e5"] != "K" || v.JudgeAnswer.Marks[0] != want || v.Picture.FileLabels[4] != "’00" {
		t.Errorf("got %+v with %v", v.Picture, v.JudgeAnswer.Marks)
	}
}

func TestAProofSaysWhatItHasShownSoFar(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	p, _, err := input.One(laskerStudy)
	s.must(err)
	partial := solve.ProofProgress{Position: p, Possible: outcome.Range{Worst: outcome.Draw, Best: outcome.Win}}
	if got := proofProgress(partial, s.allowance(0, 0)); !strings.HasPrefix(got.Verdict, "White to move. White cannot lose.") {
		t.Errorf("got %+v", got)
	}
	s.expect(s.askAbout("view", address{Text: laskerStudy}), `"verdict":"White to move. The result is unknown."`, `"due":true`)
	s.expect(s.askAbout("prove", address{Text: laskerStudy}), "White wins.", `{"finished":true}`)
	s.expect(s.askAbout("view", address{Text: laskerStudy, Moves: []string{"Kb1"}, Ply: 1}), `"verdict":"Black to move. White wins."`)
}

func TestAReviewKeepsTheGamesBeforeACut(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(s.example("rook-endings.pgn") + "\n[White \"\xcf\xe5\xf2\xf0\"]\n\n1. e4 *\n\n1. d4"))
	s.must(err)
	s.must(packer.Flush())
	s.expect(s.ask("review?name=a.pgn.gz&encoding=windows-1251", packed.String()),
		`"standings":"WWWWW=======WWWWWWW="`, "Петр", `{"error":"`, "cut off")
	s.expect(s.ask("review?encoding=klingon", ""), "not an encoding")
	s.expect(s.ask("review", ""), "holds no game")
	s = newSite(t, Config{})
	s.expect(s.ask("review", strings.Repeat("1. e4 *\n\n", maxGames+1)), "the rest were left out")
}

// A new solver stands for one whose prover is busy, or has given up its slices.
func TestNoViewSaysLessThanAnEarlierOne(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	s.askAbout("prove", address{Text: laskerStudy, Tab: analyseTab})
	s.solver = newSite(t, Config{}).solver
	if v := s.view(address{Text: laskerStudy, Tab: analyseTab}); v.Result != outcome.Win || !v.OnlyMove || len(v.Line.Codes) == 0 {
		t.Errorf("the position itself: got %+v", v)
	}
	s.expect(s.askAbout("view", address{Text: laskerStudy, Moves: []string{"Kb1"}, Ply: 1}), "Whether the 50-move rule makes it a draw is unknown")
	for move, want := range map[string]outcome.Result{"Kb1": outcome.Loss, "Kb2": outcome.Draw} {
		if v := s.view(address{Text: laskerStudy, Moves: []string{move}, Ply: 1}); v.Result != want {
			t.Errorf("after %s: got %s, want %s", move, v.Result, want)
		}
		if v := s.view(address{Text: laskerStudy, Moves: []string{move}, Ply: 1, Fifty: true}); v.Result != outcome.Unknown {
			t.Errorf("after %s: got %s under the 50-move rule, which nothing has proved", move, v.Result)
		}
	}
}

func TestATableThatIsTooLargeNamesItsCommand(t *testing.T) {
	emptyBoard := address{Text: ".../.../.../....../.../.../... w 9 9"}
	s := newSiteWithin(t, Config{}, 1<<30)
	s.expect(s.askAbout("view", emptyBoard), "(--memory)", "verdict tables build morris:all", `"buildable":false`)
	s = newSiteWithin(t, Config{InBrowser: true}, 1<<30)
	s.expect(s.askAbout("view", emptyBoard), "too large for this browser", "verdict tables build morris:all", `"buildable":false`)
	s.expect(s.ask("deal?ending=morris:9v9&difficulty=easy&goal=win&build=true", ""), "too large for this browser")
	s.expect(s.ask("deal?ending=KQQQQQvK&difficulty=easy&goal=win", ""), "tables reach")
}

func TestAWholeGameStartsWithTheUserToMove(t *testing.T) {
	s := newSiteWithin(t, Config{Budget: time.Minute, Seed: 1}, 4<<30)
	s.expect(s.askAbout("deal?side=white", address{Text: ".../.../.../....../.../.../... w 9 9"}), "The whole game of Morris takes about", "verdict tables build morris:all", `"buildable":true`)
	// Black threatens a mill, so only one placement wins.
	start := address{Text: "BB./.../.../W...../.../.../..W w 1 1"}
	asWhite := s.view(address{Text: s.latest(s.askAbout("deal?side=white", start)).Dealt})
	if asWhite.Position != start.Text || asWhite.Result != outcome.Win {
		t.Errorf("as White: %s is a %s", asWhite.Position, asWhite.Result)
	}
	for range 5 {
		if v := s.view(address{Text: s.latest(s.askAbout("deal?side=black", start)).Dealt}); v.Turn != game.Black || v.Result != outcome.Loss {
			t.Errorf("as Black: %s is a %s", v.Position, v.Result)
		}
	}
}

func TestDeals(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute, Seed: 1})
	// Only one position in 20,000 is won.
	for range suite.Pick(3, 20) {
		if v := s.view(address{Text: s.latest(s.ask("deal?ending=morris:4v4&difficulty=easy&goal=win&fifty=true", "")).Dealt}); v.Result != outcome.Win {
			t.Errorf("%s is a %s", v.Position, v.Result)
		}
	}
	s.expect(s.ask("deal?ending=KBvK&difficulty=easy&goal=win", ""), "hardly any win")
	// On this board most wins of bishop and knight take more than 50 moves.
	for range suite.Pick(0, 3) {
		if v := s.view(address{Text: s.latest(s.ask("deal?ending=KBNvK&board=12x12&difficulty=hard&goal=win&fifty=true", "")).Dealt, Fifty: true}); v.Result != outcome.Win {
			t.Errorf("%s is a %s under the 50-move rule", v.Position, v.Result)
		}
	}
}

func TestAnExplanationIsNumberedFromItsGameAndKeepsItsSquaresWhileKingsMove(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	at := address{Text: "8/8/8/1k6/8/8/K5P1/8 w - - 0 40", Moves: []string{"Kb3"}, Ply: 1}
	s.askAbout("build", at)
	reasons := s.latest(s.askAbout("explain", at)).Explanation
	if len(reasons.Labels) != 3 || !strings.HasPrefix(reasons.Tree[0].Name, "40...") {
		t.Fatalf("got %+v", reasons)
	}
	hasPawnMoved := map[int]bool{}
	for i, b := range reasons.Tree {
		hasPawnMoved[i] = hasPawnMoved[b.Parent] || strings.HasPrefix(strings.TrimLeft(b.Name, "0123456789."), "g")
		if b.Parent >= i || hasPawnMoved[i] != (b.Labels == nil) {
			t.Errorf("branch %d is %+v", i, b)
		}
	}
}

func TestAReviewChecksTheVariationsOfStudiesAlone(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	s.expect(s.ask("review", s.example("studies.pgn")), "Sound: only 1.Kg7! works.", `"kind":"flaw","path":["h8g7","a6b6","g7f8"]`, "cannot be played")
	games := s.latest(s.ask("review", s.example("rook-endings.pgn")))
	if topics := games.Teaching.Topics; games.Game.IsChecked || len(topics) == 0 || topics[0].Examples[0].Game != 0 {
		t.Errorf("got %+v, to teach %+v", games.Game, topics)
	}
	s.expect(s.ask("review?variations=always", s.example("rook-endings.pgn")), "Sound: only 1.c7 works.")
	const cutShort = `[FEN "7K/8/k1P5/7p/8/8/8/8 w"] 1. Kg7 (1. Kg8) h4 2. Kh1 1/2-1/2`
	s.expect(s.ask("review", cutShort), "2.Kh1 cannot be played")
	if sheet := s.latest(s.ask("review?variations=never", cutShort)).Game; sheet.Fault == "" {
		t.Errorf("got %+v", sheet)
	}
}

func TestARememberedLineKeepsItsMoveFirst(t *testing.T) {
	p, _, err := input.One(laskerStudy)
	if err != nil {
		t.Fatal(err)
	}
	won := solve.Worth{Value: outcome.Of(outcome.Win)}
	moves := game.BindAll(p, p.Moves())
	fresh := solve.Analysis{Worth: won, Moves: []solve.MoveWorth{{Move: moves[0], Worth: won}, {Move: moves[1], Worth: won}}}
	if got := joined(fresh, solve.Analysis{Worth: won, Line: moves[1:2]}).Moves; len(got) != 2 || got[0].Move != moves[1] || got[1].Move != moves[0] {
		t.Errorf("got %v", got)
	}
}

func TestAnExerciseHasTheFiftyMoveRuleOnlyIfItNeedsIt(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	for record, want := range map[string]bool{
		`[FEN "8/8/8/3k4/8/8/4P3/4K2R w - - 98 100"] 100. Rh2 *`:                      true,
		`[FEN "8/8/8/8/8/1K6/7R/k7 b - - 0 100"] 100... Kb1 101. Rb2+ Ka1 102. Kc3 *`: false,
		// The king could have run until the clock had drawn the game.
		`[FEN "8/8/8/8/8/1K6/7R/2k5 b - - 97 100"] 100... Kb1 *`: true,
	} {
		if found := s.latest(s.ask("review", record)).Game.Findings; len(found) == 0 || found[0].NeedsFifty != want {
			t.Errorf("%s: got %+v", record, found)
		}
	}
}

func TestAnExplanationSaysSoIfItsMateIsNotTheLongest(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	for position, want := range map[string]bool{"8/8/8/4k3/8/8/8/R3K3 w": true, mateInOne: false} {
		s.askAbout("build", address{Text: position})
		if got := s.askAbout("explain", address{Text: position}); strings.Contains(got, "can last longer") != want {
			t.Errorf("got %s", got)
		}
	}
}
