package pairs

import (
	"context"

	"github.com/verdict-solver/verdict/internal/machine"
)

// mostSampled is the most passages of a sample.
const mostSampled = 1 << 10

// sample is some passages that are spread over a text. It grows as the training goes on.
type sample struct {
	passages []*passage
	parsed   [][]symbol
	loaded   map[int]*passage // by their numbers in the text
}

// train chooses the symbols, in rounds. Each parses the sample with those that there are, and then adds pairs until it has four times as many.
//
// At first a pattern that leaves a choice is taken for the entry before it, which keeps runs whole. Were it free from the start, the short
// symbols would fill it with noise, which the long ones would then learn. Only the last round is free, as is the parsing of the text itself.
func (c *Compressor) train(ctx context.Context, t *Text) (*dictionary, error) {
	const firstGoal, usesPerSymbol, fullRounds = 64, 32, 2
	c.loaded = map[int]*passage{}
	d, available := newDictionary(t.Entries), min((t.passages()+1)/2, mostSampled)
	perPassage, goal := float64(passageSize)/8, firstGoal
	for full := 0; full < fullRounds; goal = min(4*goal, maxSymbols) {
		count := max(int(float64(usesPerSymbol*goal)/perPassage)+1, 2)
		if count >= available || goal == maxSymbols {
			count = min(count, available)
			goal = maxSymbols
			full++
		}
		c.trie.build(d, t.width())
		if err := c.parseSample(ctx, t, count, full == fullRounds); err != nil {
			return nil, err
		}
		// A pair takes three bytes, and saves about half a byte at each use.
		least := max(3, 6*count/t.passages())
		perPassage = float64(d.extend(c.parsed[:count], goal, least)) / float64(count)
	}
	return d, nil
}

// extend adds pairs to some parsed passages, a few at a time, until it has about so many symbols. It then drops those
// with fewer than least uses, or for which there is no room. It returns how many symbols the passages came down to.
func (d *dictionary) extend(parsed [][]symbol, goal, least int) (total int) {
	total = d.count(parsed)
	for room := max(goal-len(d.words), goal/4); room > 0; {
		added := d.grow(parsed, min(room, len(d.words)/2+4), least)
		total = d.count(parsed)
		if added <= len(d.words)/64 {
			break
		}
		room -= added
	}
	d.prune(least)
	return total
}

// parseSample parses the first passages of the sample. Unless it is free, it takes their patterns as extendRuns has.
func (c *Compressor) parseSample(ctx context.Context, t *Text, count int, isFree bool) error {
	for len(c.passages) < count {
		c.passages = append(c.passages, new(passage))
		c.parsed = append(c.parsed, nil)
	}
	known, step := len(c.loaded), spreading(t.passages())
	numberOf := func(i int) int { return int((int64(t.passages()/2) + int64(i)*int64(step)) % int64(t.passages())) }
	for i := known; i < count; i++ {
		c.loaded[numberOf(i)] = c.passages[i]
	}
	return machine.Each(ctx, c.Threads, count, func(_, i int) error {
		if i >= known {
			t.load(c.passages[i], int64(numberOf(i))*passageSize, passageSize)
			c.passages[i].extendRuns(t.Entries)
		}
		p := *c.passages[i]
		if !isFree {
			p.cares = allCared()
		}
		c.parsed[i] = c.trie.parse(c.parsed[i][:0], &p)
		return nil
	})
}

// spreading returns a step that comes to each of some numbers once, and whose first steps are evenly spread.
func spreading(count int) int {
	const golden = 0.6180339887
	for step := int(float64(count) * golden); ; step++ {
		a, b := count, step
		for b > 0 {
			a, b = b, a%b
		}
		if a == 1 {
			return step
		}
	}
}
