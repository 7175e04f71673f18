package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

func (s *site) askAbout(route string, a address) response {
	s.Helper()
	body, err := json.Marshal(a)
	s.must(err)
	return s.ask("POST /page/"+route, string(body))
}

func (s *site) view(a address) (v view) {
	s.Helper()
	got := s.askAbout("view", a)
	if got.status != 200 {
		s.Fatalf("%+v: got %s", a, got.body)
	}
	s.must(json.Unmarshal([]byte(got.body), &v))
	return v
}

func TestABadEntryKeepsItsPlace(t *testing.T) {
	s := newSite(t, Config{})
	text := mateInOne + "\n8/8/nonsense\n" + saavedra
	s.expect(s.askAbout("view", address{Text: text, Entry: 1}), 200, `"entries":3`, "not a position", "Line 2")
	s.expect(s.askAbout("view", address{Text: text, Entry: 2}), 200, saavedra)
	s.expect(s.askAbout("view", address{Text: text, Entry: 3}), 400, "no position 4")
	s.expect(s.askAbout("view", address{Text: mateInOne, Moves: []string{"Ra9"}}), 400, "in the moves")
	s.expect(s.askAbout("view", address{Text: mateInOne, Tab: practiseTab, Ply: 7, Practice: -3}), 200, `"coach":{`)
	s.expect(s.askAbout("map", address{Text: "8/8/8 w", Square: "a1"}), 200, "needs a legal position")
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
	if got := proofProgress(partial, allow(time.Minute)); !strings.HasPrefix(got.Verdict, "White to move. White cannot lose.") {
		t.Errorf("got %+v", got)
	}
	s.expect(s.askAbout("view", address{Text: laskerStudy}), 200, `"verdict":"White to move. The result is unknown."`, `"due":true`)
	s.expect(s.askAbout("prove", address{Text: laskerStudy}), 200, "White wins.", `{"finished":true}`)
	s.expect(s.askAbout("view", address{Text: laskerStudy, Moves: []string{"Kb1"}, Ply: 1}), 200, `"verdict":"Black to move. White wins."`)
}

func TestAReviewKeepsTheGamesBeforeACut(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(s.example("rook-endings.pgn") + "\n[White \"\xcf\xe5\xf2\xf0\"]\n\n1. e4 *\n\n1. d4"))
	s.must(err)
	s.must(packer.Flush())
	s.expect(s.ask("POST /page/review?name=a.pgn.gz&encoding=windows-1251", packed.String()), 200,
		`"standings":"WWWWW=======WWWWWWW="`, "Петр", `{"error":"`, "cut off")
	s.expect(s.ask("POST /page/review?encoding=klingon", ""), 200, "not an encoding")
	s.expect(s.ask("POST /page/review", ""), 200, "holds no game")
	s = newSite(t, Config{})
	s.expect(s.ask("POST /page/review", strings.Repeat("1. e4 *\n\n", maxGames+1)), 200, "the rest were left out")
}
