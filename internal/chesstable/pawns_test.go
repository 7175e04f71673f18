package chesstable

import (
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// A wrong value for a double step seldom shows in a table, since another move is as good. So this asks for each one.
func TestDoubleStepsHeedEnPassant(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 1)
	spec := SpecOf(s.material("KQPvKP", "3x6"), ToMate)
	c, tables := s.table(spec).chains[0], tableSet{}
	for spec, table := range s.tables {
		tables[spec.Material] = table
	}
	prober := Prober{ToMate, func(spec Spec) (*Table, error) { return tables.get(spec.Material) }}
	w := newKernel(c.layout, ToMate, tables, 1).workers[0]
	legal := make([]uint64, c.words)
	from := c.spotAt(1, 1)
	passed := c.spotAt(1, 2)
	to := c.spotAt(1, 3)
	pawn, forcedLosses := chess.Pawn.Of(chess.White), 0
	for queen := range spot(c.spots) {
		others := placement{}.with(man{chess.Queen.Of(chess.White), queen}).with(man{chess.Pawn.Of(chess.Black), c.spotAt(0, 3)})
		before := others.with(man{pawn, from})
		if !before.sound() || queen == passed || queen == to {
			continue
		}
		w.hasBest = false
		s.must(w.tryDoubleStep(others, man{pawn, to}, passed, wins))
		c.fillLegal(legal, &before, wins)
		for i, o := range w.best.words {
			for rest := legal[i] & o.legal; rest != 0; rest &= rest - 1 {
				board := c.position(&before, c.anchors[i], c.laneSpot(i, rest), wins)
				board.Play(chess.Move{From: c.square(from), To: c.square(to)})
				after, err := prober.Value(&board)
				s.must(err)
				var got, want outcome.Value
				if o.won&rest&-rest != 0 {
					d, _ := o.next(rest&-rest, w.best.bits)
					got = ToMate.value(d, wins)
				}
				if after.Result() == outcome.Loss {
					want = after.Back()
					moves := board.Moves()
					forcedLosses += one(len(moves) == 1 && moves[0].To == board.EnPassant() && !board.InCheck())
				}
				if got != want {
					t.Fatalf("the step to %s: got %s, want %s", board, got, want)
				}
			}
		}
	}
	if forcedLosses == 0 {
		t.Error("no position would be stalemate but for a capture that loses")
	}
}
