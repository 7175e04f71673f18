package store

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"
)

func TestAWriterResumesWithTheBlocksThatAreSound(t *testing.T) {
	_, want := written(t)
	alter := func(extension string, at int) func(string) error {
		return func(path string) error {
			data, err := os.ReadFile(path + extension)
			data[(at+len(data))%len(data)] ^= 1
			return errors.Join(err, os.WriteFile(path+extension, data, 0o666))
		}
	}
	for name, c := range map[string]struct {
		harm       func(path string) error
		had        []bool
		keepsNotes bool
	}{
		"no harm":          {func(string) error { return nil }, []bool{true, true, true}, true},
		"a torn block":     {alter(partExtension, -1), []bool{true, true, false}, true},
		"a torn log":       {alter(logExtension, -1), []bool{true, true, false}, true},
		"a lost file":      {func(path string) error { return os.Remove(path + partExtension) }, []bool{false, false, false}, true},
		"an unknown maker": {alter(logExtension, 20), []bool{false, false, false}, false},
	} {
		folder := Folder(t.TempDir())
		must(t, folder.Prepare())
		lock, err := folder.Lock(t.Context(), id, func() {})
		must(t, err)
		resume := func() (w *Writer, had []bool) {
			w, err := lock.Resume(len(blocks))
			must(t, err)
			for i, block := range blocks {
				had = append(had, w.Had(i))
				if !w.Had(i) {
					must(t, w.Write(i, []Compression{Thorough, Quick, Quick}[i], block))
				}
			}
			return w, had
		}
		w, _ := resume()
		must(t, errors.Join(os.WriteFile(w.NotesPath(1), []byte("notes"), 0o666), w.Stop(), c.harm(folder.Path(id))))
		w, had := resume()
		_, errNotes := os.Stat(w.NotesPath(1))
		must(t, errors.Join(w.Commit(), w.Close(), lock.Unlock()))
		got, _ := os.ReadFile(folder.Path(id))
		if !slices.Equal(had, c.had) || errNotes == nil != c.keepsNotes || !bytes.Equal(got, want) || folder.UnfinishedBytes(id) > 0 {
			t.Errorf("%s: it had %v, its notes gave %v, and it wrote %q", name, had, errNotes, got)
		}
	}
}
