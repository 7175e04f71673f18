package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// allowEscapes has a console act on escape codes, which on Windows it does only when asked. It reports whether it will.
func allowEscapes(terminal *os.File) bool {
	handle := windows.Handle(terminal.Fd())
	var mode uint32
	if windows.GetConsoleMode(handle, &mode) != nil {
		return false
	}
	return windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
