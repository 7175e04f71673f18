package ledger

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// step is a single position of which the claim is proved, because it is so after the claimant's move there, or after every
// move of the opponent's, or because a table says so.
type step struct {
	move chess.Move // the zero Move for a table's
	// clock is the highest with which it is proved. It is 0 unless the claim is a win under the 50-move rule.
	clock int16
	// height is the most plies that a win goes on by steps. While the position is being played out, it is onPath.
	height int32
}

const onPath = -1

// stepBytes is what a step takes in a map, beside its key.
const stepBytes = 48

// appendKey appends all that a position's value depends on, but for its clock.
func appendKey(key []byte, p *chess.Position) []byte {
	key = append(key, byte(p.Turn()), byte(p.Castling()), byte(p.EnPassant()), byte(p.EnPassant()>>8))
	for sq, piece := range p.Men() {
		key = append(key, byte(piece), byte(sq), byte(sq>>8))
	}
	return key
}

func (l *Ledger) clockOf(p *chess.Position) int16 {
	if l.Wins && l.Fifty {
		return int16(min(p.Clock(), chess.ClockLimit))
	}
	return 0
}

// stepAt returns the step that proves a position, if there is one. Only the thread that has the ledger to itself may use the steps.
func (l *Ledger) stepAt(p *chess.Position) (s step, ok bool) {
	if len(l.steps) > 0 {
		s, ok = l.steps[string(appendKey(make([]byte, 0, 64), p))]
	}
	return s, ok && s.clock >= l.clockOf(p)
}

// Guide gives the claimant's move in a position, or none where it expects the slices to prove the claim. It need not be right.
type Guide func(p *chess.Position) (m chess.Move, ok bool)

// Certify plays a position out, with the guide's moves for the claimant and every move for the opponent, as far as what is
// proved. If all play ends there, or in a mate or stalemate that suits the claimant, then the claim is proved of every position
// that it has met. Otherwise it proves nothing, and returns some of the positions at which play ends unproved.
//
// Play that comes back to a position goes on for ever, which is no loss and no win.
func (l *Ledger) Certify(t *workers.Thread, p *chess.Position, guide Guide) (gaps []chess.Position, err error) {
	c := certificate{Ledger: l, t: t, guide: guide, board: *p, met: map[string]step{}}
	defer func() { l.charge(-c.bytes) }()
	if _, err := c.playOut(); err != nil || len(c.gaps) > 0 {
		return c.gaps, err
	}
	c.bytes = 0
	for key, s := range c.met {
		// Where play ends, an earlier step or something else is the proof.
		if s.height > 0 {
			l.steps[key] = s
		}
	}
	return nil, nil
}

// certificate is a call of Certify under way.
type certificate struct {
	*Ledger
	t     *workers.Thread
	guide Guide
	board chess.Position
	met   map[string]step
	gaps  []chess.Position
	depth int // the plies from the start to the board
	bytes int // that met has been charged
}

const (
	mostGaps = 4096
	// longestPath keeps the stack small. Play that is not a win can go on far before it comes back.
	longestPath = 20_000
)

// playOut returns the height of the board.
func (c *certificate) playOut() (height int32, err error) {
	p := &c.board
	key := string(appendKey(make([]byte, 0, 64), p))
	if met, ok := c.met[key]; ok && met.clock >= c.clockOf(p) {
		if met.height == onPath && c.Wins {
			c.gaps = append(c.gaps, *p)
		}
		return max(0, met.height), nil
	}
	moves, isGap, err := c.movesToPlay()
	if err != nil {
		return 0, err
	}
	if isGap {
		c.gaps = append(c.gaps, *p)
	}
	s := step{clock: c.clockOf(p), height: onPath}
	c.note(key, s)
	for _, m := range moves {
		if len(c.gaps) >= mostGaps {
			break
		}
		undo := p.Play(m)
		c.depth++
		below, err := c.playOut()
		c.depth--
		p.TakeBack(undo)
		if err != nil {
			return 0, err
		}
		if below >= height {
			height, s.move = below+1, m
		}
	}
	s.height = height
	c.note(key, s)
	return height, nil
}

// note keeps a step, unless play has meanwhile come back to its position with a higher clock, and has gone on otherwise.
func (c *certificate) note(key string, s step) {
	met, ok := c.met[key]
	if !ok {
		c.bytes += len(key) + stepBytes
		c.charge(len(key) + stepBytes)
	}
	if s.clock >= met.clock {
		c.met[key] = s
	}
}

// movesToPlay returns the moves on which the claim rests. There are none if it is proved, or if the board is a gap.
func (c *certificate) movesToPlay() (moves []chess.Move, isGap bool, err error) {
	p := &c.board
	moves = p.Moves()
	switch {
	case len(moves) == 0 && p.InCheck():
		return nil, p.Turn() == c.Side, nil
	case len(moves) == 0:
		return nil, c.Wins, nil
	case c.clockOf(p) >= chess.ClockLimit || c.depth > longestPath:
		return nil, true, nil
	}
	if err := c.t.Check(); err != nil {
		return nil, false, err
	}
	if shown, err := c.Shows(c.t, p, nil); shown || err != nil {
		return nil, false, err
	}
	if p.Turn() != c.Side {
		return moves, false, nil
	}
	if m, ok := c.guide(p); ok && slices.Contains(moves, m) {
		return []chess.Move{m}, false, nil
	}
	return nil, true, nil
}
