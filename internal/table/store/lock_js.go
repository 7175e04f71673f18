package store

import "context"

// lockFile has nobody to keep out: in a browser each page has files of its own, and shares only tables that are finished.
func lockFile(context.Context, string, func()) (unlock func() error, err error) {
	return func() error { return nil }, nil
}
