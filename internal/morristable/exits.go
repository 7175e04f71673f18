package morristable

import (
	"context"
	"math/bits"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// score is a move's value in a form in which the best move is the greatest:
// no move, quick losses, slow losses, a draw, slow wins, quick wins.
type score uint8

const (
	noMove    score = 0
	drawScore score = 128
	winNow    score = 255
)

// scoreAfter gives the score of a move that leads to an entry, and entryFor the entry of a position from its best score.
var scoreAfter, entryFor = func() (scores [256]score, entries [256]entry) {
	scores[0] = drawScore
	entries[noMove] = 1
	for after := 1; after < 255; after++ {
		scores[after] = score(after / 2)
		if after%2 == 1 {
			scores[after] = winNow - score(after/2)
		}
		entries[scores[after]] = entry(after + 1)
	}
	return scores, entries
}()

// exit is the scores of the moves that bring the mover's stones to one set and leave the sector:
// the low byte for a move that closes no mill, the high byte for the best capture.
type exit uint16

func (e exit) quiet() score   { return score(e) }
func (e exit) capture() score { return score(e >> 8) }

// exits holds a sector's exits in the layout of the positions that they lead to.
// There a row fixes the mover's new stones, so all captures from it are in one
// row of the smaller sector, and each set is valued once however it was reached.
type exits struct {
	*layout
	// rowStart is where each row is in values. A moving sector keeps only the rows with a mill.
	rowStart []uint32
	values   []exit
}

// withoutOne lists, for each set of a number of stones, the ranks of the sets that lack one of them, lowest stone first.
func withoutOne(sets []packed, stones int) []uint32 {
	ranks := make([]uint32, 0, len(sets)*stones)
	fewer := rankerOf(max(stones-1, 0))
	for _, set := range sets {
		for rest := set; rest != 0; rest &= rest - 1 {
			ranks = append(ranks, uint32(fewer.rank(set^rest&-rest)))
		}
	}
	return ranks
}

// exitReader is one thread's space for valuing exits.
type exitReader struct {
	quiet, capture rowReader
	victims        []morris.Stones
}

func (b *builder) findExits(ctx context.Context, s Sector, arena *machine.Arena) (*exits, error) {
	x := &exits{layout: newLayout(s.afterQuiet())}
	var kept []int
	for row := range x.rows() {
		x.rowStart = append(x.rowStart, uint32(len(kept)*x.columns))
		if s.isPlacing() || x.others.stones(row).InMills() != 0 {
			kept = append(kept, row)
		}
	}
	x.values = machine.Make[exit](arena, len(kept)*x.columns)
	var template exitReader
	var err error
	if s.isPlacing() {
		template.quiet.sector, err = b.tables.find(s.afterQuiet())
	}
	if s.canCapture() && s.afterCapture().IsValid() && err == nil {
		template.capture.sector, err = b.tables.find(s.afterCapture())
	}
	if err != nil {
		return nil, err
	}
	readers := repeat(template, b.Threads)
	smaller := withoutOne(x.sets(), x.Mover.Board)
	batch := 16 * x.rowsPerBlock
	return x, machine.Each(ctx, b.Threads, ceilDiv(len(kept), batch), func(thread, i int) error {
		for _, row := range kept[i*batch : min(len(kept), (i+1)*batch)] {
			if err := x.fillRow(readers[thread], row, smaller); err != nil {
				return err
			}
		}
		return nil
	})
}

// repeat returns separate copies of a value, one for each thread.
func repeat[T any](value T, threads int) []*T {
	copies := make([]*T, threads)
	for i := range copies {
		// The padding keeps two threads' copies off one cache line.
		padded := &struct {
			value T
			_     [128]byte
		}{value: value}
		copies[i] = &padded.value
	}
	return copies
}

func (x *exits) fillRow(r *exitReader, row int, smaller []uint32) error {
	values := x.values[x.rowStart[row]:][:x.columns]
	if r.quiet.sector != nil {
		after, err := r.quiet.row(row)
		if err != nil {
			return err
		}
		for column, e := range after {
			values[column] = exit(scoreAfter[e])
		}
	}
	switch {
	case x.others.stones(row).InMills() == 0:
	case x.Mover.Board == 0: // there is nothing to take
		values[0] |= values[0] << 8
	case r.capture.sector == nil: // any capture ends the game
		for column := range values {
			values[column] |= exit(winNow) << 8
		}
	default:
		return x.fillCaptures(r, row, values, smaller)
	}
	return nil
}

func (x *exits) fillCaptures(r *exitReader, row int, values []exit, smaller []uint32) error {
	after, err := r.capture.row(row)
	if err != nil {
		return err
	}
	r.victims = x.others.rows[row].unpackAll(r.victims, x.rings, x.sets())
	stones := x.Mover.Board
	for column, victims := range r.victims {
		best, takeable := noMove, victims.Takeable()
		for _, rank := range smaller[column*stones:][:stones] {
			// A stone that may not be taken scores as no move.
			allowed := score(takeable >> bits.TrailingZeros32(uint32(victims)) & 1)
			best = max(best, scoreAfter[after[rank]]&-allowed)
			victims &= (victims - 1)
		}
		values[column] |= exit(best) << 8
	}
	return nil
}

// appendFor crosses to the exits of one row of the sector: those that bring the mover to each of some sets.
// It works in three sweeps, each of whose cache misses can overlap.
func (x *exits) appendFor(found []exit, other morris.Stones, sets []morris.Stones, scratch *[]uint32) []exit {
	turned, places := imagesOf(other), (*scratch)[:0]
	for _, set := range sets {
		places = append(places, uint32(x.others.of(set)))
	}
	for i, place := range places {
		class := class(place)
		column := x.movers.rank(x.others.rows[class.row()].pack(x.rings, turned[class.symmetry()]))
		places[i] = x.rowStart[class.row()] + uint32(column)
	}
	for _, place := range places {
		found = append(found, x.values[place])
	}
	*scratch = places
	return found
}
