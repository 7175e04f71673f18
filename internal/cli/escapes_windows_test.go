package cli

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/verdict-solver/verdict/internal/draw"
)

func TestAConsoleIsAskedForColour(t *testing.T) {
	t.Setenv("TERM", "")
	t.Setenv("NO_COLOR", "")
	screen, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there is no console:", err)
	}
	handle := windows.Handle(screen.Fd())
	if err := windows.SetConsoleMode(handle, windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_WRAP_AT_EOL_OUTPUT); err != nil {
		t.Fatal(err)
	}
	style := newConsole(nil, screen, screen).style
	var mode uint32
	err = windows.GetConsoleMode(handle, &mode)
	if err != nil || style != draw.Colored || mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 {
		t.Errorf("the style is %d and the mode %b: %v", style, mode, err)
	}
}
