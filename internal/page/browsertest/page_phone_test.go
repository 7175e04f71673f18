package browsertest

import (
	"fmt"
	"math"
	"testing"
)

// fitsTheScreen checks that the verdict, the board and the step buttons are in view together, and on a phone that whatever can be pressed is high enough.
func (c *chromium) fitsTheScreen(name string) {
	c.Helper()
	c.settles()
	evaluate[any](c.browser, `scrollTo(0, 0)`)
	c.photograph(name)
	outside := evaluate[[]string](c.browser, `["verdict", "frame", "forward", "take-back", "tab-setup"].filter(id => {
		const box = document.getElementById(id).getBoundingClientRect();
		return box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
	})`)
	small := evaluate[[]string](c.browser, `[...document.querySelectorAll("a, button, select, textarea, input:not([type=checkbox]), .tick")]
		.filter(e => e.checkVisibility() && e.getBoundingClientRect().height < 44).map(e => e.id || e.textContent)`)
	if len(outside) > 0 || c.isPhone && len(small) > 0 {
		c.Errorf("%s: %q are off the screen, and %q are too small", name, outside, small)
	}
}

func TestEveryTabFitsEveryScreenInBothThemes(t *testing.T) {
	c := newChromium(usualServer(t).host)
	for _, screen := range []struct {
		name          string
		width, height int64
		themes        []string
	}{{"desktop", 0, 0, []string{"light", "dark"}}, {"phone", 390, 664, []string{"light", "dark"}}, {"landscape", 740, 340, []string{"light"}}} {
		if screen.width > 0 {
			c.becomeTouchScreen(screen.width, screen.height)
		}
		for _, theme := range screen.themes {
			c.setTheme(theme)
			fits := func(name string) { c.fitsTheScreen(screen.name + "-" + theme + "-" + name) }
			c.visit("")
			fits("learn")
			c.click("[data-lesson=reti]")
			c.sees("#lead", "Hold the draw")
			fits("lesson")
			c.open(keySquares)
			c.click("#forward", "#forward", "b3")
			fits("analyse")
			c.click("#tab-map", "c5")
			c.sees("#legend", "Draw")
			fits("map")
			c.click("#tab-practise", "g2", "g4")
			c.sees("#lead", "turns")
			fits("practise")
			c.click("#tab-setup")
			fits("setup")
			c.paste(c.example("rook-endings.pgn"))
			c.sees("#verdict", "2 judged")
			fits("games")
			c.click("[data-game='1']")
			c.sees("#strip", "")
			fits("game")
			c.paste(c.example("studies.pgn"))
			c.sees("#games", "Sound")
			c.click("[data-game='1']")
			fits("study")
			if theme == "dark" {
				continue
			}
			for _, name := range []string{"kngcheck", "cowboy", "twopawns", "cstate3"} {
				c.paste(c.example(name + ".txt"))
				fits(name)
			}
			c.open("4k3/8/8/8/8/8/8/K3R3 w")
			fits("illegal")
			c.open("kqrbnpacz/9/9/9/9/9/9/9/KQRBNPACZ w")
			fits("pieces")
		}
	}
}

func TestPageWorksByTouch(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.becomePhone()
	c.open(saavedra)
	forward := c.centre("#forward")
	for range 3 {
		c.must(c.press(forward, forward))
	}
	c.await(`new URLSearchParams(location.hash).get("moves")?.split(" ").length === 3`)

	c.click("#first")
	c.drag("c6", "c7")
	c.await(`scrollY === 0`)
	c.isAt("8/2P5/1K6/")
	c.drag("g2", "g6")
	c.await(`scrollY > 0`)

	// The words above a line change with each move, and the line stays under the finger.
	for _, line := range []string{"#tree", "#line"} {
		c.open(saavedra)
		for _, place := range []int{1, 4, 2, 10, 0} {
			move := fmt.Sprintf("%s > button:nth-of-type(%d)", line, place+1)
			before := c.centre(move)
			c.must(c.press(before, before))
			c.sees(move+"[aria-current]", "")
			c.settles()
			if after := c.centre(move); math.Hypot(after.X-before.X, after.Y-before.Y) > 2 {
				t.Errorf("a tap has moved %s from %v to %v", move, before, after)
			}
		}
	}

	// The rook is the best promotion here, and it is still offered second.
	c.open("8/2P5/8/8/3r4/8/2K5/k7 w")
	c.click("c7", "c8")
	c.await(`[...document.querySelectorAll("[data-promotion]")].map(e => e.dataset.promotion).join("") === "QRBN"`)
	c.fitsTheScreen("promotion")
	c.click("[data-promotion=R]")
	c.isAt("2R5/")

	c.open("WW./B../.B./.....W/.../B../..B w")
	c.click("g4", "g7")
	c.sees("#lead", "choose the stone")
	c.fitsTheScreen("morris")
	c.click("d5")
	c.isAt("WWW/B../.../....../.../B../..B b")
	c.sees("#remarks", "White has 1 mill")

	c.open(rookOn26)
	c.sees("#verdict", "White mates in")
	c.click("#zoom")
	c.showsPlace("a1")
	c.click("#zoom", "#tab-map", "n14", "#zoom")
	c.showsPlace("n14")
	c.sees(".square-name", "n13")
	c.click("#tab-analyse", "#line button:last-of-type")
	c.sees("#verdict", "Checkmate")
	c.showsPlace(evaluate[string](c.browser, `new URLSearchParams(location.hash).get("moves").match(/[a-z]\d+$/)[0]`))
	c.fitsTheScreen("zoom")
	c.click("#tab-setup")
	c.fitsTheScreen("zoom-setup")
}

// showsPlace waits until a square can be seen in the board's frame.
func (c *chromium) showsPlace(place string) {
	c.Helper()
	c.await(`(e => (box => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === e)(e.getBoundingClientRect()))(document.querySelector("[data-place=%s]"))`, place)
}
