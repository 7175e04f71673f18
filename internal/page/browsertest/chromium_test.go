package browsertest

import (
	"context"
	"os"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// chromium is the browser that can also be a phone. It fails a test in which the page throws, or asks another site for anything.
type chromium struct {
	*browser
	ctx     context.Context //nolint:containedctx // chromedp names a tab by its context
	isPhone bool
}

func newChromium(h *host) *chromium {
	t := h.TB
	t.Helper()
	program := findBrowser(t, "VERDICT_CHROMIUM", "chromium", "chromium-browser", "google-chrome")
	c := &chromium{}
	c.browser = &browser{host: h, driver: c, downloads: t.TempDir()}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	c.ctx, _ = chromedp.NewContext(ctx, chromedp.WithListener(c.watch)) // it ends with the browser
	t.Cleanup(func() {
		stopBrowser()
		stop()
	})
	c.do(chromedp.EmulateViewport(1180, 800))
	_, err := chromedp.Call(c.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: c.downloads})
	c.must(err)
	return c
}

func (c *chromium) watch(event any) {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		c.Errorf("the page throws: %v", e.ExceptionDetails)
	case *network.EventRequestWillBeSent:
		if strings.HasPrefix(e.Request.URL, "http") && !strings.HasPrefix(e.Request.URL, c.url) {
			c.Errorf("the page loads %s", e.Request.URL)
		}
	}
}

func (c *chromium) do(steps ...chromedp.Action[chromedp.Void]) {
	c.Helper()
	c.must(chromedp.Do(c.ctx, steps...))
}

func (c *chromium) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c *chromium) run(script string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](script))
}

func (c *chromium) press(from, to point) error {
	switch {
	case c.isPhone && from == to:
		return chromedp.Do(c.ctx, chromedp.TapXY(from.X, from.Y))
	case c.isPhone:
		return c.swipe(from, to)
	case from == to:
		return chromedp.Do(c.ctx, chromedp.MouseClickXY(from.X, from.Y))
	default:
		return chromedp.Do(c.ctx, chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
	}
}

func (c *chromium) swipe(from, to point) error {
	const steps = 8
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) error {
		_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		return err
	}
	err := touch("touchStart", &input.TouchPoint{X: from.X, Y: from.Y})
	for i := 1.0; i <= steps && err == nil; i++ {
		err = touch("touchMove", &input.TouchPoint{X: from.X + (to.X-from.X)*i/steps, Y: from.Y + (to.Y-from.Y)*i/steps})
	}
	if err != nil {
		return err
	}
	return touch("touchEnd")
}

func (c *chromium) chooseFile(selector, path string) error {
	return chromedp.Do(c.ctx, chromedp.SetUploadFiles(selector, []string{path}))
}

func (c *chromium) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

// becomePhone takes the size that a common phone's browser leaves to a page, and presses by touch.
func (c *chromium) becomePhone() { c.becomeTouchScreen(390, 664) }

func (c *chromium) becomeTouchScreen(width, height int64) {
	c.isPhone = true
	c.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
}

func (c *chromium) setTheme(name string) {
	c.Helper()
	_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}})
	c.must(err)
}

// doubleClick gives the page time to redraw between the clicks.
func (c *chromium) doubleClick(target string) {
	c.Helper()
	at := c.centre(target)
	c.do(chromedp.MouseClickXY(at.X, at.Y), chromedp.Sleep(150*time.Millisecond), chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}
