package morristable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
)

// placer is one thread's space for a placing sector.
type placer struct {
	*layout
	capturer
	quiet         *moveScores
	before, after millSplitter // for the columns before a placement, and after it
	best, passed  []score
}

// solvePlacing needs one pass, since every move leaves the sector.
func (b *builder) solvePlacing(ctx context.Context, s *sector) (err error) {
	const quietShare, readingShare = 0.35, 0.7
	var arena machine.Arena
	defer arena.Release()
	template := placer{layout: s.layout}
	template.quiet, err = b.findWins(ctx, s.afterQuiet(), &arena)
	if err != nil {
		return err
	}
	b.progress(quietShare)
	template.capturer, err = b.newCapturer(ctx, s.Sector, template.quiet.layout, &arena)
	if err != nil {
		return err
	}
	template.before.columnSets = newColumnSets(s.layout)
	template.after.columnSets = newColumnSets(template.quiet.layout)
	placers := repeat(template, b.threads)
	return b.write(ctx, s, func(thread, row int) []score {
		if row%s.rowsPerBlock == 0 {
			b.progress(readingShare + (1-readingShare)*float64(row)/float64(s.rows()))
		}
		return placers[thread].bestPlacements(row)
	})
}

// bestPlacements returns the best score of each position of a row. One that wins counts as a draw.
func (p *placer) bestPlacements(row int) []score {
	if p.best == nil {
		p.best = newRow(p.layout)
		p.passed = newRow(p.layout, p.quiet.layout)
	}
	clear(p.best)
	p.before.enter(p.others.rows[row])
	p.after.enter(p.others.rows[row])
	quiet := p.quiet.row(row)
	closing := quiet
	if p.canCapture() && len(p.after.lines) > 0 {
		closing = p.bestCaptures(row)
	}
	for point := range p.freePoints() {
		quietFrom, closingFrom := p.before.split(p.before.lacking[point], point, 0)
		quietTo, closingTo := p.after.split(p.after.holding[point], point, 0)
		bitvec.Compress(p.passed, quiet, quietTo)
		bitvec.ExpandMax(p.best, p.passed, quietFrom)
		bitvec.Compress(p.passed, closing, closingTo)
		bitvec.ExpandMax(p.best, p.passed, closingFrom)
	}
	return p.best
}
