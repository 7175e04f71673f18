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
	quiet *moveScores
	// placements lists, for each column of the sector, those of its placements, lowest point first.
	placements []uint32
	// samples has four of those for each column.
	samples [][4]uint32

	closers  closerFinder
	closing  []score // by placement: its score if it closes a mill
	least    []score // by placement: its score at worst
	suspects []uint32
	losses   []entry // by suspect
}

// solvePlacing needs one pass, since every move leaves the sector.
func (b *builder) solvePlacing(ctx context.Context, s *sector) (err error) {
	const quietShare, readingShare = 0.35, 0.7
	var arena machine.Arena
	defer arena.Release()
	var template placer
	winsOnly := detail{isOnlyWins: true}
	template.quiet, err = b.findMoveScores(ctx, s.afterQuiet(), winsOnly, &arena)
	if err != nil {
		return err
	}
	b.progress(quietShare)
	template.capturer, err = b.newCapturer(ctx, s.layout, template.quiet.layout, winsOnly, &arena)
	if err != nil {
		return err
	}
	template.placements = withOneMore(s.sets(), s.freePoints())
	for placements := range slices.Chunk(template.placements, s.freePoints()-s.Mover.Board) {
		last := len(placements) - 1
		template.samples = append(template.samples, [4]uint32{placements[0], placements[last/3], placements[2*last/3], placements[last]})
	}
	placers := repeat(template, b.threads)
	return b.write(ctx, s, func(thread int, to *block, row int) {
		if row%s.rowsPerBlock == 0 {
			b.progress(readingShare + (1-readingShare)*float64(row)/float64(s.rows()))
		}
		placers[thread].addRow(to, row)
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

// addRow appends the losses of a row to a block.
func (p *placer) addRow(to *block, row int) {
	p.valuePlacements(row)
	suspects := p.findSuspects()
	if len(suspects) == 0 {
		to.addSparseRow(nil, nil)
		return
	}
	p.closers.enter(p.others.rows[row])
	sets, choices := p.sets(), p.freePoints()-p.Mover.Board
	quiet := p.quiet.row(row)
	free := packed(1)<<p.freePoints() - 1
	losses := slices.Grow(p.losses[:0], len(suspects))[:len(suspects)]
	for i, column := range suspects {
		set := sets[column]
		losses[i] = lossFor[bestPlacement(p.placements[int(column)*choices:][:choices], free&^set, p.closers.of(set), quiet, p.closing)]
	}
	p.losses = losses
	to.addSparseRow(suspects, losses)
}

// bestPlacement returns the best score of the placements on some empty points.
//
//go:noinline
func bestPlacement(placements []uint32, empty, closers packed, quiet, closing []score) (best score) {
	closing = closing[:len(quiet)]
	for _, to := range placements {
		found, ifClosing := uint32(quiet[to]), uint32(closing[to])
		if closers&empty&-empty != 0 {
			found = ifClosing
		}
		best = score(max(uint32(best), found))
		empty &= empty - 1
	}
	return best
}

// valuePlacements sets p.closing and p.least for a row.
func (p *placer) valuePlacements(row int) {
	p.least = append(p.least[:0], p.quiet.row(row)...)
	p.closing = append(p.closing[:0], p.least...)
	if !p.canCapture() {
		return
	}
	closing, least := p.closing, p.least
	p.findCaptures(row, p.dropSafeCaptures)
	for i, column := range p.ranks {
		closing[column] = p.best[i]
		least[column] = lesser(least[column], p.best[i])
	}
}

// dropSafeCaptures settles the sets that already have a capture which does not lose, if a sample says that there are many.
// Such scores are those with the top bit.
func (p *placer) dropSafeCaptures() {
	const samples = 32
	safe := 0
	for i := range samples {
		safe += int(p.best[i*len(p.best)/samples] / drawScore)
	}
	if safe < samples/3 {
		return
	}
	ranks, found, best, closing := p.ranks, p.found, p.best, p.closing
	kept := 0
	for i, s := range best {
		closing[ranks[i]] = s
		ranks[kept] = ranks[i]
		found[kept] = found[i]
		best[kept] = s
		kept += int(^s / drawScore)
	}
	p.ranks = ranks[:kept]
	p.found = found[:kept]
	p.best = best[:kept]
}

// findSuspects lists the columns that may be lost. It samples a few placements of each, and one that does not lose rules the column out.
func (p *placer) findSuspects() []uint32 {
	suspects := p.suspects[:0]
	for first := 0; first < p.columns; first += 64 {
		for losing := allLosing(p.samples[first:min(first+64, p.columns)], p.least); losing != 0; losing &= losing - 1 {
			suspects = append(suspects, uint32(first+bits.TrailingZeros64(losing)))
		}
	}
	p.suspects = suspects
	return suspects
}

// allLosing returns a bit for each of up to 64 samples whose moves all lose. Their scores are those without the top bit.
//
//go:noinline
func allLosing(samples [][4]uint32, scores []score) uint64 {
	var holding uint64
	for i := len(samples) - 1; i >= 0; i-- {
		to := &samples[i]
		holding += holding + uint64(scores[to[0]]|scores[to[1]]|scores[to[2]]|scores[to[3]])>>7
	}
	return ^holding & (1<<len(samples) - 1)
}
