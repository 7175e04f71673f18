package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// Reviewed is a game with its review.
type Reviewed struct {
	Record verdict.Record
	verdict.Review
	// File names the game's file, where there may be several.
	File string

	start         verdict.Position
	player        Player
	defender      verdict.Side // the side that is taken to play for a draw
	contradiction *contradiction
}

// Holder leads to a reviewed game. The public type holds its own in this way, so that the command can add the games up.
type Holder interface{ held() *Reviewed }

// Of returns the game of a holder.
func Of(h Holder) Reviewed { return *h.held() }

// Handle is a Holder that has its game at hand.
type Handle struct{ reviewed *Reviewed }

// Hold returns the handle of a game.
func Hold(r Reviewed) Handle { return Handle{&r} }

func (h Handle) held() *Reviewed { return h.reviewed }

// NewReviewed keeps of a review what concerns a player.
func NewReviewed(record verdict.Record, review verdict.Review, player Player) Reviewed {
	r := Reviewed{Record: record, Review: review, start: record.History.Start(), player: player}
	r.defender = r.findDefender()
	r.contradiction = r.findContradiction()
	for _, side := range sides {
		if !r.concerns(side) {
			r.leaveOut(side)
		}
	}
	return r
}

var sides = []verdict.Side{verdict.White, verdict.Black}

// moverAt returns the side that plays a ply, counted from 1 at a start.
func moverAt(start verdict.Position, ply int) verdict.Side {
	if ply%2 == 1 {
		return start.Turn()
	}
	return start.Turn().Other()
}

func moveNumber(start verdict.Position, ply int) int { return input.MoveNumber(game.Of(start), ply) }

func (r Reviewed) mover(ply int) verdict.Side { return moverAt(r.start, ply) }

func (r Reviewed) concerns(side verdict.Side) bool { return r.player.plays(r.Record, side) }

func (r *Reviewed) leaveOut(side verdict.Side) {
	r.Plies = slices.DeleteFunc(slices.Clone(r.Plies), func(p verdict.Ply) bool { return r.mover(p.Number) == side })
	for i, standing := range r.Standings {
		isLast := i == len(r.Standings)-1
		switch {
		case r.mover(i+1) != side, r.isPastEnd(i + 1):
		case standing.Judged:
			r.Judged--
		case !isLast || standing.Possible.Result() == outcome.Unknown:
			r.Unknown--
		}
	}
}

// findDefender returns the side which more of its choices would have lost a draw.
func (r Reviewed) findDefender() verdict.Side {
	lead := 0.0 // of the first mover's risk over the other's
	for _, p := range r.Plies {
		if p.Before != outcome.Draw {
			continue
		}
		risk := float64(p.Choices-len(p.Best)-p.Unproved) / float64(p.Choices)
		if p.Number%2 == 0 {
			risk = -risk
		}
		lead += risk
	}
	if lead >= 0 {
		return r.mover(1)
	}
	return r.mover(2)
}

// duals returns the moves that would have served in place of one that kept the result.
func (r Reviewed) duals(p verdict.Ply) []verdict.Dual {
	if p.Before == outcome.Draw && r.mover(p.Number) != r.defender {
		return nil
	}
	return p.Duals
}

// HasFindings reports whether the game has a mistake, a dual, or a result that the board contradicts.
func (r Reviewed) HasFindings() bool {
	return r.contradiction != nil || slices.ContainsFunc(r.Plies, func(p verdict.Ply) bool { return p.IsMistake() || len(r.duals(p)) > 0 })
}

// PositionBefore returns the position in which a ply of a game was played.
func PositionBefore(h *verdict.History, ply int) verdict.Position {
	if ply == 1 {
		return h.Start()
	}
	return h.Move(ply - 1).After()
}

// turns numbers moves that start at a ply of the record.
func (r Reviewed) turns(ply int, moves []verdict.Move) []string {
	return phrase.Numbered(notations(moves), moveNumber(r.start, ply), r.mover(ply) == verdict.Black)
}

func (r Reviewed) numbered(p verdict.Ply) string {
	return r.turns(p.Number, []verdict.Move{p.Played.Move})[0]
}

// title names the game by its number and its players.
func (r Reviewed) title() string {
	title := fmt.Sprintf("Game %d", r.Record.Number)
	if r.File != "" {
		title += " of " + r.File
	}
	if playerName(r.Record, verdict.White)+playerName(r.Record, verdict.Black) != "" {
		title += fmt.Sprintf(": %.60s - %.60s", r.Record.Tag("White"), r.Record.Tag("Black"))
	}
	return text.Printable(title)
}

// change says what a mistake did.
func change(p verdict.Ply) string {
	if p.IsCursed {
		return "turns a win into a draw by the 50-move rule."
	}
	return changeOf(p.Possible, p.Played.Possible)
}

func changeOf(before, after outcome.Range) string {
	return fmt.Sprintf("turns %s into %s.", resultWords(before), resultWords(after))
}

// mistakeSentence names a mistake, and says what it did.
func (r Reviewed) mistakeSentence(p verdict.Ply) string { return r.numbered(p) + "? " + change(p) }

// resultWords is for a range that rules some result out.
func resultWords(r outcome.Range) string {
	switch r.Worst {
	case r.Best:
		return fmt.Sprint("a ", r.Worst)
	case outcome.Draw:
		return "at least a draw"
	default:
		return "at most a draw"
	}
}

func onlyMove(p verdict.Ply) string {
	return fmt.Sprintf("is the only move that keeps the %s.", p.Before)
}

func (r Reviewed) distance(m verdict.MoveWorth) string {
	if label := Distance(r.Final, m.Worth); label != "" {
		return " (" + label + ")"
	}
	return ""
}

func (r Reviewed) withDistance(m verdict.MoveWorth) string { return m.Move.Notation() + r.distance(m) }

// instead lists the moves that would have held, and says if there may be more.
func (r Reviewed) instead(p verdict.Ply) []string {
	moves := each(p.Best, r.withDistance)
	switch {
	case len(moves) == 0:
		return []string{"some other move; more --budget may find which"}
	case p.Unproved > 0:
		return append(moves, fmt.Sprintf("and perhaps others (%d not proved)", p.Unproved))
	default:
		return moves
	}
}

// dualGroup is the duals of one kind at a move.
type dualGroup struct {
	noun, label string
	moves       []string
}

func (g dualGroup) count() string { return phrase.Count(len(g.moves), g.noun) }

func (g dualGroup) sentence() string {
	return phrase.Capital(g.count()) + ": " + strings.Join(g.moves, ", ") + "."
}

// dualGroups sets the real duals of a move apart from its detours.
func (r Reviewed) dualGroups(p verdict.Ply) []dualGroup {
	places := map[verdict.DualKind]int{verdict.RealDual: 0, "": 1, verdict.Detour: 2}
	groups := []dualGroup{{noun: "dual", label: "Duals:"}, {noun: "possible dual", label: "Unsure:"}, {noun: "detour", label: "Detours:"}}
	for _, d := range r.duals(p) {
		g := &groups[places[d.Kind]]
		g.moves = append(g.moves, r.withDistance(d.MoveWorth))
	}
	return slices.DeleteFunc(groups, func(g dualGroup) bool { return len(g.moves) == 0 })
}
