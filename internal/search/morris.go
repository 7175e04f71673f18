package search

import "github.com/verdict-solver/verdict/morris"

// Morris proves quick wins. Its transposition table is a map, which grows with the effort that it is given.
// The zero Morris is ready to use. It is not safe for concurrent use.
type Morris struct {
	transpositions map[morris.Position]winBounds
	keys           [MaxPlies + 1]morris.Move // by the plies left: the last move that decided a position
}

// Within reports whether a valid position is decided within a number of plies, whatever the loser does.
func (s *Morris) Within(effort *Effort, p morris.Position, plies int) bool {
	if !effort.visit(0) {
		return false
	}
	attacks := plies%2 == 1
	if wins, known := s.transpositions[p].answer(plies); attacks && known {
		return wins
	}
	moves := p.AppendMoves(make([]morris.Move, 0, 64))
	decided := !attacks && (plies > 0 || len(moves) == 0)
	for i := 0; i < len(moves) && plies > 0 && decided != attacks; i++ {
		decided = s.Within(effort, p.After(moves[i]), plies-1)
		if decided {
			s.keys[plies] = moves[i]
		}
	}
	if attacks && effort.err == nil {
		if s.transpositions == nil {
			s.transpositions = map[morris.Position]winBounds{}
		}
		s.transpositions[p] = s.transpositions[p].with(plies, decided)
	}
	return decided
}

// Key returns the first move of the win that Within has just found in so many plies.
func (s *Morris) Key(plies int) morris.Move { return s.keys[plies] }
