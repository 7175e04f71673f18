package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// Beside its unfinished file, a long build keeps a log of the blocks in it, and notes of its own.
// The log starts with the program that wrote it, since another might divide the work differently.

const logExtension = partExtension + ".log"

var (
	notesExtensions      = [...]string{partExtension + ".notes1", partExtension + ".notes2"}
	unfinishedExtensions = append(notesExtensions[:], logExtension, partExtension)
)

func removeUnfinished(path string) (err error) {
	for _, extension := range unfinishedExtensions {
		err = errors.Join(err, removeIfThere(path+extension))
	}
	return err
}

// UnfinishedBytes returns the disk that an unfinished build of a table takes.
func (d Folder) UnfinishedBytes(id table.ID) (bytes int64) {
	for _, extension := range unfinishedExtensions {
		if info, err := os.Stat(d.Path(id) + extension); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

// Resume is Create for a long build. It takes over what this program left unfinished, and its own work outlasts a kill.
func (l *Lock) Resume(blocks int) (*Writer, error) {
	w, err := l.openPart(blocks)
	if errors.Is(err, fs.ErrPermission) {
		w, err = l.Create(blocks) // the unfinished one is another user's
	}
	if err != nil {
		return nil, err
	}
	w.had = make([]bool, blocks)
	if err := w.openLog(); err != nil {
		return nil, errors.Join(err, w.Abort())
	}
	w.Expect(w.due)
	return w, nil
}

// openLog takes over the logged blocks, up to the first that did not reach the disk.
func (w *Writer) openLog() (err error) {
	program, _ := debug.ReadBuildInfo()
	author := fmt.Sprintf("%v %d %v", w.id, len(w.index), program)
	isOurs := false
	var packed []byte
	w.log, err = spool.Open(w.path+logExtension, func(_ spool.Ref, record []byte) bool {
		if !isOurs {
			isOurs = string(record) == author
			return isOurs
		}
		return w.takeOver(record, &packed)
	})
	if err != nil {
		return err
	}
	if !isOurs {
		for _, extension := range notesExtensions {
			err = errors.Join(err, removeIfThere(w.path+extension))
		}
		w.log.Append([]byte(author))
	}
	return errors.Join(err, w.log.Err(), w.os.Truncate(int64(w.end)))
}

func (w *Writer) logBlock(i int) {
	if w.log != nil {
		w.log.Append(w.index[i].appendTo(order.AppendUint32(nil, uint32(i)))) // a block that is not logged is only made again
	}
}

// takeOver adds to the index a block of the log, if the file has it whole.
func (w *Writer) takeOver(record []byte, packed *[]byte) bool {
	i := int(order.Uint32(record))
	w.index[i] = extentOf(record[4:])
	if w.readPacked(i, packed) != nil {
		w.index[i] = extent{}
		return false
	}
	w.end += uint64(w.index[i].size)
	w.had[i] = true
	return true
}

func (w *Writer) closeLog() {
	if w.log != nil {
		w.log.Close()
	}
}

// Resumes reports whether the writer's work outlasts a kill.
func (w *Writer) Resumes() bool { return w.log != nil }

// Had reports whether block i was in the file when the writer took it over.
func (w *Writer) Had(i int) bool { return w.had != nil && w.had[i] }

// NotesPath names one of two files, 0 or 1, in which the build may keep what it needs to resume. They last as long as the unfinished file.
func (w *Writer) NotesPath(n int) string { return w.path + notesExtensions[n] }

// Stop ends a build that has failed. It keeps what a later one can resume, and removes the rest.
func (w *Writer) Stop() error {
	if !w.Resumes() {
		return w.Abort()
	}
	w.closeAll()
	return nil
}
