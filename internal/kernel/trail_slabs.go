package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// slabTrail is the Trail of a slabFlood: a log of all that it has decided.
type slabTrail struct {
	field   *Field
	newPage func() Set
	pages   []Set
	used    int // the words of the last page
	layers  []slabLayer
}

type slabLayer struct {
	isGiven bool
	events  []event
}

// event is some positions of one row that were decided together.
type event struct {
	// The bands that have any stand one after another on a page, from a word on.
	bands      bitvec.Squares
	page, word uint32
	mover      chess.Color
	// next is the row to which the attacker moves from them.
	at, next slabRow
}

func (t *slabTrail) begin(isGiven bool) {
	if t != nil {
		t.layers = append(t.layers, slabLayer{isGiven: isGiven})
	}
}

// room returns the place for the bands of the next event.
func (t *slabTrail) room() *bitvec.Bands {
	if len(t.pages) == 0 || len(t.pages[len(t.pages)-1])-t.used < len(bitvec.Bands{}) {
		t.pages = append(t.pages, t.newPage())
		t.used = 0
	}
	return (*bitvec.Bands)(t.pages[len(t.pages)-1][t.used:])
}

// add logs an event whose bands have been written to room.
func (t *slabTrail) add(e event) {
	e.page = uint32(len(t.pages) - 1)
	e.word = uint32(t.used)
	t.used += e.bands.Count() * bitvec.BandWords
	last := &t.layers[len(t.layers)-1]
	last.events = append(last.events, e)
}

func (t *slabTrail) addLosses(at slabRow, lost *bitvec.Bands, bands bitvec.Squares) {
	room := t.room()
	for i, rest := 0, bands; rest != 0; i, rest = i+1, rest.Rest() {
		copyBand(room.At(i), lost.At(rest.First()))
	}
	t.add(event{bands: bands, mover: chess.Black, at: at})
}

// band returns an event's positions with the defender's piece on one of its squares.
func (t *slabTrail) band(e *event, square int) *bitvec.Band {
	before := e.bands & (1<<square - 1)
	return (*bitvec.Band)(t.pages[e.page][int(e.word)+before.Count()*bitvec.BandWords:])
}

func (t *slabTrail) LayerOf(mover chess.Color, p Point) int {
	cell, anchor := p.Word/squareCount, p.Word%squareCount
	at := slabRow{uint8(anchor / bitvec.BandWords), uint8(cell / (squareCount + 1))}
	defender := cell % (squareCount + 1)
	for number, l := range t.layers {
		for i := range l.events {
			e := &l.events[i]
			if e.at == at && e.mover == mover && e.bands>>defender&1 != 0 && t.band(e, defender)[anchor%bitvec.BandWords]&p.Bits != 0 {
				return number
			}
		}
	}
	return -1
}

// follower is a call of Follow under way.
type follower struct {
	*slabTrail
	*slabMoves
	met, within [2]Set
	// inMet flags the bands in which met may have anything.
	inMet [2]bandFlags
}

// Follow goes back through the log. The attacker makes the move that won each position.
func (t *slabTrail) Follow(s *Sweeper, met, within [2]Set, spare Set, given func(layer int, positions Set)) {
	fo := &follower{slabTrail: t, slabMoves: s.slabMovesOf(t.field), met: met, within: within}
	for mover, set := range met {
		bandsOf(set, &fo.inMet[mover])
	}
	type reachedBand struct{ to, from *bitvec.Band }
	var losses []reachedBand
	for number, l := range slices.Backward(t.layers) {
		hasGiven := false
		for i := len(l.events) - 1; i >= 0; i-- {
			e := &l.events[i]
			reached := fo.cutToMet(e)
			switch {
			case reached == 0:
			case l.isGiven:
				hasGiven = true
				fo.eachBand(e, reached, func(square int, band *bitvec.Band) { copyBand(spare.band(e.at, square), band) })
			case e.mover == chess.White:
				fo.attack(e, reached)
			default:
				fo.eachBand(e, reached, func(square int, band *bitvec.Band) {
					losses = append(losses, reachedBand{met[chess.Black].band(e.at, square), band})
				})
				fo.defend(e, reached)
			}
		}
		if hasGiven {
			given(number, spare)
			clear(spare)
		}
	}
	clear(met[chess.Black])
	for _, b := range losses {
		addTo(b.to, b.from)
	}
}

func (t *slabTrail) eachBand(e *event, bands bitvec.Squares, visit func(square int, band *bitvec.Band)) {
	for ; bands != 0; bands = bands.Rest() {
		visit(bands.First(), t.band(e, bands.First()))
	}
}

func addTo(dst, src *bitvec.Band) {
	*dst = bitvec.Band{dst[0] | src[0], dst[1] | src[1], dst[2] | src[2], dst[3] | src[3], dst[4] | src[4], dst[5] | src[5], dst[6] | src[6], dst[7] | src[7]}
}

// cutToMet returns the bands in which play has reached some of an event's positions, and cuts those bands down to them.
func (fo *follower) cutToMet(e *event) (reached bitvec.Squares) {
	for rest := e.bands & *fo.inMet[e.mover].of(e.at); rest != 0; rest = rest.Rest() {
		square := rest.First()
		band := fo.band(e, square)
		*band = shared(band, fo.met[e.mover].band(e.at, square))
		if isEmpty(band) {
			continue
		}
		*band = shared(band, fo.within[e.mover].band(e.at, square))
		if !isEmpty(band) {
			reached |= 1 << square
		}
	}
	return reached
}

// meet adds some bands of a row to what play has reached.
func (fo *follower) meet(mover chess.Color, at slabRow, row *bitvec.Bands, bands bitvec.Squares) {
	for ; bands != 0; bands = bands.Rest() {
		if band := row.At(bands.First()); !isEmpty(band) {
			addTo(fo.met[mover].band(at, bands.First()), band)
			*fo.inMet[mover].of(at) |= bands & -bands
		}
	}
}

// attack plays the attacker's move of an event. The log has only the rank that its king steps to, so that makes each step there.
func (fo *follower) attack(e *event, reached bitvec.Squares) {
	after := fo.found
	fo.eachBand(e, reached, func(square int, band *bitvec.Band) { copyBand(after.At(square), band) })
	if e.next.square == e.at.square {
		fo.beside.SetBeside(after, reached)
	}
	if e.next == e.at {
		after = fo.beside
	}
	fo.meet(chess.Black, e.next, after, reached)
}

// defend plays every move of the defender's from the positions of an event.
func (fo *follower) defend(e *event, reached bitvec.Squares) {
	before := fo.beside
	clear(before[:])
	fo.eachBand(e, reached, func(square int, band *bitvec.Band) { copyBand(before.At(square), band) })
	fo.stepDefender(fo.found, before, e.at)
	fo.meet(chess.White, e.at, fo.found, fo.defender)
}
