package browsertest

import (
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPageTeaches(t *testing.T) {
	everywhere(t, func(b *browser) {
		b.visit("")
		b.sees("#continue", "Start: The opposition")
		b.click("[data-lesson=stamma]")
		b.sees("#lead", "You play White. Give mate.")
		b.drag("d3", "c1")
		b.sees("#lead.mistake", "Nc1+ turns a win into a draw")
		b.sees("#board .next", "")
		b.photograph("lesson-mistake")
		b.click("#show-why")
		b.sees("#summary", "White wins only with 1.Nb4+!")
		b.click("#last")
		b.sees("#verdict", "Checkmate")
		// The solution has not been written into the game.
		b.click("#return")
		b.await(`document.querySelector("#game-moves").textContent.trim() === "1.Nc1+"`)
		b.click("#try-again")
		for _, move := range [][3]string{{"d3", "b4", "Ka1. Give mate"}, {"c2", "c1", "a2. Give mate"}, {"b4", "c2", "The lesson is passed"}} {
			b.drag(move[0], move[1])
			b.sees("#lead", move[2])
		}
		b.photograph("lesson-passed")
		b.click("#next-lesson")
		b.sees("#verdict", "Queen against pawn")
		b.visit("")
		b.sees("[data-lesson=stamma]", "Passed")
		b.sees("#lead", "You have passed 1 of")

		b.open(keySquares)
		b.sees("#squares", "key squares f4, g4 and h4")
		b.click("#tree .variation button")
		b.sees("#tree .variation [aria-current]", "")
		b.sees("#summary", "1.Kb3!")
		b.click("#first", "#forward")
		b.sees("#tree > [aria-current]", "1.Kb3!")
		b.sees("[data-label=f4]", "")
		b.click("#explain-here")
		b.sees("#tree > :first-child", "1...")

		b.click("#tab-practise")
		b.fill("#ending", "KPvK")
		b.fill("#goal", "defend")
		b.click("#deal")
		b.sees("#lead", "You can hold the draw")
	})
}

func TestTheReadmesPicture(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.open(keySquares)
	c.sees("[data-label=g4]", "")
	c.photograph("readme")
}

func TestPracticeIsAGameOfItsOwn(t *testing.T) {
	c := newChromium(usualServer(t).host)
	// The position has stood three times, and the clock has run out.
	c.visit("")
	c.paste(`[FEN "8/4k3/8/8/4K3/4P3/8/8 b - - 91 60"] 60... Ke6 61. Kd4 Kd6 62. Ke4 Ke6 63. Kd4 Kd6 64. Ke4 Ke6 65. Kd4 *`)
	c.sees("#sheet-moves", "65.Kd4")
	c.click("#tab-analyse", "#practise-here")
	c.sees("#lead", "You can hold the draw")
	c.await(`document.querySelector("[data-place=a1]").getBoundingClientRect().y < document.querySelector("[data-place=a8]").getBoundingClientRect().y`)
	c.drag("e6", "d6")
	c.sees("#lead", ". You can hold the draw")

	c.open(saavedra)
	c.doubleClick("[data-move=c7]")
	c.isAt("8/2P5/1K6/3r4/8/8/8/k7 b")
}

func TestAGameGoesOnAfterAMistake(t *testing.T) {
	c := newChromium(newServer(t, time.Minute, func(s *verdictServer) { s.supply.Memory = 4 << 30 }).host)
	c.visit("tab=practise&position=" + url.QueryEscape(keySquares))
	c.sees("#lead", "You can win")
	c.drag("g2", "g4")
	c.click("#play-on")
	c.sees("#lead", "Black played K")
	c.click("#play-black")
	c.sees("#deal-text", "The whole game of Morris takes about")
	c.photograph("whole-game")
}

func TestADealThatWaitsCanBeDismissed(t *testing.T) {
	c := newChromium(newServer(t, 2*time.Second).host)
	c.visit("tab=practise&position=" + url.QueryEscape(keySquares))
	c.sees("#lead", "You can win")
	c.fill("#ending", "KRPvKR")
	c.click("#deal")
	c.sees("#deal-text", "The table KRPvKR takes about")
	c.drag("a2", "b3")
	c.sees("#lead", "Kc5. You can win")
	c.click("#deal-stop")
	c.seesNo("#deal-card")

	c.fill("#ending", "KRvK")
	c.click("#fifty", "#deal")
	c.await(`/R/.test(text.value) && location.hash.includes("fifty=true")`)
	c.sees("#lead", "You can win")
}

func TestEscapeClosesTheChoiceOfPromotion(t *testing.T) {
	c := newChromium(usualServer(t).host)
	const position = "8/2P5/8/8/3r4/8/2K5/k7 w"
	c.open(position)
	c.click("c7", "c8")
	c.sees("[data-promotion=Q]:focus", "")
	c.do(chromedp.KeyEvent(kb.ArrowRight))
	c.sees("[data-promotion=R]:focus", "")
	c.do(chromedp.KeyEvent(kb.Escape))
	c.seesNo("#choice")
	c.isAt(position)
}

func TestATableThatDoesNotFitSaysWhy(t *testing.T) {
	small := newServer(t, time.Minute, func(s *verdictServer) { s.supply.Memory = 1 << 30 })
	for h, reason := range map[*host]string{small.host: "(--memory)", newStaticHost(t).host: "too large for this browser"} {
		c := newChromium(h)
		c.visit("")
		c.click("#examples :first-child")
		c.sees("#build-text", reason)
		c.sees("#build-text code", "verdict tables build morris:all")
		c.photograph("morris-empty")
		c.click("d6", "#tab-map", "d6")
		c.sees("#map-text", "cannot be told without the table morris:")
	}
}

func TestALessonOfFiveMenNeedsNoTable(t *testing.T) {
	c := newChromium(newStaticHost(t).host)
	c.visit("lesson=vancura")
	c.sees("#lead", "You play Black. Hold the draw")
	c.drag("f1", "c1")
	c.sees("#lead.mistake", "Rc1+ turns a draw into a loss")
	c.click("#try-again")
	c.drag("f1", "f4")
	c.sees("#lead", "9 moves to go")
	c.seesNo(".job")
}
