package browsertest

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/net/websocket"
)

// firefox speaks WebDriver BiDi, which the browser serves itself.
type firefox struct {
	socket *websocket.Conn
	tab    string
	sent   int
}

// object is a part of a command.
type object = map[string]any

const firefoxOrigin = "http://127.0.0.1"

func newFirefox(h *host) *browser {
	t := h.TB
	t.Helper()
	program := findBrowser(t, "VERDICT_FIREFOX", "firefox-esr", "firefox")
	f := &firefox{}
	b := &browser{host: h, driver: f, downloads: t.TempDir()}
	var err error
	f.socket, err = websocket.Dial(b.startFirefox(program)+"/session", "", firefoxOrigin)
	b.must(err)
	t.Cleanup(func() { b.must(f.call("browser.close", object{}, nil)) })
	b.must(f.call("session.new", object{"capabilities": object{}}, nil))
	var tree struct{ Contexts []struct{ Context string } }
	b.must(f.call("browsingContext.getTree", object{}, &tree))
	f.tab = tree.Contexts[0].Context
	b.must(f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 1180, "height": 800}}, nil))
	return b
}

// startFirefox returns the address at which the browser listens. It looks up no names, and so stays off the network.
func (b *browser) startFirefox(program string) string {
	profile := b.TempDir()
	preferences := fmt.Sprintf(`user_pref("network.dns.disabled", true);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
`, b.downloads)
	b.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o666))
	ctx, kill := context.WithTimeout(context.Background(), 5*time.Minute)
	command := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", firefoxOrigin, "about:blank")
	command.Env = append(os.Environ(), "HOME="+profile)
	messages, err := command.StderrPipe()
	b.must(err)
	b.must(command.Start())
	b.Cleanup(func() {
		time.AfterFunc(10*time.Second, kill)
		_ = command.Wait() // it has been told to close, or is killed
	})
	for lines := bufio.NewScanner(messages); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, messages) }() // it ends with the browser
			return address
		}
	}
	b.Fatal("Firefox did not start")
	return ""
}

// call sends a command, and reads its result unless that is nil.
func (f *firefox) call(method string, parameters object, result any) error {
	f.sent++
	if err := websocket.JSON.Send(f.socket, object{"id": f.sent, "method": method, "params": parameters}); err != nil {
		return err
	}
	var answer struct {
		Error, Message string
		Result         json.RawMessage
	}
	if err := websocket.JSON.Receive(f.socket, &answer); err != nil {
		return err
	}
	if answer.Error != "" {
		return fmt.Errorf("%s: %s: %s", method, answer.Error, answer.Message)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Result, result)
}

func (f *firefox) navigate(address string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, nil)
}

// remoteValue is a string, or a reference to an element.
type remoteValue struct {
	Value    json.RawMessage
	SharedID string `json:"sharedId"`
}

func (f *firefox) evaluate(script string) (remoteValue, error) {
	var outcome struct {
		Result           remoteValue
		ExceptionDetails struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": script, "target": object{"context": f.tab}, "awaitPromise": false}, &outcome)
	if outcome.ExceptionDetails.Text != "" {
		return remoteValue{}, errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result, err
}

func (f *firefox) run(script string) (result string, err error) {
	value, err := f.evaluate(script)
	if err == nil {
		err = json.Unmarshal(value.Value, &result)
	}
	return result, err
}

func (f *firefox) press(from, to point) error {
	moveTo := func(p point) object { return object{"type": "pointerMove", "x": int(p.X), "y": int(p.Y)} }
	halfway := point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}
	actions := []object{moveTo(from), {"type": "pointerDown", "button": 0}, moveTo(halfway), moveTo(to), {"type": "pointerUp", "button": 0}}
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}}, nil)
}

func (f *firefox) chooseFile(selector, path string) error {
	element, err := f.evaluate(fmt.Sprintf("document.querySelector(%q)", selector))
	if err != nil {
		return err
	}
	return f.call("input.setFiles", object{"context": f.tab, "element": object{"sharedId": element.SharedID}, "files": []string{path}}, nil)
}

func (f *firefox) screenshot() ([]byte, error) {
	var shot struct{ Data string }
	if err := f.call("browsingContext.captureScreenshot", object{"context": f.tab}, &shot); err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(shot.Data)
}
