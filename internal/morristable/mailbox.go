package morristable

import (
	"sync"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// arrival is a row of a chunk, in the top byte, and the stones that the mover has after its move.
type arrival uint32

func (a arrival) row() uint8            { return uint8(a >> morris.PointCount) }
func (a arrival) stones() morris.Stones { return morris.Stones(a) & morris.AllPoints }

// A page is a run of arrivals for one chunk. Its first word is the mailbox as it was before that page.
const (
	pageWords    = 1 << 7
	segmentWords = 1 << 21
)

// mailbox is a list of arrivals in the post, given as the index just past its last one. The zero mailbox is empty.
type mailbox uint32

// post keeps the arrivals of all mailboxes. Each goes to one of thousands of lists, so these share
// a few large arrays, which the processor addresses far faster than the heap. Threads may use different mailboxes at once.
type post struct {
	segments [1 << 32 / segmentWords]*[segmentWords]arrival

	mutex sync.Mutex
	arena machine.Arena
	used  mailbox   // the words that have ever been part of a page
	free  []mailbox // the starts of the pages that can be used again
}

func (p *post) word(at mailbox) *arrival { return &p.segments[at/segmentWords][at%segmentWords] }

// add appends an arrival to a mailbox.
func (p *post) add(box *mailbox, a arrival) {
	at := *box
	if at%pageWords == 0 {
		at = p.newPage(at)
	}
	*box = at + 1
	*p.word(at) = a
}

// newPage returns the place of the first arrival on a page that follows a full mailbox.
func (p *post) newPage(full mailbox) mailbox {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.free) == 0 {
		if p.used%segmentWords == 0 {
			p.segments[p.used/segmentWords] = (*[segmentWords]arrival)(machine.Make[arrival](&p.arena, segmentWords))
		}
		p.free = append(p.free, p.used)
		p.used += pageWords
	}
	page := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	*p.word(page) = arrival(full)
	return page + 1
}

// collect empties a mailbox, and appends its arrivals to a list.
func (p *post) collect(list []arrival, box *mailbox) []arrival {
	for *box != 0 {
		page := (*box - 1) / pageWords * pageWords
		words := p.segments[page/segmentWords][page%segmentWords:][:*box-page]
		list = append(list, words[1:]...)
		*box = mailbox(words[0])
		p.mutex.Lock()
		p.free = append(p.free, page)
		p.mutex.Unlock()
	}
	return list
}
