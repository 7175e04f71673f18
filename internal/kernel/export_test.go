package kernel

// DoubleStep returns the kernel's depths for the attacker's double step, which brings a pawn past a square.
func (k *Kernel) DoubleStep(others Placement, pawn Man, passed Spot) (*CellDepths, error) {
	w := k.workers[0]
	w.hasBest = false
	err := w.tryDoubleStep(others, pawn, passed, Wins)
	return w.best, err
}

// Legal returns the positions in which the move can be made.
func (o *WordDepths) Legal() uint64 { return o.legal }
