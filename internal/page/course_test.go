package page

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// settled returns the view that the page comes to, with the builds and the proofs that it starts unasked.
func (s *site) settled(a address) *view {
	s.Helper()
	v := s.view(a)
	if v.Missing != nil && v.Missing.Unasked {
		s.latest(s.askAbout("build", a))
		v = s.view(a)
	}
	if v.Proof.Due {
		v = s.proveEnough(a)
	}
	return v
}

// proveEnough stops a proof, as the page does, once the game can go on.
func (s *site) proveEnough(a address) (v *view) {
	s.Helper()
	body, err := json.Marshal(a)
	s.must(err)
	ctx, stop := context.WithCancel(s.Context())
	defer stop()
	s.Answer(ctx, Request{Route: "prove", Body: body}, func(line []byte) {
		var heard news
		if json.Unmarshal(line, &heard) != nil || heard.View == nil || ctx.Err() != nil {
			return
		}
		v = heard.View
		if c := v.Coach; len(v.Line.Codes) > 0 || c != nil && (c.MayMove || c.IsPassed || c.Reply != "") {
			stop()
		}
	})
	return cmp.Or(v, s.view(a))
}

// Each lesson is played to its goal by the moves that Analyse would show, against the page's own opponent.
// The budget is too short for tables of five men, as it is in a browser.
func TestEveryLessonCanBePassed(t *testing.T) {
	s := newSite(t, Config{Budget: 3 * time.Second})
	course, err := readCourse()
	s.must(err)
	isTaken := map[string]bool{}
	for _, chapter := range course {
		for _, l := range chapter.Lessons {
			if isTaken[l.ID] || l.Advice == "" || !slices.Contains([]goal{toWin, toPromote, toCapture, toHold}, l.Goal) {
				t.Errorf("%s is not a whole lesson with a name of its own", l.ID)
			}
			isTaken[l.ID] = true
			if p, _, _ := input.One(l.Position); suite.IsLong || p.Men() <= 3 {
				t.Run(l.ID, func(t *testing.T) { (&site{t, s.Page}).playThrough(l) })
			}
		}
	}
}

func (s *site) playThrough(l lesson) {
	const mostPlies, patience = 80, 60
	a := address{Tab: practiseTab, Text: l.Position, Goal: l.Goal, Seconds: patience}
	if v := s.settled(a); v.Result != l.Goal.result() || !v.Coach.MayMove {
		s.Fatalf("the goal is to %s, but: %s", l.Goal, v.Verdict)
	}
	for ; a.Ply < mostPlies; a.Ply++ {
		v := s.settled(a)
		switch {
		case v.Coach.IsPassed:
			s.Log(v.Steps.Names)
			return
		case v.Coach.Reply != "":
			a.Moves = append(a.Moves, v.Coach.Reply)
		case !v.Coach.MayMove:
			s.Fatalf("after %v: %s", v.Steps.Names, v.Coach.Text)
		default:
			analysed := a
			analysed.Tab = analyseTab
			best := s.settled(analysed)
			a.Moves = append(a.Moves, append(best.Line.Codes, best.Moves[0].Code)[0])
		}
	}
	s.Errorf("it is not passed after %v", a.Moves)
}

func TestAGoalIsNotReachedByAMistakeOrByTheOpponent(t *testing.T) {
	s := newSite(t, Config{Budget: time.Minute})
	for _, c := range []struct {
		position string
		goal     goal
		moves    []string
		want     bool
	}{
		{"8/2P5/8/8/3r4/8/2K5/k7 w", toPromote, []string{"c8=R"}, true},
		{"8/2P5/8/8/3r4/8/2K5/k7 w", toPromote, []string{"c8=Q"}, false},
		{"8/2P5/8/8/3r4/8/2K5/k7 w", toCapture, []string{"c8=R"}, false},
		{"Q7/K7/8/8/8/8/3pk3/8 w", toPromote, []string{"Qe4+", "Kf2", "Qd3", "d1=Q"}, false},
		{"7k/8/6K1/8/8/8/8/5Q2 w", toWin, []string{"Qf7"}, false},
		{"7k/8/6K1/8/8/8/8/5Q2 w", toCapture, []string{"Qf8#"}, true},
		{"8/K7/8/8/8/1Q6/2p5/1k6 b", toHold, []string{"Ka1"}, false},
		{"8/K7/8/8/8/1Q6/2p5/1k6 b", toHold, []string{"Ka1", "Qxc2"}, true},
	} {
		if v := s.settled(address{Tab: practiseTab, Text: c.position, Goal: c.goal, Moves: c.moves, Ply: len(c.moves)}); v.Coach.IsPassed != c.want {
			t.Errorf("%+v: got %+v", c, v.Coach)
		}
	}
}
