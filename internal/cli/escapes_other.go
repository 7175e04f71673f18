//go:build !windows

package cli

import "os"

// allowEscapes reports whether a terminal acts on escape codes. Only on Windows must it be asked to.
func allowEscapes(*os.File) bool { return true }
