package chess

// Move is a move of one man. Castling is the king's move of two files.
type Move struct {
	From, To  Square
	Promotion Role
}

// String returns the move in UCI form, such as "e2e4" or "e7e8q".
func (m Move) String() string {
	if m.Promotion == NoRole {
		return m.From.String() + m.To.String()
	}
	return m.From.String() + m.To.String() + string(m.Promotion.Of(Black).Letter())
}

// Undo is what [Position.TakeBack] needs to reverse a move.
type Undo struct {
	move      Move
	taken     Piece
	castling  Castling
	enPassant Square
	clock     int
}

// IsCapture reports whether a legal move takes a man.
func (p *Position) IsCapture(m Move) bool { return p.At(p.victim(m, p.At(m.From))) != NoPiece }

// victim returns the square on which the piece's move would capture.
func (p *Position) victim(m Move, piece Piece) Square {
	if m.To == p.enPassant && piece.Role() == Pawn {
		return m.To.plus(-p.turn.forward())
	}
	return m.To
}

// Play makes a move, which must be one of the position's legal moves.
func (p *Position) Play(m Move) Undo {
	undo := Undo{move: m, castling: p.castling, enPassant: p.enPassant, clock: p.clock}
	piece := p.lift(m.From)
	p.clock++
	if victim := p.victim(m, piece); p.cells[victim%gridCells] != NoPiece {
		undo.taken = p.lift(victim)
		p.clock = 0
	}
	if m.Promotion != NoRole {
		p.drop(m.To, m.Promotion.Of(p.turn))
	} else {
		p.drop(m.To, piece)
	}
	if p.castling != 0 {
		if c := castlingOf(piece, m); c != nil {
			p.drop(c.rookTarget, p.lift(c.rook))
		}
		p.castling &^= rightsNeeding[m.From%gridCells] | rightsNeeding[m.To%gridCells]
	}
	forward := p.turn.forward()
	p.move += int(p.turn)
	p.turn = p.turn.Other()
	p.enPassant = NoSquare
	if piece.Role() == Pawn {
		p.clock = 0
		if m.To == m.From.plus(2*forward) {
			p.offerEnPassant(m.From.plus(forward))
		}
	}
	return undo
}

// TakeBack reverses the last move played.
func (p *Position) TakeBack(undo Undo) {
	m := undo.move
	p.turn = p.turn.Other()
	p.move -= int(p.turn)
	p.castling = undo.castling
	p.enPassant = undo.enPassant
	p.clock = undo.clock
	piece := p.lift(m.To)
	if m.Promotion != NoRole {
		piece = Pawn.Of(p.turn)
	}
	p.drop(m.From, piece)
	if undo.taken != NoPiece {
		p.drop(p.victim(m, piece), undo.taken)
	} else if c := castlingOf(piece, m); c != nil {
		p.drop(c.rook, p.lift(c.rookTarget))
	}
}

// offerEnPassant records the square that a pawn has just passed, if it can legally be taken there.
func (p *Position) offerEnPassant(passed Square) {
	var buffer [2]Move
	p.enPassant = passed
	if len(p.appendEnPassant(buffer[:0])) == 0 {
		p.enPassant = NoSquare
	}
}

// Perft counts the paths of legal moves that are depth plies long.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var buffer [usualMoves]Move
	moves := p.AppendMoves(buffer[:0])
	if depth == 1 {
		return uint64(len(moves))
	}
	var paths uint64
	for _, m := range moves {
		undo := p.Play(m)
		paths += p.Perft(depth - 1)
		p.TakeBack(undo)
	}
	return paths
}
