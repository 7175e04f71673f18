package report

import (
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

// Finding is something that a Sheet says about one place in its game.
type Finding struct {
	Kind FindingKind `json:"kind"`
	// Path is the moves that lead there. What says what is found, and Why gives the reason.
	Path []string `json:"path"`
	What string   `json:"what"`
	Why  string   `json:"why"`
	// Held is the moves that keep the result, each in place of the path's last. Open counts those that may.
	Held Steps `json:"held"`
	Open int   `json:"open"`
	// Line is play from there that shows the reason.
	Line Steps `json:"line"`
	// HeldSign and LineSign are the standings after a move that holds, and all along the line.
	HeldSign string `json:"heldSign"`
	LineSign string `json:"lineSign"`
	// Exercise is the position before a mistake. NeedsFifty is set if it is one only under the 50-move rule.
	Exercise   string `json:"exercise"`
	NeedsFifty bool   `json:"needsFifty"`
}

// FindingKind says how a finding is shown.
type FindingKind string

// The kinds. A flaw is one of a study or of analysis, and a doubt is not proved.
const (
	MistakeFinding FindingKind = "mistake"
	FlawFinding    FindingKind = "flaw"
	DualFinding    FindingKind = "dual"
	DoubtFinding   FindingKind = "doubt"
)

// findings takes the codes of the main line.
func (r Game) findings(mainLine []string) (all []Finding) {
	for _, p := range r.shownPlies() {
		if p.IsMistake() && !r.Study.HasStipulation() {
			all = append(all, r.mistakeFinding(p, mainLine[:p.Number]))
		}
	}
	if r.Study != nil {
		all = slices.Concat(all, r.cookFindings(), each(r.shownFaults(), r.faultFinding), r.dualFindings(mainLine), r.gapFindings())
	}
	for _, s := range r.Suspects {
		all = append(all, r.newFinding(DoubtFinding, mainLine[:s.Number], r.suspectSentence(s), nil))
	}
	return all
}

func (r Game) newFinding(kind FindingKind, path []string, what string, line game.Tree) Finding {
	return Finding{Kind: kind, Path: path, What: what, Held: r.held(nil), Line: NewSteps(r.Record.Start, len(path), line.Moves())}
}

func (r Game) held(moves []solve.MoveWorth) Steps {
	return Steps{each(moves, func(m solve.MoveWorth) string { return m.Move.String() }), each(moves, r.withDistance)}
}

func codesOf(path review.Path) []string {
	return each(path.Nodes, func(n *game.Node) string { return n.Move.String() })
}

func (r Game) mistakeFinding(p review.Ply, path []string) Finding {
	f := r.newFinding(MistakeFinding, path, r.numbered(p)+"? "+change(p), p.Refutation)
	f.Why = p.Reason
	f.Held, f.Open = r.held(p.Best), p.Unproved
	f.HeldSign, f.LineSign = signOf(r.Mover(p.Number), p.Possible), signOf(r.Mover(p.Number), p.Played.Possible)
	f.Exercise, f.NeedsFifty = p.Played.Move.From().String(), p.NeedsFifty
	return f
}

func (r Game) faultFinding(fault review.Fault) Finding {
	f := r.newFinding(FlawFinding, codesOf(fault.Path), r.faultSentence(fault), fault.Line)
	if fault.Cause != nil {
		f.Why = phrase.Sentence(text.Printable(fault.Cause.Error()))
		return f
	}
	f.Why = fault.Reason
	f.LineSign = signOf(fault.Position.Turn(), fault.Possible)
	if fault.Kind == review.BadMove {
		f.Held = r.held(fault.Instead)
		f.HeldSign = signOf(fault.Position.Turn().Other(), fault.Before)
	}
	return f
}

// cookFindings has one for each cook that has a line, and one that lists all the first moves that work.
func (r Game) cookFindings() (all []Finding) {
	key := codesOf(r.Study.Key)
	if len(key) == 0 {
		return nil
	}
	for _, cook := range r.Study.Rivals {
		if cook.Reason != "" {
			path := append(slices.Clone(key[:len(key)-1]), cook.Move.String())
			f := r.newFinding(FlawFinding, path, r.turns(len(key), []game.BoundMove{cook.Move})[0]+" is a cook.", cook.Line)
			f.Why = cook.Reason
			f.LineSign = signOf(r.Mover(len(key)), cook.Possible)
			all = append(all, f)
		}
	}
	if groups := r.rivalGroups(); len(r.Study.Rivals) > len(all) {
		all = append(all, r.newFinding(DualFinding, key[:len(key)-1], "Other first moves work. "+strings.Join(each(groups, dualGroup.sentence), " "), nil))
	}
	return all
}

func (r Game) dualFindings(mainLine []string) (all []Finding) {
	for _, p := range r.shownPlies() {
		if groups := r.dualGroups(p); len(groups) > 0 {
			f := r.newFinding(DualFinding, mainLine[:p.Number], r.numbered(p)+" is not the only way.", nil)
			f.Why = strings.Join(each(groups, dualGroup.sentence), " ")
			all = append(all, f)
		}
	}
	return all
}

func (r Game) gapFindings() []Finding {
	gaps := r.shownGaps()
	return each(gaps[:min(len(gaps), mostGaps)], func(g review.Gap) Finding {
		f := r.newFinding(DoubtFinding, codesOf(g.Path), "Not proved.", nil)
		f.Why = r.gapSentence(g)
		return f
	})
}
