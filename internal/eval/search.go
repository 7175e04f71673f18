package eval

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Mated is the lead of a side that is seen to mate.
const Mated Centipawns = 5000

// Search guesses who is ahead by an ordinary alpha-beta search, with quiescence and a transposition table. It keeps the
// table from one position to the next, so it sees more of a game if it goes through that backward. It is not safe for concurrent use.
type Search struct {
	*Ordering
	board     chess.Position
	table     []transposition
	path      []uint64 // the keys of the positions that lead to the board
	nodesLeft int
}

type transposition struct {
	check       uint32 // the part of the key that does not pick the entry
	least, most int16  // bounds on the lead
	move        chess.Move
	plies       int8
}

// NewSearch returns a search whose table has 2^tableBits entries of 16 bytes.
func NewSearch(rules chess.Rules, tableBits int) *Search {
	return &Search{Ordering: NewOrdering(rules), table: make([]transposition, 1<<tableBits)}
}

// Guess returns the lead of the side to move. It deepens a ply at a time until some nodes are spent, and goes by the last depth that it finished.
func (s *Search) Guess(p *chess.Position, nodes int) (lead Centipawns) {
	const mostPlies = 48
	s.board = *p
	s.nodesLeft = nodes
	for plies := 1; plies <= mostPlies && lead > -Mated && lead < Mated; plies++ {
		found := s.search(plies, -Mated, Mated)
		if s.nodesLeft < 0 {
			break
		}
		lead = found
	}
	return lead
}

// search returns the lead of the side to move, or a bound on it if that is not between alpha and beta.
func (s *Search) search(plies int, alpha, beta Centipawns) Centipawns {
	const longestPath = 100
	if plies <= 0 || len(s.path) >= longestPath {
		return s.quiesce(alpha, beta)
	}
	s.nodesLeft--
	key := Hash(&s.board)
	if slices.Contains(s.path[max(0, len(s.path)-s.board.Clock()):], key) {
		return 0
	}
	entry := &s.table[key&uint64(len(s.table)-1)]
	var first chess.Move
	if entry.check == uint32(key>>32) {
		first = entry.move
		switch least, most := Centipawns(entry.least), Centipawns(entry.most); {
		case int(entry.plies) < plies:
		case least >= beta || least == most:
			return least
		case most <= alpha:
			return most
		}
	}
	s.path = append(s.path, key)
	lead, best := s.searchMoves(plies, alpha, beta, first)
	s.path = s.path[:len(s.path)-1]
	if s.nodesLeft >= 0 {
		*entry = transposition{uint32(key >> 32), int16(lead), int16(lead), best, int8(plies)}
		if lead <= alpha {
			entry.least = int16(-Mated)
		}
		if lead >= beta {
			entry.most = int16(Mated)
		}
	}
	return lead
}

// searchMoves is a principal variation search. It looks a ply further after a check.
// After a late quiet move it first looks less far, and near the leaves not at all.
func (s *Search) searchMoves(plies int, alpha, beta Centipawns, first chess.Move) (lead Centipawns, best chess.Move) {
	const earlyMoves, fewPlies, movesPerPly = 2, 2, 4
	p := &s.board
	moves := s.List(p)
	defer s.Drop(&moves)
	if moves.Len() == 0 {
		return s.ending(), best
	}
	lead = -Mated
	for tried := 0; lead < beta && s.nodesLeft >= 0; tried++ {
		m, ok := s.Next(p, &moves, first)
		if !ok {
			break
		}
		undo := p.Play(m)
		floor, deeper := max(alpha, lead), plies-1
		found := floor + 1
		switch {
		case p.InCheck() && len(s.path) < 2*plies+4:
			deeper++
		case p.Clock() == 0 || tried < earlyMoves:
		case plies > fewPlies:
			found = -s.search(deeper-max(1, bits.Len(uint(tried))*bits.Len(uint(plies))/4), -floor-1, -floor)
		case tried >= movesPerPly*(plies+1) && lead > -Mated:
			found = lead
		}
		if tried > 0 && found > floor {
			found = -s.search(deeper, -floor-1, -floor)
		}
		if tried == 0 || found > floor && found < beta {
			found = -s.search(deeper, -beta, -floor)
		}
		p.TakeBack(undo)
		if tried == 0 || found > lead {
			lead, best = found, m
		}
	}
	if lead >= beta {
		s.Reward(p, best, plies*plies)
	}
	return lead, best
}

// ending is the lead of a side that has no move.
func (s *Search) ending() Centipawns {
	if s.board.InCheck() {
		return -Mated
	}
	return 0
}

// quiesce lets a side stand on the static evaluation, or capture or queen.
func (s *Search) quiesce(alpha, beta Centipawns) Centipawns {
	s.nodesLeft--
	p := &s.board
	lead := s.Lead(p)
	if lead >= beta {
		return lead
	}
	moves := s.List(p)
	defer s.Drop(&moves)
	if moves.Len() == 0 {
		return s.ending()
	}
	for lead < beta && s.nodesLeft >= 0 {
		m, ok := s.Next(p, &moves, chess.Move{})
		if !ok || !s.IsGain(p, m) {
			break
		}
		undo := p.Play(m)
		lead = max(lead, -s.quiesce(-beta, -max(alpha, lead)))
		p.TakeBack(undo)
	}
	return lead
}
