package morris

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The three ways in which ParseMove fails. Its errors wrap one of them.
var (
	ErrUnreadableMove = errors.New("unreadable move")
	ErrIllegalMove    = errors.New("illegal move")
	ErrAmbiguousMove  = errors.New("ambiguous move")
)

// String returns such text as "d6", "d6xb4", "a1-a4" or "a1-a4xb2".
func (m Move) String() string {
	text := m.To.String()
	if m.From != NoPoint {
		text = m.From.String() + "-" + text
	}
	if m.Take != NoPoint {
		text += "x" + m.Take.String()
	}
	return text
}

var writtenMove = regexp.MustCompile(`^(?:(?:([a-g][1-7])-?|(\d\d?)-))?([a-g][1-7]|\d\d?)(?:[x×]([a-g][1-7]|\d\d?))?[!?+#]*$`)

// readMove reads a move, legal or not.
func readMove(text string) (Move, error) {
	parts := writtenMove.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return Move{}, fmt.Errorf("%w %.20q", ErrUnreadableMove, text)
	}
	var points [3]Point
	for i, name := range [...]string{parts[1] + parts[2], parts[3], parts[4]} {
		if number, _ := strconv.Atoi(name); number >= 1 && number <= PointCount {
			points[i] = readingOrder[number-1]
			continue
		}
		point, err := ParsePoint(name)
		if err != nil && name != "" {
			return Move{}, fmt.Errorf("%w %.20q: %w", ErrUnreadableMove, text, err)
		}
		points[i] = point
	}
	return Move{points[0], points[1], points[2]}, nil
}

// ParseMove reads a legal move as [Move.String] writes it, or with PlayOK's
// numbers for the points, such as "10-1x23". The capture may be left out where
// there is only one.
func (p Position) ParseMove(text string) (Move, error) {
	written, err := readMove(text)
	if err != nil {
		return Move{}, err
	}
	var matches []Move
	for _, m := range p.Moves() {
		if m.From == written.From && m.To == written.To && (m.Take == written.Take || written.Take == NoPoint) {
			matches = append(matches, m)
		}
	}
	switch len(matches) {
	case 0:
		return Move{}, fmt.Errorf("%w %.20q in %s: %s", ErrIllegalMove, text, p, p.whyIllegal(written))
	case 1:
		return matches[0], nil
	default:
		return Move{}, fmt.Errorf("%w %.20q: it closes a mill, so say which stone it takes, as in %s", ErrAmbiguousMove, text, matches[0])
	}
}

// whyIllegal says what is wrong with an illegal move.
func (p Position) whyIllegal(m Move) string {
	mover, other := p.sides[p.turn], p.sides[p.turn.Other()]
	switch {
	case mover.Total() < MinStones:
		return "the game is over"
	case mover.Hand > 0 && m.From != NoPoint:
		return fmt.Sprintf("%s must place a stone", p.turn)
	case mover.Hand == 0 && m.From == NoPoint:
		return fmt.Sprintf("%s has no stone in hand", p.turn)
	case m.From != NoPoint && !mover.Board.Has(m.From):
		return fmt.Sprintf("%s has no stone on %s", p.turn, m.From)
	case !p.empty().Has(m.To):
		return fmt.Sprintf("%s is taken", m.To)
	case m.From != NoPoint && mover.Total() > MinStones && !m.From.Stones().Neighbors().Has(m.To):
		return fmt.Sprintf("%s is not next to %s", m.To, m.From)
	case !(mover.Board &^ m.From.Stones()).Closers().Has(m.To):
		return "it closes no mill"
	case !other.Board.Has(m.Take):
		return fmt.Sprintf("%s has no stone on %s", p.turn.Other(), m.Take)
	default:
		return fmt.Sprintf("the stone on %s stands in a mill", m.Take)
	}
}
