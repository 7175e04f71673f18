// Package store keeps solved tables as files of compressed, checksummed blocks.
// It knows no game: a block is bytes. docs/table-format.md describes a file.
package store

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"strings"
)

// Version is the newest file format that this program reads, and the one it writes.
const Version = 1

const (
	magic       = "VERDICT\x1a"
	prefixSize  = len(magic) + 4 + 4 // magic, version, checksum; the same in every version
	extentSize  = 8 + 4 + 4          // offset, size, checksum
	trailerSize = 8 + 4 + 4 + 4      // label's offset, label's size, block count, checksum
	extension   = ".vtb"

	// maxBlockSize bounds what a block may decompress to.
	maxBlockSize = 128 << 20
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

func appendChecksum(data []byte) []byte { return order.AppendUint32(data, checksum(data)) }

// checked reports whether data ends in the checksum of the rest.
func checked(data []byte) bool {
	n := len(data) - 4
	return checksum(data[:n]) == order.Uint32(data[n:])
}

// Label says what a table was solved under. It names the file, and is stored in it.
type Label struct {
	Game   string `json:"game"`
	Rules  string `json:"rules"`
	Board  string `json:"board"`
	Name   string `json:"name"`
	Metric string `json:"metric"`
}

func (l Label) fileName() string {
	return strings.Join([]string{l.Game, l.Board, l.Name, l.Metric}, "_") + extension
}

// labelOf reads a file's name. The rules are not in it.
func labelOf(fileName string) (Label, bool) {
	stem, ok := strings.CutSuffix(fileName, extension)
	parts := strings.Split(stem, "_")
	if !ok || len(parts) != 4 {
		return Label{}, false
	}
	return Label{Game: parts[0], Board: parts[1], Name: parts[2], Metric: parts[3]}, true
}

// extent is where a block lies in the file. An empty block has size 0.
type extent struct {
	offset   uint64
	size     uint32
	checksum uint32
}

// DamageError reports a file that is cut, altered, or not the table that its name says.
type DamageError struct {
	Label Label
	Path  string
	Cause string
	file  fs.FileInfo // as it was when it was opened
}

func (e *DamageError) Error() string { return fmt.Sprintf("%s is damaged: %s", e.Path, e.Cause) }

// Discard deletes the damaged file, but not one that has since taken its place.
// It reports whether the file is gone, and whether it was still there.
func (e *DamageError) Discard() (gone, wasThere bool) {
	now, err := os.Stat(e.Path)
	if err != nil || e.file == nil || !os.SameFile(now, e.file) {
		return true, false
	}
	return os.Remove(e.Path) == nil, true
}

// NewerError reports a sound file in a format that a later release wrote.
type NewerError struct {
	Path    string
	Version uint32
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("%s has table format %d, and this Verdict reads up to %d: upgrade Verdict, or use another folder with --tables",
		e.Path, e.Version, Version)
}
