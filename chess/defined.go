package chess

// The generator's pins and rays know only the built-in pieces. Under rules that define others, it takes the general path of this file.

// attackedByDefined reports whether a defined piece of the side attacks target, seeing through the ignored square.
func (p *Position) attackedByDefined(target Square, by Color, ignored Square) bool {
	for a, farthest := range p.rules.reachesAt(alphabetSize) {
		for i := 0; i < len(atomSteps[a]) && farthest > 0; i++ {
			way := atomSteps[a][i].offset()
			sq, steps := target.plus(way), uint8(1)
			for ; steps < farthest && (p.cells[sq] == NoPiece || sq == ignored); steps++ {
				sq = sq.plus(way)
			}
			if piece := p.cells[sq]; piece.is(by) && piece.Role().isDefined() && sq != ignored && p.rules.reachesOf(piece.Role())[a] >= steps {
				return true
			}
		}
	}
	return false
}

// targetsOf returns the squares that the piece on a square attacks, whatever stands on them.
func (p *Position) targetsOf(from Square) (targets squareSet) {
	for a, reach := range p.rules.reachesOf(p.cells[from%gridCells].Role()) {
		for i := 0; i < len(atomSteps[a]) && reach > 0; i++ {
			way := atomSteps[a][i].offset()
			for to, steps := from.plus(way), uint8(1); steps <= reach && p.cells[to] != offBoard; to, steps = to.plus(way), steps+1 {
				targets.add(to)
				if p.cells[to] != NoPiece {
					break
				}
			}
		}
	}
	return targets
}

// definedAttackers returns the squares of a side's defined pieces that attack a square.
func (p *Position) definedAttackers(target Square, by Color) (attackers []Square) {
	for from := range p.men[by&1].all {
		if !p.cells[from].Role().isDefined() {
			continue
		}
		if targets := p.targetsOf(from); targets.has(target) {
			attackers = append(attackers, from)
		}
	}
	return attackers
}

// appendAnyMovesOf is appendMovesOf for any pieces. Where the king would be attacked without a man, it tries each of that man's moves.
func (p *Position) appendAnyMovesOf(moves []Move, men *squareSet) []Move {
	first := len(moves)
	king := p.King(p.turn)
	for from := range men.all {
		before := len(moves)
		switch p.cells[from].Role() {
		case King:
			moves = p.appendKingSteps(moves, from, NoSquare)
			continue
		case Pawn:
			moves = p.appendPawnMoves(moves, from)
		default:
			moves = p.appendTargets(moves, from)
		}
		if king != NoSquare && len(moves) > before && p.attacked(king, p.turn.Other(), from) {
			moves = p.keepSafe(moves, before)
		}
	}
	if p.rightHolders.rooks&homesOf(p.turn) != 0 && !p.InCheck() {
		moves = p.appendCastlings(moves)
	}
	return p.finishMoves(moves, first)
}

func (p *Position) appendTargets(moves []Move, from Square) []Move {
	targets := p.targetsOf(from)
	for to := range targets.all {
		if p.canLand(p.cells[to]) {
			moves = append(moves, Move{From: from, To: to})
		}
	}
	return moves
}
