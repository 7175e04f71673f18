package eval

import (
	"math"

	"github.com/verdict-solver/verdict/chess"
)

// Centipawns is a guess at how far a side is ahead, in hundredths of a pawn.
type Centipawns int

// Leads guesses each side's lead, by colour. It deepens an alpha-beta search a ply at a time until a fixed
// number of nodes is spent, and returns the score of the last depth that it finished.
func Leads(p *chess.Position) (lead [2]Centipawns) {
	const mostPlies = 12
	s := alphaBeta{board: *p, nodes: 30_000, queen: BestPromotion(p.Rules())}
	for plies := 1; plies <= mostPlies; plies++ {
		score := s.search(plies, -mated, mated)
		if s.nodes < 0 {
			break
		}
		lead[p.Turn()] = score
		lead[p.Turn().Other()] = -score
	}
	return lead
}

const mated Centipawns = 5000

// alphaBeta is a negamax search with alpha-beta pruning and quiescence.
type alphaBeta struct {
	board  chess.Position
	queen  chess.Role                    // or what takes its place
	values [math.MaxUint8 + 1]Centipawns // by role, once it is met
	nodes  int
	moves  []chess.Move // a stack
}

// search returns the score for the side to move. It plays every move for some plies. Then comes the
// quiescence search, in which a side may stand on the static evaluation, or capture or queen.
func (s *alphaBeta) search(plies int, alpha, beta Centipawns) Centipawns {
	s.nodes--
	first := len(s.moves)
	s.moves = s.board.AppendMoves(s.moves)
	moves := s.moves[first:]
	defer func() { s.moves = s.moves[:first] }()
	if len(moves) == 0 && s.board.InCheck() {
		return -mated
	}
	if len(moves) == 0 || s.nodes < 0 {
		return 0
	}
	forcing := 0
	for i, m := range moves {
		if m.Promotion == s.queen || m.Promotion == chess.NoRole && s.board.IsCapture(m) {
			moves[i], moves[forcing] = moves[forcing], m
			forcing++
		}
	}
	if plies <= 0 {
		alpha = max(alpha, s.evaluate())
		moves = moves[:forcing]
	}
	for i := 0; i < len(moves) && alpha < beta; i++ {
		undo := s.board.Play(moves[i])
		alpha = max(alpha, -s.search(plies-1, -beta, -alpha))
		s.board.TakeBack(undo)
	}
	return alpha
}

func (s *alphaBeta) valueOf(role chess.Role) Centipawns {
	if s.values[role] == 0 {
		s.values[role] = Centipawns(100 * PieceValue(s.board.Rules(), role))
	}
	return s.values[role]
}

// evaluate is the static evaluation for the side to move: the material, and how far the pawns have come.
func (s *alphaBeta) evaluate() Centipawns {
	var pieces, pawns [2]Centipawns
	for sq, piece := range s.board.Men() {
		switch piece.Role() {
		case chess.King:
		case chess.Pawn:
			steps := stepsToGo(&s.board, piece.Color(), sq)
			pawns[piece.Color()] += Centipawns(90 + 80/(steps*steps))
		default:
			pieces[piece.Color()] += s.valueOf(piece.Role())
		}
	}
	us := s.board.Turn()
	them := us.Other()
	lead := pieces[us] + pawns[us] - pieces[them] - pawns[them]
	ahead := us
	if lead < 0 {
		ahead = them
	}
	// A lead of a minor piece or less seldom wins without pawns. In a pawn ending, one pawn mostly does.
	switch {
	case pawns[ahead] == 0 && pieces[ahead]-pieces[ahead.Other()] <= 300:
		return lead / 8
	case pieces[us]+pieces[them] == 0:
		return 2 * lead
	default:
		return lead
	}
}
