package server

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// browser is Chromium on a site of its own.
type browser struct {
	*site
	ctx context.Context //nolint:containedctx // chromedp names a tab by its context
}

func newBrowser(t *testing.T, budget time.Duration) *browser {
	t.Helper()
	names := []string{os.Getenv("VERDICT_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if found < 0 && os.Getenv("VERDICT_BROWSER") != "" {
		t.Fatalf("there is no browser %s", os.Getenv("VERDICT_BROWSER"))
	} else if found < 0 || testing.Short() {
		t.Skip("the page's tests need Chromium on the PATH or in $VERDICT_BROWSER, and no -short")
	}
	b := &browser{site: newSite(t, Config{Budget: budget})}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[found]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	b.ctx, _ = chromedp.NewContext(ctx) // it ends with the browser
	t.Cleanup(func() {
		stopBrowser()
		stop()
	})
	b.do(chromedp.EmulateViewport(1180, 800))
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func evaluate[T any](b *browser, script string, args ...any) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, args...)))
	b.must(err)
	return result
}

// await waits until a JavaScript expression is true and no request is under way.
func (b *browser) await(script string, args ...any) {
	b.Helper()
	script = fmt.Sprintf(script, args...)
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		// A script fails while the page is being replaced.
		if holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.body.ariaBusy === "false" && Boolean(`+script+`)`)); holds && err == nil {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("never came true: %s\nThe page says:\n%s", script, evaluate[string](b, `(document.querySelector("#panel") ?? document.body).innerText`))
		}
	}
}

// sees waits for a visible element that holds some text.
func (b *browser) sees(selector, text string) {
	b.Helper()
	b.await(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (b *browser) isAt(position string) {
	b.Helper()
	b.await(`new URLSearchParams(location.search).get("position").startsWith(%q)`, position)
}

func (b *browser) open(position string) {
	b.Helper()
	b.do(chromedp.Navigate(b.url + "/?position=" + url.QueryEscape(position)))
	b.await(`document.querySelector("#build").hidden || document.querySelector("#build-start").checkVisibility()`)
}

// centre takes a selector, or a square's name.
func (b *browser) centre(target string) (x, y float64) {
	b.Helper()
	if !strings.ContainsAny(target, "#[") {
		target = fmt.Sprintf("[data-place=%s]", target)
	}
	b.sees(target, "")
	at := evaluate[[2]float64](b, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, target)
	return at[0], at[1]
}

func (b *browser) click(targets ...string) {
	b.Helper()
	for _, target := range targets {
		b.do(chromedp.MouseClickXY(b.centre(target)))
	}
}

func (b *browser) drag(from, to string) {
	b.Helper()
	toX, toY := b.centre(to)
	fromX, fromY := b.centre(from)
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY))
}

// fill sets a field as a user who has left it would.
func (b *browser) fill(selector, value string) {
	b.Helper()
	evaluate[bool](b, `(e => { e.value = %q; return e.dispatchEvent(new Event("change")) })(document.querySelector(%q))`, value, selector)
}

func (b *browser) phone() {
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
}

func (b *browser) colorScheme(name string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}})
	b.must(err)
}

// photograph saves the page in $VERDICT_SCREENSHOTS, if that is set. It also checks that the page fits its width.
func (b *browser) photograph(name string) {
	b.Helper()
	if !evaluate[bool](b, `document.documentElement.scrollWidth <= screen.width || document.documentElement.scrollWidth === 1180`) {
		b.Errorf("%s: the page is wider than the screen", name)
	}
	if folder := os.Getenv("VERDICT_SCREENSHOTS"); folder != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666))
	}
}
