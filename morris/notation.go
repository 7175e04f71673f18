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

// ParseMove reads a legal move as [Move.String] writes it, or with PlayOK's
// numbers for the points, such as "10-1x23". The capture may be left out where
// there is only one.
func (p Position) ParseMove(text string) (Move, error) {
	parts := writtenMove.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return Move{}, fmt.Errorf("%w %.20q", ErrUnreadableMove, text)
	}
	var points [3]Point
	for i, name := range [...]string{parts[1] + parts[2], parts[3], parts[4]} {
		var err error
		if number, _ := strconv.Atoi(name); number >= 1 && number <= PointCount {
			points[i] = readingOrder[number-1]
		} else if points[i], err = ParsePoint(name); err != nil && name != "" {
			return Move{}, fmt.Errorf("%w %.20q: %w", ErrUnreadableMove, text, err)
		}
	}
	var matches []Move
	for _, m := range p.Moves() {
		if m.From == points[0] && m.To == points[1] && (m.Take == points[2] || points[2] == NoPoint) {
			matches = append(matches, m)
		}
	}
	switch len(matches) {
	case 0:
		return Move{}, fmt.Errorf("%w %.20q in %s", ErrIllegalMove, text, p)
	case 1:
		return matches[0], nil
	default:
		return Move{}, fmt.Errorf("%w %.20q: it closes a mill, so say which stone it takes, as in %s", ErrAmbiguousMove, text, matches[0])
	}
}
