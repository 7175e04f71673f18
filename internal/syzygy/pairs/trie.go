package pairs

import (
	"encoding/binary"
	"slices"
)

// trie finds the symbols that fit at a place in a passage. Its nodes are where symbols end or part ways.
type trie struct {
	nodes []node
	// children has a row for each node that has any, with the child for each next entry, or 0.
	children []nodeNumber
	width    int
	spelling []byte
}

type nodeNumber = uint16

// mostNodes is room for two nodes for each symbol.
const mostNodes = 2 * (maxSymbols + 1)

type node struct {
	// head has up to eight entries that lead here from the parent, and headMask covers them. If there are more, it is long.
	head, headMask uint64
	spelled        uint32 // where a symbol that passes the node starts in the spelling
	row            uint32 // in children, or 0
	depth          uint16
	symbol         symbol // single if none ends here
	// merit is how much its symbol is wanted, and bestMerit the most of any from here on.
	merit, bestMerit int16
	// The children are also in a list, the most promising first.
	firstChild, sibling nodeNumber
	isLong              bool
}

// build makes the trie of those of a dictionary's symbols that are wanted. No entry may be as high as width - 1.
func (t *trie) build(d *dictionary, width int) {
	merits := d.merits()
	t.nodes = append(slices.Grow(t.nodes[:0], mostNodes), node{symbol: single})
	t.children = append(t.children[:0], make([]nodeNumber, width)...)
	t.width = width
	t.spelling = d.spelling
	for s, word := range d.words {
		if merits[s] > 0 {
			t.insert(symbol(s), word, merits[s])
		}
	}
	t.link(0)
}

func (t *trie) child(parent nodeNumber, entry uint8) *nodeNumber {
	n := &t.nodes[parent]
	if n.row == 0 {
		n.row = uint32(len(t.children))
		t.children = append(t.children, make([]nodeNumber, t.width)...)
	}
	return &t.children[int(n.row)+int(entry)]
}

func (t *trie) add(n node) nodeNumber {
	t.nodes = append(t.nodes, n)
	return nodeNumber(len(t.nodes) - 1)
}

func (t *trie) insert(s symbol, w word, merit int16) {
	entries := t.spelling[w.spelled:][:w.span]
	at := nodeNumber(0)
	for depth := 0; depth < len(entries); depth = int(t.nodes[at].depth) {
		parent, label := at, entries[depth]
		at = *t.child(parent, label)
		if at == 0 {
			at = t.add(node{spelled: w.spelled, depth: w.span, symbol: single})
			*t.child(parent, label) = at
		}
		known := t.spelling[t.nodes[at].spelled:][:t.nodes[at].depth]
		shared := depth + 1
		for shared < min(len(known), len(entries)) && known[shared] == entries[shared] {
			shared++
		}
		if shared < len(known) {
			fork := t.add(node{spelled: w.spelled, depth: uint16(shared), symbol: single})
			*t.child(fork, known[shared]) = at
			*t.child(parent, label) = fork
			at = fork
		}
	}
	if n := &t.nodes[at]; merit > n.merit {
		n.symbol = s
		n.merit = merit
	}
}

// link fills in what match needs of a node's descendants.
func (t *trie) link(at nodeNumber) {
	n := &t.nodes[at]
	n.bestMerit = n.merit
	if n.row == 0 {
		return
	}
	for _, number := range t.children[n.row:][:t.width] {
		if number == 0 {
			continue
		}
		t.link(number)
		child := &t.nodes[number]
		var head [8]byte
		length := copy(head[:], t.spelling[child.spelled:][n.depth:child.depth])
		child.head = binary.LittleEndian.Uint64(head[:])
		child.headMask = 1<<(8*length) - 1
		child.isLong = int(child.depth-n.depth) > length
		n.bestMerit = max(n.bestMerit, child.bestMerit)
		place := &n.firstChild
		for *place != 0 && t.nodes[*place].bestMerit >= child.bestMerit {
			place = &t.nodes[*place].sibling
		}
		child.sibling = *place
		*place = number
	}
}

func eight(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at : at+8]) }

// window is the patterns from some place of a passage on.
type window struct{ values, cares *[passageRoom]byte }

// fits reports whether the entries of a spelling, from some depth up to another, fit the window.
func (w window) fits(spelling []byte, from, end int) bool {
	for ; from+8 < end; from += 8 {
		if (eight(spelling, from)^eight(w.values[:], from))&eight(w.cares[:], from) != 0 {
			return false
		}
	}
	return (eight(spelling, from)^eight(w.values[:], from))&eight(w.cares[:], from)<<(8*(from+8-end)&63) == 0
}

// fork is a choice that match may come back to: a child that is yet to be tried, and its parent's depth.
type fork struct {
	next  nodeNumber
	depth uint8
}

// mostDetours trades time for size: with none, files are a tenth larger, and with ten times as many, a twentieth smaller.
const mostDetours = 10

// match returns the node of the most wanted symbol that it finds to fit a window. Where a pattern leaves a choice it tries the most
// promising child first, and comes back for the others only some times.
func (t *trie) match(w window, forks *[maxSpan]fork) *node {
	nodes, best := (*[mostNodes]node)(t.nodes[:mostNodes]), &t.nodes[0]
	// A node that has children is less deep than the longest symbol, so a byte will do.
	var depth, open uint8
	for n, detours := best, mostDetours; ; {
		next := n.firstChild
		switch {
		case next == 0:
		case w.cares[depth] == 0xff:
			next = t.children[int(n.row)+int(w.values[depth])]
		default:
			forks[open] = fork{nodes[next%mostNodes].sibling, depth}
			if forks[open].next != 0 {
				open++
			}
		}
		for n = &nodes[next%mostNodes]; next == 0 || n.bestMerit <= best.merit || !w.fitsHead(n, depth) || n.isLong && !t.fitsTail(n, w, depth); n = &nodes[next%mostNodes] {
			if open == 0 || detours <= 0 && best.merit > 0 {
				return best
			}
			detours--
			f := &forks[open-1]
			next, depth = f.next, f.depth
			f.next = nodes[next%mostNodes].sibling
			if f.next == 0 || nodes[f.next%mostNodes].bestMerit <= best.merit {
				open--
			}
		}
		if n.merit > best.merit {
			best = n
		}
		depth = uint8(n.depth)
	}
}

func (w window) fitsHead(n *node, parentDepth uint8) bool {
	return (binary.LittleEndian.Uint64(w.values[parentDepth:])^n.head)&binary.LittleEndian.Uint64(w.cares[parentDepth:])&n.headMask == 0
}

func (t *trie) fitsTail(n *node, w window, parentDepth uint8) bool {
	return w.fits(t.spelling[n.spelled:], int(parentDepth)+8, int(n.depth))
}

// parse appends symbols that spell a passage out.
func (t *trie) parse(symbols []symbol, p *passage) []symbol {
	var forks [maxSpan]fork
	symbols = slices.Grow(symbols, p.size/maxSpan)
	last := &t.nodes[0]
	for at := 0; at < p.size; at += int(last.depth) {
		w := window{(*[passageRoom]byte)(p.values[at:]), (*[passageRoom]byte)(p.cares[at:])}
		// In a long run the longest symbol comes again and again.
		if last.depth < maxSpan || !w.fits(t.spelling[last.spelled:], 0, maxSpan) {
			last = t.match(w, &forks)
		}
		symbols = append(symbols, last.symbol)
	}
	return symbols
}
