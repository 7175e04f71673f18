package kernel

import "context"

// group is the run of cells that share the attacker's pieces, so the defender's moves stay inside it.
type group struct{ number, firstCell int }

func (k *Kernel) groupOf(cell int) int { return int(uint32(cell) / uint32(k.groupCells)) }

// wordsOf returns a group's open positions of one half.
func (k *Kernel) wordsOf(h Half, g group) []uint64 {
	return k.open[h][g.firstCell*k.Words:][:k.groupWords]
}

// groupSpace returns a thread's scratch space of a group's length, which it allocates at first use.
func (k *Kernel) groupSpace(space *[]uint64) []uint64 {
	if *space == nil {
		*space = make([]uint64, k.groupWords)
	}
	return *space
}

// batchWords is about the least work that a thread takes at a time.
const batchWords = 1 << 11

// eachGroup visits every group.
func (k *Kernel) eachGroup(ctx context.Context, visit func(w *worker, g group) error) error {
	batch := ceilDiv(batchWords, k.groupWords)
	return k.each(ctx, ceilDiv(len(k.groups), batch), func(w *worker, i int) error {
		for _, first := range nthRun(k.groups, i, batch) {
			if err := visit(w, group{k.groupOf(int(first)), int(first)}); err != nil {
				return err
			}
		}
		return nil
	})
}
