package page

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// unplayableView says what is wrong with an entry, and gives no result and no moves.
func (sc *scene) unplayableView() *view {
	v := sc.blankView()
	switch {
	case sc.position != nil:
		fault := game.EditorOf(sc.position).Fault()
		v.Verdict = "Illegal position: " + fault.Cause + "."
		for _, oddity := range sc.position.Oddities()[1:] {
			v.Remarks = append(v.Remarks, phrase.Sentence(oddity))
		}
		for _, fix := range fault.Fixes {
			v.Fixes = append(v.Fixes, viewFix{fix.Change, fix.Position.String()})
		}
	case sc.judgeAnswer != nil:
		v.Verdict = "This problem has rules of its own, so its board cannot be played on."
		v.Picture = sc.judgeAnswer.Picture
	case sc.sketch != nil:
		v.Position = strings.TrimSpace(sc.Text)
		v.Game = gameName(adapter.OfText(v.Position).Name)
		v.Picture = game.DisplayOf(sc.sketch).Picture()
		v.Verdict = "Illegal position: " + text.WithoutFirstLine(sc.fault).Error() + "."
	default:
		v.Verdict = "This entry is not a position."
		v.Remarks = append(v.Remarks, phrase.Sentence(sc.fault.Error()))
	}
	return v
}

// sketchOf returns the board of an unfinished set-up that is no position of its game, or nil if the text has none.
func sketchOf(written string) (board game.Position) {
	written = strings.TrimSpace(written)
	if sketch := adapter.OfText(written).Sketch; sketch != nil {
		board, _, _ = sketch(written) // it is nil after an error
	}
	return board
}
