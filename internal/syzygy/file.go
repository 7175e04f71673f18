package syzygy

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/syzygy/pairs"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// A file is read a page at a time, into the cache that Verdict's own tables use. Unlike a mapping, that keeps to
// the limit on memory, and survives a file that is cut while it is open.
const (
	pageBits = 12
	pageSize = 1 << pageBits
	// The places of the pages are made in groups, and cached too, since those of seven men alone would fill the memory.
	groupBits = 9
	groupSize = 1 << groupBits
)

type (
	page      [pageSize]byte
	pageGroup [groupSize]store.Slot[page]
)

// file is an open file. It is safe for concurrent use.
type file struct {
	format.Header
	leader   format.Man // the first man of every layout, if there are pawns
	data     io.ReaderAt
	size     int64
	cache    *store.Cache
	groups   []store.Slot[pageGroup]
	decoders []store.Slot[pairs.Decoder] // by section
}

// newFile reads a file's header.
func newFile(data io.ReaderAt, size int64, kind format.Kind, named format.Material, cache *store.Cache) (*file, error) {
	header, err := format.ReadHeader(data, size, kind, named)
	if err != nil {
		return nil, err
	}
	return &file{
		Header: *header, leader: header.Sections[0].Men[0], data: data, size: size, cache: cache,
		groups: make([]store.Slot[pageGroup], size>>(pageBits+groupBits)+1), decoders: make([]store.Slot[pairs.Decoder], len(header.Sections)),
	}, nil
}

func (f *file) check(ctx context.Context) error { return format.Check(ctx, f.data, f.size) }

// errEntry is for signposts, lengths and blocks that do not agree.
var errEntry = errors.New("an entry cannot be read")

// page returns the page that has an offset within the file.
func (f *file) page(offset int64) (*page, error) {
	if group := f.groups[offset>>(pageBits+groupBits)].Get(); group != nil {
		if p := group[offset>>pageBits&(groupSize-1)].Get(); p != nil {
			return p, nil
		}
	}
	return f.load(offset)
}

func (f *file) load(offset int64) (*page, error) {
	const slotBytes = 16
	place := &f.groups[offset>>(pageBits+groupBits)]
	group := place.Get()
	if group == nil {
		group = new(pageGroup)
		place.Put(f.cache, group, groupSize*slotBytes)
	}
	p, first := new(page), offset-offset%pageSize
	if err := f.read(p[:min(pageSize, f.size-first)], first); err != nil {
		return nil, err
	}
	group[offset>>pageBits&(groupSize-1)].Put(f.cache, p, pageSize)
	return p, nil
}

func (f *file) read(into []byte, offset int64) error {
	_, err := f.data.ReadAt(into, offset)
	if errors.Is(err, io.EOF) {
		return errors.New("it has been cut short")
	}
	return err
}

// bytes returns some bytes within the file, which it copies only if they lie on several pages.
func (f *file) bytes(offset int64, count int) ([]byte, error) {
	p, err := f.page(offset)
	if err != nil {
		return nil, err
	}
	data := p[offset&(pageSize-1):]
	if len(data) >= count {
		return data[:count], nil
	}
	rest, err := f.bytes(offset+int64(len(data)), count-len(data))
	return slices.Concat(data, rest), err
}

func (f *file) decoder(section int) (*pairs.Decoder, error) {
	if d := f.decoders[section].Get(); d != nil {
		return d, nil
	}
	extent := f.Sections[section].Code
	code := make([]byte, extent.Size)
	if err := f.read(code, extent.Offset); err != nil {
		return nil, err
	}
	d, err := pairs.NewDecoder(code)
	if err == nil {
		f.decoders[section].Put(f.cache, d, d.Bytes())
	}
	return d, err
}

// entry returns what a section has at an index.
func (f *file) entry(section int, index int64) (int, error) {
	s := &f.Sections[section]
	d, err := f.decoder(section)
	if err != nil {
		return 0, err
	}
	number, place, err := f.locate(s, index)
	if err != nil {
		return 0, err
	}
	// The checksum, if nothing else, is the last block's slack.
	block, err := f.bytes(s.Blocks.Offset+number<<s.BlockBits, 1<<s.BlockBits+pairs.Slack)
	if err != nil {
		return 0, err
	}
	entry, ok := d.Entry(block, place)
	if !ok {
		return 0, errEntry
	}
	return entry, nil
}

// locate finds the block that holds an index, and its place there, by counting from the nearest signpost.
func (f *file) locate(s *format.Section, index int64) (block int64, place int, err error) {
	stretch := int64(1) << s.StretchBits
	post, err := f.bytes(s.Signposts.Offset+index>>s.StretchBits*format.SignpostBytes, format.SignpostBytes)
	if err != nil {
		return 0, 0, err
	}
	block = int64(binary.LittleEndian.Uint32(post))
	ahead := int64(binary.LittleEndian.Uint16(post[4:])) + index&(stretch-1) - stretch/2
	// A length lies at an even offset, so never on two pages. The walk keeps to one page at a time.
	for at := s.Lengths.Offset + 2*block; ; {
		if ahead < 0 {
			at -= 2
		}
		if at < s.Lengths.Offset || at >= s.Lengths.Offset+s.Lengths.Size {
			return 0, 0, errEntry
		}
		p, err := f.page(at)
		if err != nil {
			return 0, 0, err
		}
		start := at &^ (pageSize - 1)
		var within int
		within, ahead = p.walk(int(at-start), ahead)
		at = start + int64(within)
		if ahead < 0 || within == pageSize {
			continue
		}
		block = (at - s.Lengths.Offset) / 2
		if block < 0 || block<<s.BlockBits >= s.Blocks.Size {
			return 0, 0, errEntry
		}
		return block, int(ahead), nil
	}
}

// walk goes from the length at some byte towards the block of an entry, as far as the page allows. The entry is so many ahead
// of the start of that length's block or, if that is negative, of the next one's. It returns the byte that it reaches, and how far ahead of that block the entry is.
func (p *page) walk(at int, ahead int64) (int, int64) {
	entries := func(at int) int64 { return int64(binary.LittleEndian.Uint16(p[at&(pageSize-2):])) + 1 }
	if ahead < 0 {
		for ahead += entries(at); ahead < 0 && at > 0; ahead += entries(at) {
			at -= 2
		}
		return at, ahead
	}
	for ; at < pageSize && ahead >= entries(at); at += 2 {
		ahead -= entries(at)
	}
	return at, ahead
}
