package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// placer is one thread's space for a placing sector. A placement's column is that of the set to which it brings the mover.
type placer struct {
	capturer
	quiet *worths
	// placements lists, for each column of the sector, those of its placements, lowest point first.
	placements []uint32
	// holding has, for each free point, a bit for each placement's column with a stone on it.
	holding [][]uint64

	millColumns []uint32
	millSets    []packed
	found       []score
	closing     []score // by placement: its score if it closes a mill
	least       []score // by placement: its score at worst
	suspects    []uint32
	best        []score
	writer      blockWriter
}

// solvePlacing needs one pass, since every move leaves the sector.
func (b *builder) solvePlacing(ctx context.Context, s *sector) (err error) {
	const quietShare, readingShare = 0.35, 0.7
	var arena machine.Arena
	defer arena.Release()
	var template placer
	template.quiet, err = b.findWorths(ctx, s.afterQuiet(), winsOnly, &arena)
	if err != nil {
		return err
	}
	b.progress(quietShare)
	template.capturer, err = b.newCapturer(ctx, s.layout, winsOnly, &arena)
	if err != nil {
		return err
	}
	template.placements = withOneMore(s.sets(), s.freePoints())
	template.holding = holders(template.quiet.sets(), s.freePoints())
	placers := repeat(template, b.threads)
	return machine.Each(ctx, b.threads, s.blocks(), func(thread, index int) error {
		b.progress(readingShare + (1-readingShare)*float64(index)/float64(s.blocks()))
		p := placers[thread]
		p.writer.reset(s.columns)
		for row, end := s.rowsIn(index); row < end; row++ {
			p.addRow(row)
		}
		return p.writer.write(b.output, s.firstBlock+index)
	})
}

// withOneMore lists, for each of some sets of one size, the ranks of the sets that have one more of so many points.
func withOneMore(sets []packed, points int) []uint32 {
	stones := bits.OnesCount32(uint32(sets[0]))
	ranks, more := make([]uint32, 0, len(sets)*(points-stones)), rankerOf(stones+1)
	for _, set := range sets {
		for rest := (1<<points - 1) &^ set; rest != 0; rest &= rest - 1 {
			ranks = append(ranks, uint32(more.rank(set|rest&-rest)))
		}
	}
	return ranks
}

// holders returns, for each of so many points, a bit for each of the sets that has it.
func holders(sets []packed, points int) [][]uint64 {
	holding := make([][]uint64, points)
	for point := range holding {
		holding[point] = make([]uint64, ceilDiv(len(sets), 64))
		for i, set := range sets {
			holding[point][i/64] |= uint64(set>>point&1) << (i % 64)
		}
	}
	return holding
}

// addRow finds the losses of a row.
func (p *placer) addRow(row int) {
	p.valueClosings(row)
	suspects := p.findSuspects()
	if len(suspects) == 0 {
		p.writer.addEmptyRow()
		return
	}
	p.best = slices.Grow(p.best[:0], p.columns)[:p.columns]
	fill(p.best, drawScore)
	frame, sets, choices := p.others.rows[row], p.sets(), p.freePoints()-p.Mover.Board
	quiet, closing := p.quiet.row(row), p.closing
	for _, column := range suspects {
		stones := frame.unpack(p.rings, sets[column])
		empty, closers, best := frame.free&^stones, stones.Closers(), noMove
		for _, to := range p.placements[int(column)*choices:][:choices] {
			closes := score(closers >> bits.TrailingZeros32(uint32(empty)) & 1)
			best = greater(best, quiet[to]^(quiet[to]^closing[to])&-closes)
			empty &= empty - 1
		}
		p.best[column] = best
	}
	p.writer.addRow(p.best, &lossFor)
}

// valueClosings sets p.closing and p.least for a row.
func (p *placer) valueClosings(row int) {
	quiet := p.quiet.row(row)
	p.least = append(p.least[:0], quiet...)
	if !p.canCapture() {
		p.closing = p.least
		return
	}
	p.closing = slices.Grow(p.closing[:0], len(quiet))[:len(quiet)]
	p.findMills(p.others.rows[row])
	p.found = p.capturer.best(p.found, row, p.millSets)
	for i, column := range p.millColumns {
		p.closing[column] = p.found[i]
		p.least[column] = lesser(p.least[column], p.found[i])
	}
}

var allMills = morris.AllPoints.Mills()

// findMills lists the placements after which the mover has a mill.
func (p *placer) findMills(f frame) {
	var lines [][3][]uint64
	for _, mill := range allMills {
		if stones := mill.Stones(); stones&f.free == stones {
			var line [3][]uint64
			for i, point := range mill {
				line[i] = p.holding[(f.free & (point.Stones() - 1)).Count()]
			}
			lines = append(lines, line)
		}
	}
	sets, columns, found := p.quiet.sets(), p.millColumns[:0], p.millSets[:0]
	for i := range p.holding[0] {
		var word uint64
		for _, line := range lines {
			word |= line[0][i] & line[1][i] & line[2][i]
		}
		for ; word != 0; word &= word - 1 {
			column := 64*i + bits.TrailingZeros64(word)
			columns = append(columns, uint32(column))
			found = append(found, sets[column])
		}
	}
	p.millColumns = columns
	p.millSets = found
}

// findSuspects lists the columns of which a few placements may all lose. One that does not clears a column.
func (p *placer) findSuspects() []uint32 {
	choices, least := p.freePoints()-p.Mover.Board, p.least
	p.suspects = slices.Grow(p.suspects[:0], p.columns)[:p.columns]
	suspects, placements, count := p.suspects, p.placements, 0
	for column := range suspects {
		to := placements[column*choices:][:choices]
		suspects[count] = uint32(column)
		// The scores of the moves that lose are those without the top bit.
		count += int(^(least[to[0]] | least[to[choices/3]] | least[to[2*choices/3]] | least[to[choices-1]]) >> 7)
	}
	return suspects[:count]
}
