package browsertest

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	mateInOne  = "7k/8/6K1/8/8/8/8/R7 w"
	saavedra   = "8/8/1KP5/3r4/8/8/8/k7 w"
	keySquares = "8/8/8/1k6/8/8/K5P1/8 w"
	enPassant  = "7k/8/8/3pP3/8/8/8/K7 w - d6 12 40"
	// laskerStudy has nine men, and only Kb1 wins.
	laskerStudy = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
)

var rookOn26 = strings.Repeat("26/", 12) + "13k12/" + strings.Repeat("26/", 12) + "KR24 w"

func TestPageAnalysesAndAnswersTheJudges(t *testing.T) {
	everywhere(t, func(b *browser) {
		b.visit("")
		b.click("#tab-analyse")
		b.sees("#verdict", "It is a draw")
		b.sees("#line-box", "One way to draw1.Kg7")

		b.open(saavedra)
		b.sees("#verdict", "White mates in 26")
		b.sees("#summary", "White wins only with 1.c7!")
		b.sees("#moves h3", "only move")
		b.click("b6")
		b.sees(".badge.draw[data-target=b7]", "")
		b.click("#forward", "#forward")
		b.isAt("8/2P5/1K1r4/8/8/8/8/k7 w")
		b.click("#back")
		b.reload()
		b.sees("#verdict", "Black to move. White mates in 25")
		b.goBack()
		b.isAt(saavedra)
		b.drag("c6", "c7")
		b.click("[data-move='Rd6+']")
		b.sees(".attack", "")

		b.paste(b.example("kngcheck.txt"))
		b.sees("#verdict", "Case #1: Check")
		b.sees("#lead", "attacked by the pawn on c3 and the knight on e6")
		b.await(`document.querySelectorAll(".attack").length === 2`)
		b.click("#entry-after")
		b.sees("#verdict", "Case #2: Not Check")
		b.click("#entry-after")
		b.reload()
		b.sees("#verdict", "Case #3: Check")
		b.paste(b.example("cowboy.txt"))
		b.await(`document.querySelector("#verdict").textContent === "double mill" && document.querySelector(".double")`)
		b.paste(strings.Replace(b.example("cowboy.txt"), "|W-.-W|", "|W-.-.|", 1))
		b.sees("#verdict", "no double mill")
		b.paste(b.example("twopawns.txt"))
		b.sees("#verdict", "BLACK WINS")
		b.sees("#lead", "taken en passant")
		b.click("#last")
		b.sees("#verdict", "Black has won")
		b.dropFile("cstate3.txt", b.example("cstate3.txt"))
		b.sees("#verdict", "White Check - ")
		b.sees(".attack", "")
		b.paste(b.example("endings.epd"))
		b.fill("#entry-number", "3")
		b.sees("#verdict", "White mates in 26")
	})
}

func TestPageTakesTheKeyboard(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.open(saavedra)
	c.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
	c.isAt("8/2P5/1K6/3r4/8/8/8/k7 b")
	c.do(chromedp.KeyEvent(kb.End))
	c.sees("#line button:last-of-type[aria-current]", "")
	c.do(chromedp.KeyEvent(kb.Home))
	c.isAt(saavedra)
	// From a1: up to the pawn, and one square on.
	c.do(chromedp.Focus("#board"), chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 2)+strings.Repeat(kb.ArrowUp, 5)+kb.Enter+kb.ArrowUp+kb.Enter))
	c.isAt("8/2P5/1K6/3r4/")

	c.do(chromedp.Focus("#text"), chromedp.KeyEvent("8"+kb.Enter+"d5 h6 b6"))
	c.click("#load")
	c.sees("#verdict", "BLACK WINS")
	c.do(chromedp.Focus("#text"), chromedp.KeyEvent(mateInOne+kb.Enter))
	c.sees("#verdict", "White mates in 1")
}

func TestEveryExampleHasAnAnswer(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.visit("")
	c.sees("#examples", "Timus 1216")
	// The first is the empty Morris board, which has a test of its own.
	for i := 2; i <= evaluate[int](c.browser, `examples.children.length`); i++ {
		c.click("#tab-learn", fmt.Sprintf("#examples :nth-child(%d)", i))
		c.await(`/mates in|wins|It is a draw|^Case #1|WINS$|^double mill$/.test(verdict.textContent)`)
		c.seesNo("#error")
	}
}

func TestPageSetsUpAndMaps(t *testing.T) {
	everywhere(t, func(b *browser) {
		b.open(enPassant)
		b.click("#tab-map", "h8")
		b.sees(".badge.win[data-target=h7]", "")
		b.click("#tab-setup")
		b.drag("a1", "b1")
		b.isAt("7k/8/8/3pP3/8/8/8/1K6 w - d6 12 40")
		b.sees("#verdict", "White mates in 11")
		b.fill("#passed", "")
		b.sees("#verdict", "It is a draw")
		b.click("#take-back")
		b.sees("#verdict", "White mates in 11")

		b.open("4k3/8/8/8/8/8/8/4K3 w")
		b.click("#tab-setup", "[data-right=K]")
		b.sees("#remarks", "Castling right K dropped")
		b.drag("[data-man=R]", "h1")
		b.fill("#clock", "7")
		b.isAt("4k3/8/8/8/8/8/8/4K2R w K - 7 1")
		b.click("[data-man=k]", "e8")
		b.sees("#verdict", "Illegal position: there is no black king")
		b.click("#offers button")
		b.sees("#verdict", "White mates in")
		b.fill("#files", "9")
		b.isAt("4k4/9/")

		// A draft that is no position of its game outlasts another tab and a reload.
		b.fill("#game", "twopawns")
		b.click("#clear", "[data-man=P]", "c4")
		b.sees("#verdict", "Illegal position: the pawn race needs exactly one black king")
		b.click("#tab-analyse", "#tab-setup")
		b.reload()
		b.click("[data-man=k]", "h1")
		b.sees("#verdict", "White wins in 4")
	})
}

func TestPageGivesAnIllegalPositionNoResult(t *testing.T) {
	c := newChromium(usualServer(t).host)
	for _, example := range []struct{ position, fault, fix, then string }{
		{"8/8/8/3pP3/8/8/6k1/7K w", "the kings touch", "Move the black king to", "White to move"},
		{"8/8/8/8/8/8/8/8 w", "there is no white king", "Add a white king on e1", "there is no black king"},
		{"4k3/8/8/8/8/8/8/K3R3 w", "the black king is attacked, but it is white's move", "Give Black the move", "Black to move. White mates"},
	} {
		c.open(example.position)
		for _, tab := range []string{"#tab-practise", "#tab-map", "#tab-analyse"} {
			c.click(tab)
			c.sees("#verdict", "Illegal position: "+example.fault)
		}
		c.seesNo("[data-move]")
		c.sees("#offers button", example.fix)
		c.click("#offers button")
		c.sees("#verdict", example.then)
	}
}

func TestPageLosesNothing(t *testing.T) {
	inBothBrowsers(t, usualServer, func(b *browser, _ *verdictServer) {
		const broken = "8/8/2k5/1r6/8/8/8/2K"
		b.open(broken)
		b.sees("#error", "Rank 1 has 3 squares")
		b.reload()
		b.isAt(broken)
		b.click("#tab-setup")
		b.drag("h8", "g8")
		b.isAt("6K1/")
		b.click("#tab-analyse")
		b.fill("#text", "<img src=x>")
		b.click("#load")
		b.sees("#error", "<img src=x>")
		b.isAt("<img src=x>")

		b.open(keySquares)
		b.click("#tab-practise")
		b.stopServer()
		b.drag("a2", "b3")
		b.sees("#error", "does not answer")
		b.isAt(keySquares)
		b.start()
		b.drag("a2", "b3")
		b.sees("#lead", "Kc5. You can win")
		const game = "8/8/8/2k5/8/1K6/6P1/8 w"
		b.click("#tab-practise", "#tab-map", "#tab-practise")
		b.reload()
		b.sees("#game-moves", "1.Kb3 Kc5")
		b.isAt(game)
		for !strings.HasPrefix(evaluate[string](b, `document.querySelector("#text").value`), keySquares) {
			b.goBack()
		}
		b.sees("#verdict", "You play White")

		b.stopServer()
		b.click("#tab-analyse")
		b.sees("#retry", "")
		b.start()
		b.click("#retry")
		b.sees("#verdict", "White mates in")
	})
}

func TestPagePractises(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.open(keySquares)
	c.click("#tab-practise")
	c.sees("#lead", "You can win")
	c.drag("g2", "g4")
	c.sees("#lead", "g4 turns a win into a draw. Black holds with 1...K")
	c.click("#take-back")
	c.isAt(keySquares)
	c.drag("a2", "b3")
	c.sees("#lead", "Kc5. You can win")
	c.click("#take-back")
	c.isAt(keySquares)

	c.must(c.navigate(c.url + "?moves=Kb3+Qh1&position=" + url.QueryEscape(keySquares)))
	c.sees("#error", "Qh1")
	c.sees("#verdict", "White mates in 28")

	c.open("10/10/10/10/4k5/10/10/10/10/R4K4 w")
	c.click("#tab-practise")
	c.fill("#ending", "KBvKR")
	c.fill("#goal", "defend")
	c.click("#deal")
	c.await(`/^(\w+\/){7}\w+ w/.test(document.querySelector("#text").value)`)
	c.sees("#lead", "You can hold the draw")
	c.fill("#ending", "KQvKR")
	c.fill("#size", "26x26")
	c.click("#deal")
	c.sees("#deal-text", "memory")

	c.open(mateInOne)
	c.click("#tab-practise", "a1", "a8")
	c.sees("#lead", "Checkmate")
	c.open("7k/8/8/8/8/8/r7/K7 w")
	c.click("#tab-practise", "a1", "a2")
	c.sees("#lead", "Too few men")
	c.visit("tab=practise&position=" + url.QueryEscape("4k3/8/8/4P3/4K3/8/8/8 b") + "&moves=" + strings.Repeat("Ke7+Kd4+Ke8+Ke4+", 2))
	c.sees("#lead", "three times")
}

func TestPageBuildsAFiveManEnding(t *testing.T) {
	s := newServer(t, 0)
	c := newChromium(s.host)
	const rookEnding = "8/8/8/8/2k5/8/1R2K1P1/6r1 w"
	c.open(rookEnding)
	c.sees("#build-text", "The table KRPvKR takes about")
	c.sees("#build-text", "verdict tables build KRPvKR")
	if files, _ := os.ReadDir(s.supply.Folder); len(files) != 0 {
		t.Error("a build past the budget started unasked")
	}
	c.doubleClick("#build-start")
	c.await(`document.querySelector("#build-bar").value > 0`)
	c.click("#flip", "e2")
	c.sees(".badge[data-target=e3]", "")
	c.photograph("build")
	c.click("#build-stop")
	c.sees("#build-start", "Build it")
	// This waits until no build holds a thread.
	release, err := s.solver.Supplier.Pool.Reserve(t.Context(), 0, s.solver.Supplier.Pool.Threads)
	c.must(err)
	release()
	c.reload()
	c.sees("#verdict", "unknown")

	c.open("8/8/8/3k4/3r4/8/8/R3K2R w")
	c.click("#build-start")
	c.sees("#verdict", "White mates in")
	c.stopServer()
	c.start()
	c.click("#line button:last-of-type")
	c.sees("#verdict", "Checkmate: White has won")
	c.click("#first", "#tab-map", "d4")
	c.sees("#legend", "White wins")
}

func TestPageProves(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.open(laskerStudy)
	c.sees("#verdict", "White wins.")
	c.sees("#remarks", "no shortest mate")
	c.sees("#moves h3", "only move")
	c.sees("#line-box", "One way to win1.Kb1")
	c.sees("#summary", "1.Kb1")
	c.sees("[data-label] text", "1")
	c.photograph("corresponding-squares")
	// The headline is never "unknown" on the way.
	c.watchHeadline()
	c.click("[data-move=Kb2]")
	c.sees("#verdict", "Black to move. It is a draw")
	c.sees("#line", "1.Kb2 Ka8")
	c.click("#take-back", "[data-move=Kb1]", "[data-move=Kb7]")
	c.await(`seen.endsWith("White to move. White wins.") && !seen.includes("unknown")`)

	c.click("#first", "#tab-map", "a1")
	c.sees(".badge.win[data-target=a1]", "")
	c.sees(".badge.draw[data-target=b1]", "")
	c.click("#tab-practise", "a1", "b2")
	c.sees("#lead", "Kb2 turns a win into a draw")
	c.click("#take-back", "a1", "b1")
	c.sees("#lead", ". You can win")

	c.open("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")
	c.sees("#prove-text", "No table or proof reaches")
	c.click("#tab-practise")
	c.sees("#lead", "which is not known")
	c.click("#tab-map", "e1")
	c.sees("#map-text", "cannot be reached")
}

func TestPageGivesAProofMoreTime(t *testing.T) {
	c := newChromium(newServer(t, time.Second).host)
	c.open("8/5pk1/6p1/R7/5P2/6PK/1r5P/8 w")
	c.sees("#prove-text", "more time")
	c.click("#prove-start")
	c.await(`/at most 5\d s left/.test(document.querySelector("#prove-text").textContent) && document.querySelector("#prove-bar").value > 0`)
	c.photograph("proof")
	// Another tab neither restarts it nor takes its time away, and nor does it once it is stopped.
	c.await(`/at most (4\d|5[0-6]) s left/.test(document.querySelector("#prove-text").textContent)`)
	c.click("#tab-practise")
	c.await(`document.body.dataset.tab === "practise" && /at most/.test(document.querySelector("#prove-text").textContent)`)
	if left := evaluate[int](c.browser, `Number(document.querySelector("#prove-text").textContent.match(/\d+/))`); left > 56 || left < 20 {
		t.Errorf("after a change of tab, the proof has %d s left", left)
	}
	c.click("#prove-stop")
	for _, tab := range []string{"#tab-analyse", "#tab-map", "#tab-setup"} {
		c.click(tab)
		c.await("true")
		if !evaluate[bool](c.browser, `document.querySelector("#prove-bar").hidden`) {
			t.Errorf("%s has started the proof again", tab)
		}
		c.sees("#prove-card", "The proof was stopped.Prove for up to 5 min")
	}
}

func TestPageStepsThroughSamplesAndDropsARefusedTextsAnswer(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.open(saavedra)
	c.paste("исходные данныерезультат\n8\nc2 d4 h3\nBLACK WINS\n6\na2 f2 e2\nWHITE WINS")
	c.sees("#verdict", "BLACK WINS")
	c.click("#entry-after")
	c.sees("#remarks", "its own king on e2 is in the way")
	c.photograph("samples")
	c.paste("8\nc2 d4 z3")
	c.sees("#verdict", "This text has no answer.")
	c.seesNo("#entries")
	c.photograph("refused")

	// The second kind of table is built unasked, as the first is.
	c.paste("3K4/8/1R6/8/8/5k2/8/8 w - - 76 90")
	c.sees("#verdict", "It is a draw by the 50-move rule, with the clock at 76. Without the rule, White mates in 13.")
	c.photograph("with-fifty")
}
