package browsertest

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

const queenAgainstRook = "8/8/2k5/1r6/8/8/8/2KQ4 b"

// awaitPromise waits for a JavaScript promise, and returns its value as text.
func (b *browser) awaitPromise(script string) string {
	b.Helper()
	evaluate[bool](b, `(window.promised = undefined, Promise.resolve(%s).then(value => promised = String(value)), true)`, script)
	b.awaitAlone(`window.promised !== undefined`)
	return evaluate[string](b, `promised`)
}

// onTables returns a promise of a request to the store in which the browser keeps its tables.
func onTables(request string) string {
	return `import(document.querySelector("script[src]").src.replace("main.js", "shelf.js")).then(m => m.onShelf("verdict-tables", "files", store => ` + request + `))`
}

func (b *browser) awaitOffline() {
	b.Helper()
	b.await(`navigator.serviceWorker.controller`)
}

func TestTheSiteIsSmall(t *testing.T) {
	s := newStaticHost(t)
	var size int64
	s.must(filepath.Walk(s.folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	if size > 6e6 {
		t.Errorf("the site has %d bytes", size)
	}
}

func TestTheSiteOverASlowLinkAndThenOffline(t *testing.T) {
	inBothBrowsers(t, newStaticHost, func(b *browser, s *staticHost) {
		held := make(chan struct{})
		s.change(func() { s.held = held })
		b.visit("position=" + url.QueryEscape(queenAgainstRook))
		b.awaitAlone(`/^Loading the solver: [12]\.\d of \d\.\d MB/.test(document.querySelector("#download-text").textContent)`)
		b.awaitAlone(`document.querySelectorAll("#board .man").length === 4`)
		b.photograph("site-loading")
		close(held)
		b.sees("#verdict", "White mates in 35")
		b.awaitOffline()
		b.paste(`[White "A secret"] 1. e4 *`)
		b.sees("#sheet-title", "A secret")
		b.reload()
		b.sees("#sheet-title", "A secret")
		s.change(func() {
			for _, r := range s.requests {
				if r.Method != http.MethodGet || r.URL.RawQuery != "" || strings.ContainsAny(r.Referer(), "?#") {
					b.Errorf("the host was sent %s %s from %s", r.Method, r.URL, r.Referer())
				}
			}
		})

		b.stopServer()
		b.open(queenAgainstRook)
		b.sees("#verdict", "White mates in 35")
		if kept := b.awaitPromise(onTables("store.getAllKeys()")); !strings.Contains(kept, "KQvKR") {
			b.Errorf("the browser keeps the tables %q", kept)
		}
		b.open(keySquares)
		b.sees("#summary", "1.Kb3!")
	})
}

// The drawings of the men were once fetched again after every tap.
func TestARedrawAsksForNoFile(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.open(saavedra)
	evaluate[any](c.browser, `performance.clearResourceTimings()`)
	c.click("b6", "#flip", "#forward", "#tab-setup")
	c.await(`[...document.querySelectorAll("use")].every(e => document.querySelector(e.getAttribute("href")))`)
	if files := evaluate[[]string](c.browser, `performance.getEntriesByType("resource").map(e => e.name).filter(name => /\.\w+(#|$)/.test(name) && !name.endsWith("icon.svg"))`); len(files) > 0 {
		t.Errorf("the page has asked for %q", files)
	}
}

func TestTheSiteReadsItsTablesBackAndSurvivesTheirLoss(t *testing.T) {
	s := newStaticHost(t)
	c := newChromium(s.host)
	const path = `"/tables/chess_8x8_KQvKR_dtm.vtb"`
	// builds loads the page, and reports whether it has to build the table.
	builds := func() bool {
		c.visit("")
		c.await("true")
		evaluate[bool](c.browser, `(new MutationObserver(() => window.hasBuilt = true).observe(document.querySelector("#build-text"), {childList: true}), true)`)
		c.paste(queenAgainstRook)
		c.sees("#summary", "White wins")
		c.sees("#verdict", "White mates in 35")
		return evaluate[bool](c.browser, `window.hasBuilt ?? false`)
	}
	setQuota := func(bytes *float64) {
		_, err := chromedp.Call(c.ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: "http://" + s.address, QuotaSize: bytes})
		c.must(err)
	}
	for _, step := range []struct {
		storage    string
		change     func()
		wantsBuild bool
	}{
		{"is full", func() { setQuota(new(1000.0)) }, true},
		{"was full", func() { setQuota(nil) }, true},
		{"has the table", func() {}, false},
		{"has it damaged", func() { c.awaitPromise(onTables(`store.put(new Uint8Array(100), ` + path + `)`)) }, true},
		{"has it mended", func() {}, false},
		{"is cleared", func() { c.awaitPromise(onTables(`store.clear()`)) }, true},
	} {
		step.change()
		if got := builds(); got != step.wantsBuild {
			t.Errorf("where the storage %s, whether the table is built is %v", step.storage, got)
		}
	}

	// A transaction that never ends stands for that of a page which the browser has frozen.
	c.visit("")
	c.await("true")
	c.awaitPromise(`new Promise(resolve => indexedDB.open("verdict-tables").onsuccess = ({target}) => {
		const store = target.result.transaction("files", "readwrite").objectStore("files");
		const hold = () => resolve(store.count().onsuccess = hold);
		hold();
	})`)
	c.paste(queenAgainstRook)
	c.sees("#verdict", "White mates in 35")
}

func TestTheSiteStopsLongWorkAndAnswersMeanwhile(t *testing.T) {
	inBothBrowsers(t, newStaticHost, func(b *browser, _ *staticHost) {
		b.visit("position=" + url.QueryEscape("8/5pk1/6p1/R7/5P2/6PK/1r5P/8 w"))
		b.await(`document.querySelector("#prove-bar").value > 0.02`)
		b.click("#prove-stop")
		b.sees("#prove-start", "Prove for up to")
		b.paste("8/8/8/8/2k5/8/1R2K1P1/6r1 w")
		b.click("#build-start")
		b.await(`document.querySelector("#build-bar").value > 0`)
		b.drag("e2", "e3")
		b.isAt("8/8/8/8/2k5/4K3/")
		b.click("#build-stop")
		b.sees("#build-start", "Build it")
		// With its one thread, the solver could build no other table if that work went on.
		b.paste("8/8/8/4k3/8/8/8/KM6 w M=WF")
		b.sees("#verdict", "White mates in")
	})
}

func TestANewVersionOfTheSiteReplacesTheOldWhole(t *testing.T) {
	inBothBrowsers(t, newStaticHost, func(b *browser, s *staticHost) {
		const newName = "verdict-000000000000"
		older, err := fs.Glob(os.DirFS(s.folder), "verdict-*")
		b.must(err)
		newer := b.TempDir()
		b.must(os.CopyFS(filepath.Join(newer, newName), os.DirFS(filepath.Join(s.folder, older[0]))))
		for _, name := range [][2]string{{"index.html", "index.html"}, {"index.html", newName + "/index.html"}, {"offline.js", "offline.js"}} {
			content, err := os.ReadFile(filepath.Join(s.folder, name[0]))
			b.must(err)
			b.must(os.WriteFile(filepath.Join(newer, name[1]), bytes.ReplaceAll(content, []byte(older[0]), []byte(newName)), 0o666))
		}
		b.open(mateInOne)
		b.awaitOffline()
		s.change(func() { s.folder = newer })
		// A time in the same second would let the host say that nothing has changed.
		b.must(os.Chtimes(filepath.Join(newer, "offline.js"), time.Time{}, time.Now().Add(time.Minute)))
		b.awaitPromise(`new Promise(resolve => (navigator.serviceWorker.oncontrollerchange = resolve, navigator.serviceWorker.ready.then(r => r.update())))`)

		b.stopServer()
		b.reload()
		b.sees("#verdict", "White mates in 1")
		b.await(`document.querySelector("script[src]").src.includes(%q)`, newName)
		if kept := b.awaitPromise(`caches.keys()`); kept != b.url+newName+"/" {
			b.Errorf("the browser keeps %s", kept)
		}
	})
}
