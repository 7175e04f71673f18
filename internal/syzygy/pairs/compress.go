package pairs

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// Compressor compresses one text at a time, and reuses its space for the next.
type Compressor struct {
	Threads int
	// Spool keeps the parsed texts until their blocks are written.
	Spool *spool.Spool

	sample
	trie trie
}

// Compressed is a compressed text.
type Compressed struct {
	// Code is the description that NewDecoder reads.
	Code      []byte
	BlockBits uint8
	// Lengths has one less than the entries of each block.
	Lengths []uint16

	spool  *spool.Spool
	chunks []spool.Ref // the symbols of each
	codes  []code
}

const (
	// passageSize is that of the parts of a text that are parsed apart, and chunkPassages is how many of those are packed together.
	passageSize   = 1 << 14
	chunkPassages = 1 << 8
)

// Memory returns about the most bytes that a compressor takes for a text.
func Memory(size int64, threads int) int64 {
	return 3*min(size, mostSampled*passageSize) + int64(threads)*min(size, chunkPassages*passageSize) + size/128
}

// Compress chooses blocks of at most 1<<mostBlockBits bytes. It tells progress, from any thread, of each share of the work that is done.
func (c *Compressor) Compress(ctx context.Context, t *Text, mostBlockBits uint8, progress func(share float64)) (*Compressed, error) {
	d, err := c.train(ctx, t)
	if err != nil {
		return nil, err
	}
	result := &Compressed{spool: c.Spool, chunks: make([]spool.Ref, (t.passages()-1)/chunkPassages+1)}
	if err := c.parseAll(ctx, t, d, result.chunks, progress); err != nil {
		return nil, err
	}
	result.codes, result.Code = d.codes()
	// A larger block wastes less at its end, unless it fills up with entries before it does with bytes. A smaller one is quicker to read.
	const leastBlockBits, lengthBytes = 5, 2
	leastSize := 0
	for bits := mostBlockBits; bits >= leastBlockBits; bits-- {
		lengths, err := result.lengths(ctx, c.Threads, bits)
		if err != nil {
			return nil, err
		}
		size := len(lengths) * (1<<bits + lengthBytes)
		if bits < mostBlockBits && size > leastSize+leastSize/100 {
			break
		}
		leastSize = min(cmp.Or(leastSize, size), size)
		result.BlockBits = bits
		result.Lengths = lengths
	}
	return result, nil
}

// parseAll puts the symbols of each chunk on the spool, and counts their uses.
func (c *Compressor) parseAll(ctx context.Context, t *Text, d *dictionary, chunks []spool.Ref, progress func(share float64)) error {
	c.trie.build(d, t.width())
	type space struct {
		passage
		symbols []symbol
		uses    [maxSymbols]int
	}
	spaces := make([]space, c.Threads)
	err := machine.Each(ctx, c.Threads, len(chunks), func(thread, chunk int) error {
		own := &spaces[thread]
		var data []byte
		for number := chunk * chunkPassages; number < min(t.passages(), (chunk+1)*chunkPassages); number++ {
			p := c.loaded[number]
			if p == nil {
				p = &own.passage
				t.load(p, int64(number)*passageSize, passageSize)
			}
			own.symbols = c.trie.parse(own.symbols[:0], p)
			for _, s := range own.symbols {
				own.uses[s]++
				data = binary.LittleEndian.AppendUint16(data, uint16(s))
			}
		}
		chunks[chunk] = c.Spool.Append(data)
		progress(1 / float64(len(chunks)))
		return c.Spool.Err()
	})
	for s := range d.words {
		d.words[s].uses = 0
		for thread := range spaces {
			d.words[s].uses += spaces[thread].uses[s]
		}
	}
	return err
}

// symbols reads a chunk back.
func (c *Compressed) symbols(chunk int) ([]symbol, error) {
	data, err := c.spool.Read(c.chunks[chunk], new([]byte))
	symbols := make([]symbol, len(data)/2)
	for i := range symbols {
		symbols[i] = symbol(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return symbols, err
}

// lengths returns the Lengths for a size of block.
func (c *Compressed) lengths(ctx context.Context, threads int, blockBits uint8) ([]uint16, error) {
	lengths := make([][]uint16, len(c.chunks))
	err := machine.Each(ctx, threads, len(c.chunks), func(_, chunk int) error {
		symbols, err := c.symbols(chunk)
		for len(symbols) > 0 {
			count, entries := nextBlock(c.codes, symbols, blockBits)
			lengths[chunk] = append(lengths[chunk], uint16(entries-1))
			symbols = symbols[count:]
		}
		return err
	})
	return slices.Concat(lengths...), err
}

// WriteBlocks writes the blocks, while the compressor's spool is open.
func (c *Compressed) WriteBlocks(w io.Writer) error {
	for chunk := range c.chunks {
		symbols, err := c.symbols(chunk)
		if err == nil {
			_, err = w.Write(pack(c.codes, symbols, c.BlockBits))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
