package chess

// Move is a move of one man. Ordinary castling is the king's move of two files, as in e1g1.
// A castling that only Chess960 allows is the king's move to the square of its rook.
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
	move         Move
	taken        Piece
	castled      bool
	rightHolders rightHolders
	enPassant    Square
	clock        int
}

// IsCapture reports whether a legal move takes a man.
func (p *Position) IsCapture(m Move) bool {
	return p.At(p.victim(m, p.At(m.From))) != NoPiece && !p.isCastling(m)
}

// victim returns the square on which the piece's move would capture.
func (p *Position) victim(m Move, piece Piece) Square {
	if m.To == p.enPassant && piece.Role() == Pawn {
		return m.To.plus(-p.turn.forward())
	}
	return m.To
}

// Play makes a move, which must be one of the position's legal moves.
func (p *Position) Play(m Move) Undo {
	undo := Undo{move: m, rightHolders: p.rightHolders, enPassant: p.enPassant, clock: p.clock}
	p.clock++
	if touched := homeOf[m.From%gridCells] | homeOf[m.To%gridCells]; touched&(p.rightHolders.kings|p.rightHolders.rooks) != 0 {
		undo.castled = p.isCastling(m)
		p.rightHolders = p.rightHolders.without(touched)
	}
	if undo.castled {
		p.swap(undo.rightHolders.castlingOf(m))
		p.handOver()
		return undo
	}
	piece := p.lift(m.From)
	if victim := p.victim(m, piece); p.cells[victim%gridCells] != NoPiece {
		undo.taken = p.lift(victim)
		p.clock = 0
	}
	if m.Promotion != NoRole {
		p.drop(m.To, m.Promotion.Of(p.turn))
	} else {
		p.drop(m.To, piece)
	}
	forward := p.turn.forward()
	p.handOver()
	if piece.Role() == Pawn {
		p.clock = 0
		if m.To == m.From.plus(2*forward) {
			p.offerEnPassant(m.From.plus(forward))
		}
	}
	return undo
}

// handOver ends the turn of the side to move.
func (p *Position) handOver() {
	p.move += int(p.turn)
	p.turn = p.turn.Other()
	p.enPassant = NoSquare
}

// TakeBack reverses the last move played.
func (p *Position) TakeBack(undo Undo) {
	m := undo.move
	p.turn = p.turn.Other()
	p.move -= int(p.turn)
	p.rightHolders = undo.rightHolders
	p.enPassant = undo.enPassant
	p.clock = undo.clock
	if undo.castled {
		c := undo.rightHolders.castlingOf(m)
		p.swap(castling{c.kingTarget, c.king, c.rookTarget, c.rook})
		return
	}
	piece := p.lift(m.To)
	if m.Promotion != NoRole {
		piece = Pawn.Of(p.turn)
	}
	p.drop(m.From, piece)
	if undo.taken != NoPiece {
		p.drop(p.victim(m, piece), undo.taken)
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
