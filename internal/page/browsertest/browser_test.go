package browsertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// driver is what the tests need of any browser.
type driver interface {
	navigate(address string) error
	// run returns the value of an expression, which must be a string.
	run(script string) (string, error)
	// press puts the pointer down on the first point, and lifts it on the last.
	press(from, to point) error
	chooseFile(selector, path string) error
	screenshot() ([]byte, error)
}

// patience is how long a test waits for the page, which may be building a table on a busy machine.
const patience = time.Minute

type point struct{ X, Y float64 }

// browser is a window on a host of its own.
type browser struct {
	*host
	driver
	downloads string
}

// findBrowser returns the first of some programs that is there. A variable may name another. If there is none, it skips the test.
func findBrowser(t testing.TB, variable string, names ...string) string {
	t.Helper()
	suite.SkipUnlessLong(t)
	if named := os.Getenv(variable); named != "" {
		return named
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("this test of the page needs %s on the PATH or in $%s", names[0], variable)
	return ""
}

// inBothBrowsers runs a test on a new host for each.
func inBothBrowsers[Host interface{ base() *host }](t *testing.T, newHost func(testing.TB) Host, test func(*browser, Host)) {
	t.Run("chromium", func(t *testing.T) {
		h := newHost(t)
		test(newChromium(h.base()).browser, h)
	})
	t.Run("firefox", func(t *testing.T) {
		h := newHost(t)
		test(newFirefox(h.base()), h)
	})
}

func (h *host) base() *host { return h }

func usualServer(t testing.TB) *verdictServer { return newServer(t, time.Minute) }

// everywhere is for the main paths.
func everywhere(t *testing.T, test func(b *browser)) {
	t.Run("server", func(t *testing.T) { inBothBrowsers(t, usualServer, func(b *browser, _ *verdictServer) { test(b) }) })
	t.Run("site", func(t *testing.T) { inBothBrowsers(t, newStaticHost, func(b *browser, _ *staticHost) { test(b) }) })
}

func evaluate[T any](b *browser, script string, args ...any) (result T) {
	b.Helper()
	written, err := b.run("JSON.stringify((" + fmt.Sprintf(script, args...) + ") ?? null)")
	b.must(err)
	b.must(json.Unmarshal([]byte(written), &result))
	return result
}

// await waits until a JavaScript expression is true and no request is under way, beside long work.
func (b *browser) await(script string, args ...any) {
	b.Helper()
	b.awaitAlone(`document.body.ariaBusy === "false" && (`+script+`)`, args...)
}

// awaitAlone waits for the expression, whatever is under way.
func (b *browser) awaitAlone(script string, args ...any) {
	b.Helper()
	script = fmt.Sprintf(script, args...)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		// A script fails while the page is being replaced.
		if holds, err := b.run(`String(Boolean(` + script + `))`); holds == "true" && err == nil {
			return
		}
		if time.Now().After(deadline) {
			b.photograph("failure-" + strings.ReplaceAll(b.Name(), "/", "-"))
			b.Fatalf("never came true: %s\nThe page says:\n%s", script, evaluate[string](b, `location.hash + "\n" + document.querySelector("#status")?.innerText.replace(/\n+/g, " | ")`))
		}
	}
}

// sees waits for a visible element that holds some text.
func (b *browser) sees(selector, text string) {
	b.Helper()
	b.await(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (b *browser) seesNo(selector string) {
	b.Helper()
	b.await(`![...document.querySelectorAll(%q)].some(e => e.checkVisibility())`, selector)
}

// watchHeadline has the page add every headline from now on to its variable seen.
func (b *browser) watchHeadline() {
	b.Helper()
	evaluate[bool](b, `(window.seen = "", new MutationObserver(() => seen += verdict.textContent).observe(verdict, {childList: true}), true)`)
}

// isAt waits for the text box to start with a position.
func (b *browser) isAt(position string) {
	b.Helper()
	b.await(`document.querySelector("#text").value.startsWith(%q)`, position)
}

// settles waits for the end of any build, proof, explanation, map and review.
func (b *browser) settles() {
	b.Helper()
	b.await(`[...document.querySelectorAll(".job progress")].every(e => e.hidden || !e.closest(".job").id.match(/explain|review/) && !e.checkVisibility())`)
}

func (b *browser) open(position string) {
	b.Helper()
	b.visit("position=" + url.QueryEscape(position))
	b.settles()
}

// visit loads the page afresh, with a fragment. It does not wait for the solver.
func (b *browser) visit(fragment string) {
	b.Helper()
	b.must(b.navigate("about:blank"))
	b.must(b.navigate(strings.TrimSuffix(b.url+"#"+fragment, "#")))
}

func (b *browser) reload() {
	b.Helper()
	b.await("true")
	evaluate[bool](b, `(window.isOld = true, setTimeout(() => location.reload()), true)`)
	b.await(`!window.isOld`)
}

func (b *browser) stopServer() {
	b.Helper()
	b.await("true")
	b.must(b.stop())
}

// goBack presses the browser's Back button.
func (b *browser) goBack() {
	b.Helper()
	b.await("true")
	evaluate[bool](b, `(window.isOld = true, addEventListener("popstate", () => window.isOld = false), history.back(), true)`)
	b.await(`!window.isOld`)
}

// centre takes a selector, or a square's name.
func (b *browser) centre(target string) point {
	b.Helper()
	if !strings.ContainsAny(target, "#[") {
		target = fmt.Sprintf("[data-place=%s]", target)
	}
	b.sees(target, "")
	return evaluate[point](b, `(e => {
		const isCovered = (box => !e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(e.getBoundingClientRect());
		if (isCovered) e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return {X: box.x + box.width / 2, Y: box.y + box.height / 2};
	})(document.querySelector(%q))`, target)
}

func (b *browser) click(targets ...string) {
	b.Helper()
	for _, target := range targets {
		for tries := 1; !b.tryClick(target); tries++ {
			if tries == 5 {
				b.Fatalf("%s cannot be clicked", target)
			}
		}
	}
}

// tryClick reports whether the click has hit. A job's card may come or go while the pointer is on its way, and the page then never hears of the click.
func (b *browser) tryClick(target string) bool {
	b.Helper()
	at := b.centre(target)
	// The board never moves, and takes presses, not clicks.
	if !strings.ContainsAny(target, "#[") {
		b.must(b.press(at, at))
		return true
	}
	evaluate[any](b, `(window.hasHit = undefined, addEventListener("click", event => {
		hasHit = Boolean(event.target.closest(%q));
		if (!hasHit) event.stopPropagation(), event.preventDefault();
	}, {capture: true, once: true}))`, target)
	b.must(b.press(at, at))
	b.awaitAlone(`window.hasHit !== undefined`)
	return evaluate[bool](b, `hasHit`)
}

func (b *browser) drag(from, to string) {
	b.Helper()
	end := b.centre(to)
	b.must(b.press(b.centre(from), end))
}

// fill sets a field as a user who has left it would.
func (b *browser) fill(selector, value string) {
	b.Helper()
	b.sees(selector, "")
	evaluate[bool](b, `(e => { e.value = %q; return e.dispatchEvent(new Event("change")) })(document.querySelector(%q))`, value, selector)
}

// hand gives the page an event that carries data, as a paste or a drop does.
func (b *browser) hand(event, property, addition string) {
	b.Helper()
	b.await("true")
	evaluate[bool](b, `(data => (%s, document.body.dispatchEvent(Object.assign(new Event(%q, {bubbles: true}), {%s: data}))))(new DataTransfer())`, addition, event, property)
}

func (b *browser) paste(text string) {
	b.Helper()
	b.hand("paste", "clipboardData", fmt.Sprintf(`data.setData("text", %q)`, text))
}

func (b *browser) dropFile(name, text string) {
	b.Helper()
	b.hand("drop", "dataTransfer", fmt.Sprintf(`data.items.add(new File([%q], %q))`, text, name))
}

// expectDownload waits for a file, which must have some parts.
func (b *browser) expectDownload(name string, parts ...string) {
	b.Helper()
	content := b.downloaded(name)
	for _, part := range parts {
		if !strings.Contains(content, part) {
			b.Errorf("%s lacks %q:\n%s", name, part, content)
		}
	}
}

// downloaded waits for a file that the page has saved.
func (b *browser) downloaded(name string) string {
	b.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		content, err := os.ReadFile(filepath.Join(b.downloads, name))
		if len(content) > 0 {
			return string(content)
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s was not saved: %v", name, err)
		}
	}
}

func examplePath(name string) string {
	path, _ := filepath.Abs(filepath.Join("..", "..", "..", "examples", name)) // a wrong path fails its reader
	return path
}

func (h *host) example(name string) string {
	h.Helper()
	content, err := os.ReadFile(examplePath(name))
	h.must(err)
	return string(content)
}

// photograph saves the page in $VERDICT_SCREENSHOTS, if that is set. It also checks that the page fits its width.
func (b *browser) photograph(name string) {
	b.Helper()
	if !evaluate[bool](b, `document.documentElement.scrollWidth <= document.documentElement.clientWidth`) {
		b.Errorf("%s: the page is wider than the screen", name)
	}
	if folder := os.Getenv("VERDICT_SCREENSHOTS"); folder != "" {
		picture, err := b.screenshot()
		b.must(cmp.Or(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666)))
	}
}
