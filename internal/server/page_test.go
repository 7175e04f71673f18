package server

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const saavedra = "8/8/1KP5/3r4/8/8/8/k7 w"

func TestPageSolvesStepsAndRemembers(t *testing.T) {
	b := newBrowser(t, time.Minute)
	b.open(saavedra)
	b.sees("#verdict", "White mates in 26")
	b.sees("#moves h3", "only move")
	b.click("b6")
	b.sees(".badge.draw[data-target=b7]", "")
	b.click("c6")
	b.sees(".badge.win[data-target=c7]", "")
	b.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowRight))
	b.isAt("8/2P5/1K6/3r4/8/8/1k6/8 w")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.isAt("8/2P5/1K6/3r4/")
	b.do(chromedp.Reload())
	b.sees("#verdict", "Black to move. White mates in 25")
	evaluate[bool](b, `setTimeout(() => history.back(), 100), true`)
	b.isAt(saavedra)
	b.click("[data-move=c7]", "[data-move='Rd6+']")
	b.sees(".attack", "")
	b.click("b6")
	b.photograph("chess")
	b.open(saavedra)

	// By keyboard, from a1: up to the pawn, and one square on.
	b.do(chromedp.Focus("#board"), chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 2)+strings.Repeat(kb.ArrowUp, 5)+kb.Enter+kb.ArrowUp+kb.Enter))
	b.isAt("8/2P5/1K6/3r4/")

	b.open("8/2P5/8/8/3r4/8/2K5/k7 w")
	b.drag("c7", "c8")
	b.click("[data-promotion=R]")
	b.isAt("2R5/")

	b.fill("#text", "<img src=x>")
	b.click("#load")
	b.sees("#error", "<img src=x>")
	b.fill("#text", "8\nd5 h6 b6\n")
	b.click("#load")
	b.sees("#verdict", "Black wins in")
}

func TestPageSetsUpAndMaps(t *testing.T) {
	b := newBrowser(t, time.Minute)
	b.open("4k3/8/8/8/8/8/8/4K3 w")
	b.click("#mode-setup")
	b.drag("[data-man=P]", "a2")
	b.isAt("4k3/8/8/8/8/8/P7/4K3 w")
	b.await(`document.querySelector("#build").hidden`)
	b.drag("e1", "h1")
	b.isAt("4k3/8/8/8/8/8/P7/7K w")
	b.click("[data-man=k]", "e8")
	b.sees("#remarks", "There is no black king")
	b.click("g6")
	b.sees("#verdict", "White mates in")
	b.photograph("setup")
	b.fill("#turn", "black")
	b.sees("#verdict", "Black to move. It is a draw")
	b.click("#mode-map", "g6")
	b.sees(".badge.draw[data-target=d5]", "")
	b.sees(".badge.loss[data-target=h3]", "")
	b.photograph("map")
	b.click("#mode-setup", "#flip")
	b.fill("#files", "9")
	b.isAt("9/9/6k2/")
}

func TestPageTakesAStoneByTouch(t *testing.T) {
	b := newBrowser(t, time.Minute)
	b.phone()
	b.open("WW./B../.B./.....W/.../B../..B w")
	b.sees("#verdict", "White to move")
	for _, point := range []string{"g4", "g7"} {
		b.do(chromedp.TapXY(b.centre(point)))
	}
	b.sees("#prompt", "choose the stone")
	b.photograph("morris-phone")
	b.do(chromedp.TapXY(b.centre("d5")))
	b.isAt("WWW/B../.../....../.../B../..B b")
	b.sees("#remarks", "White has 1 mill")
}

func TestPagePractice(t *testing.T) {
	b := newBrowser(t, time.Minute)
	b.open("8/8/8/1k6/8/8/K5P1/8 w")
	b.click("#mode-practise")
	b.sees("#coach", "You can win")
	b.drag("g2", "g4")
	b.sees("#coach", "g4 turns a win into a draw. The answer is K")
	b.photograph("practice")
	b.click("#take-back")
	b.sees("#coach", "You can win")
	b.drag("a2", "b3")
	b.sees("#coach", "Kc5. You can win")

	b.fill("#ending", "KBBvK")
	b.click("#deal")
	b.await(`document.querySelector("#text").value.split("B").length === 3 && document.querySelector("#coach").textContent.includes("You can win")`)

	b.open(mateInOne)
	b.click("#mode-practise", "a1", "a8")
	b.sees("#coach", "Checkmate")
	b.open("7k/8/8/8/8/8/r7/K7 w")
	b.click("#mode-practise", "a1", "a2")
	b.sees("#coach", "Too few men")

	// Both sides always pick the same move in a position, and neither can win, so one must come round.
	b.open("k2/p2/P2/3/2K w")
	b.click("#mode-practise")
	for coach := ""; !strings.Contains(coach, "It is a draw"); coach = evaluate[string](b, `document.querySelector("#coach").textContent`) {
		var view struct{ Moves []struct{ Move string } }
		b.must(json.Unmarshal([]byte(b.ask("GET /api/solve?position="+evaluate[string](b, `document.querySelector("#text").value`), "").body), &view))
		b.click(view.Moves[0].Move[:2], view.Moves[0].Move[2:4])
		b.await(`!document.querySelector("#coach").textContent.endsWith("…")`)
	}
	b.sees("#coach", "three times")
}

func TestPageCancelsABuild(t *testing.T) {
	b := newBrowser(t, 0)
	b.open("8/8/8/8/2k5/8/1R2K1P1/6r1 w")
	b.sees("#build-text", "This needs the table KRPvKR: about")
	if b.builds.Load() != 0 {
		t.Error("a build past the budget started unasked")
	}
	b.click("#build-start")
	b.await(`document.querySelector("#build-bar").value > 0`)
	b.click("#flip", "e2")
	b.sees(".badge[data-target=e3]", "")
	b.photograph("build")
	b.click("#build-cancel")
	b.sees("#build-start", "Build it")
	// Once the build has stopped, its reports do.
	for reports := int32(-1); reports != b.builds.Load(); time.Sleep(time.Second) {
		reports = b.builds.Load()
	}
	b.expect(b.ask("GET /api/solve?brief=true&position=8/8/8/8/2k5/8/1R2K1P1/6r1 w", ""), 200, `"result":"unknown"`)
}

func TestPageFitsEveryGameAndScreen(t *testing.T) {
	b := newBrowser(t, time.Minute)
	for _, screen := range []string{"light", "dark"} {
		b.colorScheme(screen)
		if screen == "dark" {
			b.phone()
		}
		for name, position := range map[string]string{
			"pieces": "kqrbnpacz/9/9/9/9/9/9/9/KQRBNPACZ w",
			"large":  strings.Repeat("26/", 12) + "13k12/" + strings.Repeat("26/", 12) + "KR24 w",
			"race":   "10 h5 i5 b3",
			"morris": "WWW/W.W/.../B...B./.B./..B/... w",
		} {
			b.open(position)
			b.sees("#verdict", "White")
			b.photograph(name + "-" + screen)
		}
	}
}

func TestPageProves(t *testing.T) {
	b := newBrowser(t, time.Minute)
	b.open("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w")
	b.sees("#verdict", "White wins.")
	b.sees("#remarks", "no shortest mate")
	b.sees("#moves h3", "only move")
	b.await(`document.querySelector("#proof").hidden && document.querySelector("#build").hidden`)
	b.photograph("proof")
	b.click("[data-move=Kb2]")
	b.sees("#verdict", "Black to move. It is a draw")
}
