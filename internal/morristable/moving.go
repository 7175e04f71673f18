package morristable

import (
	"context"
	"fmt"
	"math"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// movingSector is a sector of the moving phase while its losses are found. The other side, whose stones a row fixes, is the winner.
//
// The loser's steps stay in a row, and each of the winner's takes a whole row to a whole row, so nothing has to cross. Round n
// finds the positions that the winner, to move, wins in n moves, and then those in which the loser can last just that long.
type movingSector struct {
	*layout
	// states has, with the loser to move, the round of a loss, or else counting plus the moves that are not yet known to lose.
	// All captures count as one, and so does having no move.
	states *moveScores
	won    columnSet // with the winner to move
	byRow  []movingRow
	// losses has, by a round's parity and by row, the loser's stones in the losses that the round found.
	losses [2][][]morris.Stones
}

// counting is what a state comes down to when every move loses.
const counting score = bitvec.Spent

type movingRow struct {
	exits []class // where the winner's quiet moves lead
	// These have the wins by a capture, and the positions whose captures all lose or which have no move.
	wins, doomed agenda
}

// mover is one thread's space for a moving sector.
type mover struct {
	*movingSector
	agendas agendaMaker
	piles   [2]pile[morris.Stones] // hold the losses

	// These are of the current row.
	packings     [symmetries]bitvec.Numbering
	unpacking    bitvec.Numbering
	links, lines []packed

	found, from  []packed
	places, lost []uint32
	stones       []morris.Stones
	count        int    // of the losses found in this round
	warm         uint32 // see touch
}

func (m *mover) release() {
	m.agendas.arena.Release()
	for i := range m.piles {
		m.piles[i].arena.Release()
	}
}

// eachRow visits a layout's rows, which a thread takes a block at a time.
func (wk worker) eachRow(ctx context.Context, l *layout, visit func(thread, row int)) error {
	const blocksPerTask = 4
	batch := blocksPerTask * l.rowsPerBlock
	return machine.Each(ctx, wk.threads, ceilDiv(l.rows(), batch), func(thread, i int) error {
		for row := i * batch; row < min(l.rows(), (i+1)*batch); row++ {
			visit(thread, row)
		}
		return nil
	})
}

// solveMoving finds and stores the losses of a moving sector.
func (b *builder) solveMoving(ctx context.Context, s *sector) error {
	const seeding, solving = 0.4, 0.55
	var arena machine.Arena
	defer arena.Release()
	f := &movingSector{layout: s.layout, byRow: make([]movingRow, s.rows())}
	movers := repeat(mover{movingSector: f}, b.threads)
	for _, m := range movers {
		defer m.release()
	}
	if err := b.seed(ctx, movers, &arena, func(done float64) { b.progress(seeding * done) }); err != nil {
		return err
	}
	f.won = machine.Make[uint64](&arena, s.rows()*s.words())
	for parity := range f.losses {
		f.losses[parity] = make([][]morris.Stones, s.rows())
	}
	for round, isOver := noMove, false; !isOver; round++ {
		if round == drawScore {
			return fmt.Errorf("a game of over %d moves does not fit an entry", round-1)
		}
		if err := b.eachRow(ctx, s.layout, func(thread, row int) { movers[thread].advance(row, round) }); err != nil {
			return err
		}
		isOver = true
		for _, m := range movers {
			isOver = isOver && m.count == 0 && m.agendas.latest <= round
			m.count = 0
			m.piles[(round+1)%2].reset()
		}
		b.progress(seeding + solving*(1-math.Exp(-float64(round)/15)))
	}
	return b.write(ctx, s, func(_, row int) []score { return f.states.row(row) })
}
