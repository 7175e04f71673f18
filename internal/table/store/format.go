// Package store keeps solved tables as files of compressed, checksummed blocks,
// and holds those that are in use. It knows no game, and starts no build.
// docs/table-format.md describes a file.
package store

import (
	"encoding/binary"
	"hash/crc32"
	"strings"

	"github.com/verdict-solver/verdict/internal/table"
)

// Version is the newest file format that this program reads, and the one it writes.
const Version = 2

const (
	magic       = "VERDICT\x1a"
	prefixSize  = len(magic) + 4 + 4 // magic, version, checksum; the same in every version
	extentSize  = 8 + 4 + 4          // offset, size, checksum
	trailerSize = 8 + 4 + 4 + 4      // ID's offset, ID's size, block count, checksum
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

func fileName(id table.ID) string {
	return strings.Join([]string{id.Game, id.Board, id.Name, id.Metric}, "_") + extension
}

// idOf reads a file's name. The rules are not in it.
func idOf(name string) (table.ID, bool) {
	stem, ok := strings.CutSuffix(name, extension)
	parts := strings.Split(stem, "_")
	if !ok || len(parts) != 4 {
		return table.ID{}, false
	}
	return table.ID{Game: parts[0], Board: parts[1], Name: parts[2], Metric: parts[3]}, true
}

// extent is where a block lies in the file. An empty block has the zero extent.
type extent struct {
	offset   uint64
	size     uint32
	checksum uint32
}

func (e extent) appendTo(data []byte) []byte {
	return order.AppendUint32(order.AppendUint32(order.AppendUint64(data, e.offset), e.size), e.checksum)
}

func extentOf(data []byte) extent {
	return extent{order.Uint64(data), order.Uint32(data[8:]), order.Uint32(data[12:])}
}

// leftOut is the extent of a block that the file does not hold, since its values follow from others.
var leftOut = extent{offset: 1}
