package chess

// usualMoves is a buffer size that nearly every position's moves fit.
const usualMoves = 96

// Moves returns the legal moves. No move captures a king or leaves one of the
// mover's kings attacked; a side with no king may make any move.
func (p *Position) Moves() []Move { return p.AppendMoves(nil) }

// AppendMoves appends the legal moves to a slice, and allocates only if that lacks room.
func (p *Position) AppendMoves(moves []Move) []Move {
	return p.appendMovesOf(moves, &p.men[p.turn&1], NoSquare)
}

// appendMovesOf appends the legal moves of some men of the side to move, and any castling or capture en passant.
// If landing is a square, the caller wants only the moves that end there, and others may be left out.
func (p *Position) appendMovesOf(moves []Move, men *squareSet, landing Square) []Move {
	if p.rules.hasPieces() {
		return p.appendAnyMovesOf(moves, men)
	}
	first := len(moves)
	var danger danger
	king := p.King(p.turn)
	if king != NoSquare && (landing == NoSquare || p.mayEndanger(king, men)) {
		p.findDanger(king, &danger)
	}
	for from := range men.all {
		piece := p.cells[from]
		if piece.Role() == King {
			moves = p.appendKingSteps(moves, from, landing)
			continue
		}
		if danger.checks > 1 {
			continue
		}
		before := len(moves)
		if piece.Role() == Pawn {
			moves = p.appendPawnMoves(moves, from)
		} else {
			moves = p.appendPieceMoves(moves, from, piece.movement())
		}
		for _, pin := range danger.pins[:danger.pinCount] {
			if pin.pinned == from {
				moves = keepOnLine(moves, before, king, pin.line)
			}
		}
		if danger.checks == 1 {
			moves = keepOnLine(moves, before, king, danger.check)
		}
	}
	if p.rightHolders.rooks&homesOf(p.turn) != 0 && danger.checks == 0 && (landing == NoSquare || p.ownRank(landing, p.turn) == 0) && (king != NoSquare || !p.InCheck()) {
		moves = p.appendCastlings(moves)
	}
	return p.finishMoves(moves, first)
}

// finishMoves adds the captures en passant. If the mover has several kings, it first drops those of moves[first:] that leave one attacked.
func (p *Position) finishMoves(moves []Move, first int) []Move {
	if p.kings[p.turn&1].count > 1 {
		moves = p.keepSafe(moves, first)
	}
	if p.enPassant != NoSquare {
		moves = p.appendEnPassant(moves)
	}
	return moves
}

// canMove reports whether there is a legal move. It tries the king first, which nearly always has one.
func (p *Position) canMove() bool {
	if king := p.King(p.turn); king != NoSquare {
		for _, r := range &rays {
			if p.canStep(king, king.plus(r.way)) {
				return true
			}
		}
	}
	var buffer [usualMoves]Move
	return len(p.AppendMoves(buffer[:0])) > 0
}

// line is the cells from a king, exclusive, to an enemy man, inclusive.
type line struct {
	way offset
	end Square
}

// danger is the checks and pins against one king.
type danger struct {
	checks   int
	check    line // of the last check found
	pinCount int
	pins     [8]struct {
		pinned Square
		line   line
	}
}

// mayEndanger reports whether the king is in check, or would be without one of some men. For a man or two it is quicker than findDanger.
func (p *Position) mayEndanger(king Square, men *squareSet) bool {
	isEmpty := true
	for from := range men.all {
		if p.attacked(king, p.turn.Other(), from) {
			return true
		}
		isEmpty = false
	}
	return isEmpty
}

func (p *Position) findDanger(king Square, d *danger) {
	enemy := p.turn.Other()
	for _, r := range &rays {
		near := p.firstMan(king, r.way, NoSquare)
		piece := p.cells[near]
		switch {
		case piece.is(p.turn):
			if far := p.firstMan(near, r.way, NoSquare); p.cells[far].is(enemy) && p.cells[far].movement()&r.movement != 0 {
				pin := &d.pins[d.pinCount]
				pin.pinned = near
				pin.line = line{r.way, far}
				d.pinCount++
			}
		case p.attacksAlong(near, king, enemy, r):
			d.checks++
			d.check = line{r.way, near}
		}
	}
	for _, leap := range &knightLeaps {
		if p.attacksByLeap(king.plus(leap), enemy) {
			d.checks++
			d.check = line{leap, king.plus(leap)}
		}
	}
}

// keepOnLine drops those of moves[first:] that do not end on the line.
func keepOnLine(moves []Move, first int, king Square, l line) []Move {
	kept := moves[:first]
	for _, m := range moves[first:] {
		for sq := l.end; sq != king; sq = sq.plus(-l.way) {
			if sq == m.To {
				kept = append(kept, m)
				break
			}
		}
	}
	return kept
}

// keepSafe drops those of moves[first:] that leave a king attacked, by playing each on a copy.
func (p *Position) keepSafe(moves []Move, first int) []Move {
	kept := moves[:first]
	after := *p
	for _, m := range moves[first:] {
		undo := after.Play(m)
		if !after.kingAttacked(p.turn) {
			kept = append(kept, m)
		}
		after.TakeBack(undo)
	}
	return kept
}

// canLand reports whether the side to move may end a move on a cell that holds the piece.
func (p *Position) canLand(piece Piece) bool { return piece&p.turn.bit() == 0 && piece.Role() != King }

func (p *Position) canStep(king, to Square) bool {
	return p.canLand(p.cells[to%gridCells]) && !p.attacked(to, p.turn.Other(), king)
}

func (p *Position) appendKingSteps(moves []Move, from, landing Square) []Move {
	for _, r := range &rays {
		if to := from.plus(r.way); (landing == NoSquare || landing == to) && p.canStep(from, to) {
			moves = append(moves, Move{From: from, To: to})
		}
	}
	return moves
}

func (p *Position) appendPieceMoves(moves []Move, from Square, g movement) []Move {
	if g&leapsAsKnight != 0 {
		for _, leap := range &knightLeaps {
			if to := from.plus(leap); p.canLand(p.cells[to]) {
				moves = append(moves, Move{From: from, To: to})
			}
		}
	}
	for _, r := range &rays {
		if g&r.movement == 0 {
			continue
		}
		to := from.plus(r.way)
		for ; p.cells[to%gridCells] == NoPiece; to = to.plus(r.way) {
			moves = append(moves, Move{From: from, To: to})
		}
		if p.canLand(p.cells[to%gridCells]) {
			moves = append(moves, Move{From: from, To: to})
		}
	}
	return moves
}

// ownRank counts a square's rank from the given side's edge of the board, from 0.
func (p *Position) ownRank(sq Square, c Color) int {
	if c == Black {
		return p.size.Ranks - 1 - sq.Rank()
	}
	return sq.Rank()
}

func (p *Position) appendPawnMoves(moves []Move, from Square) []Move {
	forward, rank := p.turn.forward(), p.ownRank(from, p.turn)
	promotes := rank == p.size.Ranks-2
	ahead := from.plus(forward)
	if p.cells[ahead] == NoPiece {
		moves = p.appendPawnMove(moves, from, ahead, promotes)
		if beyond := ahead.plus(forward); rank == 1 && p.size.HasDoubleStep() && p.cells[beyond] == NoPiece {
			moves = append(moves, Move{From: from, To: beyond})
		}
	}
	for _, to := range [2]Square{ahead.plus(-east), ahead.plus(east)} {
		if piece := p.cells[to%gridCells]; piece != NoPiece && p.canLand(piece) {
			moves = p.appendPawnMove(moves, from, to, promotes)
		}
	}
	return moves
}

func (p *Position) appendPawnMove(moves []Move, from, to Square, promotes bool) []Move {
	if !promotes {
		return append(moves, Move{From: from, To: to})
	}
	for _, role := range []byte(p.rules.promotionBytes()) {
		moves = append(moves, Move{from, to, Role(role)})
	}
	return moves
}

// appendEnPassant tries each capture on a copy, since it empties two squares at once.
func (p *Position) appendEnPassant(moves []Move) []Move {
	victim := p.enPassant.plus(-p.turn.forward())
	for _, from := range [2]Square{victim.plus(-east), victim.plus(east)} {
		if p.cells[from] != Pawn.Of(p.turn) {
			continue
		}
		after := *p
		after.lift(victim)
		after.drop(p.enPassant, after.lift(from))
		if !after.kingAttacked(p.turn) {
			moves = append(moves, Move{From: from, To: p.enPassant})
		}
	}
	return moves
}
