package morristable

import (
	"bytes"
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// change is what each state becomes when one of its position's moves is decided.
type change struct {
	after   [256]entry
	decides [256]linkSet // all ones if that decides the position, or else none
}

// changeFor returns the change for the moves that give an entry: a win takes
// the position at once, and a loss only when it is the last move left.
func (f *movingSector) changeFor(e entry) (c change) {
	for i := range c.after {
		state := entry(i)
		switch {
		case e%2 == 0 && state > e, state == f.counting+1:
			c.after[i] = e
			c.decides[i] = ^linkSet(0)
		case state > f.counting:
			c.after[i] = state - 1
		default:
			c.after[i] = state
		}
	}
	return c
}

// place is a position within a chunk: its row in the top byte, then the mover's packed set.
type place uint32

func placeOf(row uint8, set packed) place { return place(row)<<morris.PointCount | place(set) }
func (p place) row() uint8                { return uint8(p >> morris.PointCount) }
func (p place) set() packed               { return packed(p) & (1<<morris.PointCount - 1) }

// advance decides a chunk's positions that have an entry, and sends them across to the mirror.
//
// Each stage is a short loop over a batch, so that the processor can wait for many cache misses at once.
func (m *mover) advance(f *movingSector, chunk int, e entry, c *change) {
	m.firstRow = chunk * f.rowsPerChunk
	m.entered = [256]bool{}
	m.decided = m.decided[:0]
	rows := min(f.rowsPerChunk, f.rows()-m.firstRow)
	for row := range rows {
		if f.due[m.firstRow+row].has(e) {
			m.findSeeded(f, uint8(row), e)
		}
	}
	m.arrivals = m.arrivals[:0]
	for _, inboxes := range f.arrivals[e%2] {
		m.arrivals = m.post.collect(m.arrivals, &inboxes[chunk])
	}
	// An arrival visits several states.
	if states := f.states[m.firstRow*f.columns:][:rows*f.columns]; 4*len(m.arrivals)*entriesPerTouch >= len(states) {
		m.warm = touch(states)
	}
	m.apply(f, f.delayed[chunk][e], c)
	const batch = 256
	for arrivals := range slices.Chunk(m.arrivals, batch) {
		if f.flies() {
			m.takeFlightsBack(f, arrivals, c)
		} else {
			m.takeStepsBack(f, arrivals, c)
		}
	}
	for decided := range slices.Chunk(m.decided, batch) {
		m.send(f, decided, e)
	}
	m.count += len(m.decided)
}

// stepper returns the stepper of a row of the current chunk.
func (m *mover) stepper(f *movingSector, row uint8) *stepper {
	if !m.entered[row] {
		m.enter(f, row)
	}
	return &m.steppers[row]
}

func (m *mover) enter(f *movingSector, row uint8) {
	m.entered[row] = true
	m.steppers[row].enter(f, m.firstRow+int(row))
}

// findSeeded lists the positions of a row to which seeding gave an entry.
func (m *mover) findSeeded(f *movingSector, row uint8, e entry) {
	states, sets := m.stepper(f, row).states, f.sets()
	for column := 0; ; column++ {
		skip := bytes.IndexByte(states[column:], e)
		if skip < 0 {
			return
		}
		column += skip
		m.decided = append(m.decided, placeOf(row, sets[column]))
	}
}

// apply changes the states of some positions, and lists those that it decides.
func (m *mover) apply(f *movingSector, places []place, c *change) {
	for _, p := range places {
		state := &m.stepper(f, p.row()).states[f.movers.rank(packed(p))]
		if c.decides[*state] != 0 {
			m.decided = append(m.decided, p)
		}
		*state = c.after[*state]
	}
}

// takeFlightsBack applies a change to the positions from which a move without a capture leads to some arrivals.
func (m *mover) takeFlightsBack(f *movingSector, arrivals []arrival, c *change) {
	free := place(1)<<f.freePoints() - 1
	for _, a := range arrivals {
		s, stones := m.stepper(f, a.row()), a.stones()
		if stones.InMills() != 0 {
			continue // every move to these three stones closes their mill
		}
		to := placeOf(a.row(), s.pack(f.rings, stones))
		for rest := to & free; rest != 0; rest &= rest - 1 {
			staying := to ^ rest&-rest
			for points := c.flyBack(s.states, packed(staying), packed(free&^to), f.movers); points != 0; points &= points - 1 {
				m.decided = append(m.decided, staying|place(points&-points))
			}
		}
	}
}

// flyBack changes the states that have one of some points beside the stones that stay, and returns the points that decide theirs.
//
//go:noinline
func (c *change) flyBack(states []entry, staying, points packed, ranker *ranker) (deciding packed) {
	for ; points != 0; points &= points - 1 {
		state := &states[ranker.rank(staying|points&-points)]
		before := *state
		*state = c.after[before]
		deciding |= points & -points & packed(c.decides[before])
	}
	return deciding
}

// departure is an arrival with the steps that lead to it.
type departure struct {
	place
	steps linkSet
}

// takeStepsBack is takeFlightsBack for a mover that steps. Most of a build's time goes here.
func (m *mover) takeStepsBack(f *movingSector, arrivals []arrival, c *change) {
	departures := slices.Grow(m.departures[:0], len(arrivals))[:len(arrivals)]
	m.departures = departures
	rings := f.rings
	for i, a := range arrivals {
		s, stones := m.stepper(f, a.row()), a.stones()
		departures[i] = departure{placeOf(a.row(), s.pack(rings, stones)), linksFrom(stones) & s.open &^ linksFrom(stones.InMills())}
	}
	c.keepDeciding(departures, &m.steppers, f.movers)
	decided := m.decided
	for _, d := range departures {
		for steps := d.steps; steps != 0; steps &= steps - 1 {
			decided = append(decided, d.place^m.steppers[d.row()].changes[(steps&-steps).slot()])
		}
	}
	m.decided = decided
}

// keepDeciding changes the states from which some departures' steps come, and keeps only the steps that decide one.
// No address here waits for a state, so the processor works on many at once.
func (c *change) keepDeciding(departures []departure, steppers *[256]stepper, ranker *ranker) {
	for i, d := range departures {
		s := &steppers[d.row()]
		departures[i].steps = c.stepBack(s.states, d, &s.changes, ranker)
	}
}

//go:noinline
func (c *change) stepBack(states []entry, d departure, changes *[linkCount]place, ranker *ranker) (deciding linkSet) {
	_, _, _ = c.after[0], changes[0], ranker.low[0] // so that the loop need not check for nil
	for steps := d.steps; steps != 0; {
		step := steps & -steps
		steps ^= step
		state := &states[ranker.rank(packed(d.place^changes[step.slot()]))]
		before := *state
		*state = c.after[before]
		deciding |= step & c.decides[before]
	}
	return deciding
}
