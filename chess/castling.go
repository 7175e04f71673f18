package chess

// Castling is a set of rights to castle.
type Castling uint8

// NoCastling is the empty set. The other values have a bit for each entry of castlings.
const NoCastling Castling = 0

// String returns the rights as a FEN has them, such as "KQk" or "-".
func (rights Castling) String() string {
	if rights == NoCastling {
		return "-"
	}
	var letters []rune
	for i, c := range castlings {
		if rights&(1<<i) != 0 {
			letters = append(letters, c.letter)
		}
	}
	return string(letters)
}

type castling struct {
	letter           rune // in FEN
	color            Color
	king, kingTarget Square
	rook, rookTarget Square
}

var castlings = [4]castling{
	newCastling('K', White, 7), newCastling('Q', White, 0),
	newCastling('k', Black, 7), newCastling('q', Black, 0),
}

func newCastling(letter rune, color Color, rookFile int) castling {
	rank, way := 7*int(color), east
	if rookFile == 0 {
		way = -east
	}
	king := SquareAt(4, rank)
	return castling{letter, color, king, king.plus(2 * way), SquareAt(rookFile, rank), king.plus(way)}
}

// rightsNeeding gives the rights that end when a man leaves or lands on a square.
var rightsNeeding = func() (rights [gridCells]Castling) {
	for i, c := range castlings {
		rights[c.king] |= 1 << i
		rights[c.rook] |= 1 << i
	}
	return rights
}()

// castlingOf returns the castling that the piece's move is, or nil.
func castlingOf(piece Piece, m Move) *castling {
	if piece.Role() != King || m.From.plus(2*east) != m.To && m.From.plus(-2*east) != m.To {
		return nil
	}
	for i := range castlings {
		if castlings[i].kingTarget == m.To {
			return &castlings[i]
		}
	}
	return nil
}

// appendCastlings adds the castlings of a side that is not in check.
func (p *Position) appendCastlings(moves []Move) []Move {
	for i := range castlings {
		c := &castlings[i]
		if p.castling&(1<<i) == 0 || c.color != p.turn {
			continue
		}
		enemy := p.turn.Other()
		if p.firstMan(c.king, offset(c.rookTarget-c.king), NoSquare) == c.rook &&
			!p.attacked(c.rookTarget, enemy, NoSquare) && !p.attacked(c.kingTarget, enemy, NoSquare) {
			moves = append(moves, Move{From: c.king, To: c.kingTarget})
		}
	}
	return moves
}
