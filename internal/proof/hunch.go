package proof

import (
	"math"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
)

// centipawns is a guess at how far a side is ahead.
type centipawns int

// hunch returns each side's lead after a short ordinary search. It only says which claim to try first.
func hunch(p *chess.Position) (lead [2]centipawns) {
	const mostPlies = 12
	h := hunter{board: *p, nodes: 30_000, queen: eval.BestPromotion(p.Rules())}
	for plies := 1; plies <= mostPlies; plies++ {
		score := h.search(plies, -mated, mated)
		if h.nodes < 0 {
			break
		}
		lead[p.Turn()] = score
		lead[p.Turn().Other()] = -score
	}
	return lead
}

// likelihood returns a claim's share of the time, given its side's lead.
func likelihood(lead centipawns, wins bool) float64 {
	const (
		decisive = 150 // the lead with which a win is as likely as not
		spread   = 110
		least    = 0.001
	)
	chance := func(lead centipawns) float64 { return 1 / (1 + math.Exp(float64(decisive-lead)/spread)) }
	if wins {
		return math.Sqrt(max(least, chance(lead)))
	}
	// That a side does not lose is of most use where neither wins.
	return math.Sqrt(max(least, 1-chance(lead)-chance(-lead)))
}

const (
	halfPawn centipawns = 50
	mated    centipawns = 5000
)

// hunter is an alpha-beta search that counts men, and how far the pawns have come.
type hunter struct {
	board chess.Position
	queen chess.Role                    // or what takes its place
	worth [math.MaxUint8 + 1]centipawns // by role, once it is met
	nodes int
	moves []chess.Move // a stack
}

// search plays every move for some plies, and then only captures and promotions.
func (h *hunter) search(plies int, alpha, beta centipawns) centipawns {
	h.nodes--
	first := len(h.moves)
	h.moves = h.board.AppendMoves(h.moves)
	moves := h.moves[first:]
	defer func() { h.moves = h.moves[:first] }()
	if len(moves) == 0 && h.board.InCheck() {
		return -mated
	}
	if len(moves) == 0 || h.nodes < 0 {
		return 0
	}
	forcing := 0
	for i, m := range moves {
		if m.Promotion == h.queen || m.Promotion == chess.NoRole && h.board.IsCapture(m) {
			moves[i], moves[forcing] = moves[forcing], m
			forcing++
		}
	}
	if plies <= 0 {
		alpha = max(alpha, h.count())
		moves = moves[:forcing]
	}
	for i := 0; i < len(moves) && alpha < beta; i++ {
		undo := h.board.Play(moves[i])
		alpha = max(alpha, -h.search(plies-1, -beta, -alpha))
		h.board.TakeBack(undo)
	}
	return alpha
}

func (h *hunter) worthOf(role chess.Role) centipawns {
	if h.worth[role] == 0 {
		h.worth[role] = centipawns(100 * eval.PieceValue(h.board.Rules(), role))
	}
	return h.worth[role]
}

// count returns the lead of the side to move.
func (h *hunter) count() centipawns {
	var pieces, pawns [2]centipawns
	last := h.board.Size().Ranks - 1
	for sq, piece := range h.board.Men() {
		switch piece.Role() {
		case chess.King:
		case chess.Pawn:
			steps := last - sq.Rank()
			if piece.Color() == chess.Black {
				steps = sq.Rank()
			}
			pawns[piece.Color()] += centipawns(90 + 80/(steps*steps))
		default:
			pieces[piece.Color()] += h.worthOf(piece.Role())
		}
	}
	us := h.board.Turn()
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
