package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
)

// placer is one thread's space for a placing sector. A placement's column is that of the set to which it brings the mover.
type placer struct {
	capturer
	quiet *worths
	// placements lists, for each column of the sector, those of its placements, lowest point first.
	placements []uint32

	scores   []placementScores // by placement
	least    []score           // by placement: its score at worst
	suspects []uint32
	best     []score
	writer   blockWriter
}

// solvePlacing needs one pass, since every move leaves the sector.
func (b *builder) solvePlacing(ctx context.Context, s *sector) (err error) {
	const quietShare, readingShare = 0.35, 0.7
	var arena machine.Arena
	defer arena.Release()
	var template placer
	winsOnly := detail{isOnlyWins: true}
	template.quiet, err = b.findWorths(ctx, s.afterQuiet(), winsOnly, &arena)
	if err != nil {
		return err
	}
	b.progress(quietShare)
	template.capturer, err = b.newCapturer(ctx, s.layout, template.quiet.layout, winsOnly, &arena)
	if err != nil {
		return err
	}
	template.placements = withOneMore(s.sets(), s.freePoints())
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

// addRow finds the losses of a row.
func (p *placer) addRow(row int) {
	p.valuePlacements(row)
	suspects := p.findSuspects()
	if len(suspects) == 0 {
		p.writer.addEmptyRow()
		return
	}
	p.best = slices.Grow(p.best[:0], p.columns)[:p.columns]
	fill(p.best, drawScore)
	frame, sets, choices := p.others.rows[row], p.sets(), p.freePoints()-p.Mover.Board
	free := packed(1)<<p.freePoints() - 1
	for _, column := range suspects {
		set := sets[column]
		closers := frame.pack(p.rings, frame.unpack(p.rings, set).Closers()&frame.free)
		p.best[column] = bestPlacement(p.placements[int(column)*choices:][:choices], free&^set, closers, p.scores)
	}
	p.writer.addRow(p.best, &lossFor)
}

// placementScores is the scores of the moves to one set: in the low byte if they close no mill, and else in the high one.
type placementScores uint16

// bestPlacement returns the best score of the placements on some empty points.
func bestPlacement(placements []uint32, empty, closers packed, scores []placementScores) (best score) {
	if closers&empty == 0 {
		for _, to := range placements {
			best = greater(best, score(scores[to]))
		}
		return best
	}
	for _, to := range placements {
		shift := -(closers & empty & -empty) >> 31 * 8
		best = greater(best, score(scores[to]>>(shift&15)))
		empty &= empty - 1
	}
	return best
}

// valuePlacements sets p.scores and p.least for a row.
func (p *placer) valuePlacements(row int) {
	quiet := p.quiet.row(row)
	p.least = append(p.least[:0], quiet...)
	p.scores = slices.Grow(p.scores[:0], len(quiet))[:len(quiet)]
	scores, least := p.scores[:len(quiet)], p.least
	for i, s := range quiet {
		scores[i] = placementScores(s) * 0x101
	}
	if !p.canCapture() {
		return
	}
	columns, _, captures := p.closings(row)
	for i, column := range columns {
		scores[column] = placementScores(captures[i])<<8 | placementScores(quiet[column])
		least[column] = lesser(least[column], captures[i])
	}
}

// findSuspects lists the columns of which a few placements may all lose. One that does not clears a column.
func (p *placer) findSuspects() []uint32 {
	choices, least := p.freePoints()-p.Mover.Board, p.least
	suspects, placements := p.suspects[:0], p.placements
	second, third, last := choices/3, 2*choices/3, choices-1
	for first := 0; first < p.columns; first += 64 {
		var losing uint64
		for column := min(first+64, p.columns) - 1; column >= first; column-- {
			to := placements[column*choices:][:choices]
			// The scores of the moves that lose are those without the top bit.
			losing += losing + uint64(^(least[to[0]]|least[to[second]]|least[to[third]]|least[to[last]])>>7)
		}
		for ; losing != 0; losing &= losing - 1 {
			suspects = append(suspects, uint32(first+bits.TrailingZeros64(losing)))
		}
	}
	p.suspects = suspects
	return suspects
}
