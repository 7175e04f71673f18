package chess

// AppendChecks appends those legal moves that give check, and allocates only if the slice lacks room.
func (p *Position) AppendChecks(moves []Move) []Move {
	first, king := len(moves), p.King(p.turn.Other())
	// checking holds, for each square, the movements that give check from it, and whether leaving it discovers a check.
	// That settles most moves. The rest are played on a copy, and so are all where the position is irregular.
	var checking [gridCells]movement
	const discovers = stepsAsKing << 1
	irregular := king == NoSquare || p.rules.hasPieces() || p.attacked(king, p.turn, NoSquare)
	for i := 0; i < len(rays) && !irregular; i++ {
		r := rays[i]
		near := p.firstMan(king, r.way, NoSquare)
		for sq := near; sq != king; sq = sq.plus(-r.way) {
			checking[sq%gridCells] |= r.movement
		}
		if p.cells[near].is(p.turn) && p.cells[p.firstMan(near, r.way, NoSquare)].movement()&r.movement != 0 {
			checking[near] |= discovers
		}
		checking[king.plus(knightLeaps[i])] |= leapsAsKnight
	}
	// The king's steps cost the most to generate, and give check only by discovery, so they are mostly skipped.
	men := p.men[p.turn&1]
	if own := p.King(p.turn); own != NoSquare && !irregular && checking[own]&discovers == 0 {
		men.toggle(own)
	}
	moves = p.appendMovesOf(moves, &men, NoSquare)
	kept := moves[:first]
	for _, m := range moves[first:] {
		piece, to := p.cells[m.From%gridCells], checking[m.To%gridCells]
		switch {
		case !irregular && to&piece.movement() != 0:
			kept = append(kept, m)
			continue
		case irregular, checking[m.From%gridCells]&discovers != 0, p.isCastling(m):
		case piece.Role() == Pawn && (to&slidesDiagonally != 0 || m.Promotion != NoRole || m.To == p.enPassant):
		default:
			continue
		}
		after := *p
		after.Play(m)
		if after.InCheck() {
			kept = append(kept, m)
		}
	}
	return kept
}
