package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/review"
)

// verdictTag is the tag that a study's verdict goes to. A later check replaces it.
const verdictTag = "StudyVerdict"

// WritePGN gives the game back with all that it held, and the findings as comments and variations. Those that it has already are not added again.
func (r Game) WritePGN(w io.Writer) {
	a := annotator{Game: r, movetext: movetext{start: r.Record.Start, amended: map[*game.Node]*game.Node{}}}
	record := *r.Record.Game
	record.Tags = r.Record.StandardTags()
	if r.Study == nil {
		a.root = r.Record.Tree().Root
	} else {
		a.root, a.lead = r.Study.Root, review.OwnLead
	}
	a.mainLine = a.root.Replies.MainLine()[:r.Record.Plies]
	a.addFindings()
	a.keepMainLine()
	if r.Study != nil && (r.Study.Verdict != review.Undecided || record.Tag(verdictTag) != "") {
		record.SetTag(verdictTag, string(r.Study.Verdict))
	}
	a.add(pgn.Comment, a.current(a.root).Comments...)
	a.addTree(a.start, 1, a.current(a.root).Replies)
	if c := r.Contradiction; c != nil && !slices.ContainsFunc(a.out, func(t pgn.Token) bool { return t.Kind == pgn.Comment && isWorded(t.Text, r.tell(c)) }) {
		a.add(pgn.Comment, r.tell(c))
	}
	record.Tokens = a.out
	if record.IsRemark() {
		record.Result = pgn.Unfinished // it is a game, though only comments are left
	}
	record.Write(w)
}

// annotator adds the findings to a game's tree, which it leaves as it is: see movetext.amended. It knows a move by the path to it.
type annotator struct {
	Game
	movetext
	root     *game.Node
	mainLine []*game.Node
	// lead starts each comment that is added to analysis, and is empty for a game's review.
	// Analysis gets no marks either, since they would be taken for the author's when it is checked again.
	lead string
}

// amend returns the copy that is written for the last move of a path, or for the root.
func (a *annotator) amend(path []*game.Node) *game.Node {
	n := a.root
	if len(path) > 0 {
		n = path[len(path)-1]
	}
	if a.amended[n] == nil {
		own := *n
		own.Comments, own.NAGs, own.Replies = slices.Clone(n.Comments), slices.Clone(n.NAGs), slices.Clone(n.Replies)
		a.amended[n] = &own
	}
	return a.amended[n]
}

// keepMainLine keeps the variations of a main line's illegal move from taking its place.
func (a *annotator) keepMainLine() {
	if len(a.mainLine) == 0 {
		return
	}
	if last := a.amend(a.mainLine); len(last.Replies) > 0 {
		a.addVariation(a.mainLine, &game.Node{Move: last.Move, Mark: last.Mark, Replies: last.Replies})
		last.Replies = nil
	}
}

// isWorded reports whether a comment starts with some words, however its lines were broken.
func isWorded(comment, words string) bool {
	return strings.HasPrefix(strings.Join(strings.Fields(comment), " "), words)
}

// note gives a move a glyph, unless that is empty, and a comment in two parts. It reports false,
// and adds nothing, if an earlier review has left a comment with the same first part.
func (a *annotator) note(path []*game.Node, glyph, gist, details string) bool {
	n := a.amend(path)
	if slices.ContainsFunc(n.Comments, func(comment string) bool { return isWorded(comment, a.lead+gist) }) {
		return false
	}
	if nag, ok := pgn.NAGOf(glyph); ok && a.lead == "" && string(n.Mark) != glyph && !slices.Contains(n.NAGs, nag) {
		n.NAGs = append(n.NAGs, nag)
	}
	n.Comments = slices.Insert(n.Comments, 0, a.lead+gist+details)
	return true
}

// addVariation adds one in place of the last move of a path.
func (a *annotator) addVariation(path []*game.Node, first *game.Node) {
	parent := a.amend(path[:len(path)-1])
	parent.Replies = append(parent.Replies, first)
}

// own returns a variation that is added, and that says so in analysis.
func (a *annotator) own(purpose string, m game.BoundMove, replies game.Tree) *game.Node {
	n := &game.Node{Move: m, Replies: replies}
	if a.lead != "" {
		n.Intro = []string{a.lead + purpose}
	}
	return n
}

// addSequel adds the play after a path, as a variation that repeats its last move.
func (a *annotator) addSequel(path []*game.Node, line game.Tree) {
	switch {
	case len(line) == 0:
	case len(path) > 0:
		again := a.own("the proof.", path[len(path)-1].Move, line)
		if a.lead == "" {
			again.Mark = game.WholePoint // as on the mistake itself
		}
		a.addVariation(path, again)
	case len(a.root.Replies) > 0:
		a.addVariation(a.root.Replies[:1], a.own("the proof.", line[0].Move, line[0].Replies))
	}
}

func (a *annotator) addFindings() {
	for _, p := range a.shownPlies() {
		a.addPly(a.mainLine[:p.Number], p)
	}
	for _, s := range a.Suspects {
		a.note(a.mainLine[:s.Number], "", "This "+doubtOf(s), "")
	}
	if a.Study == nil {
		return
	}
	if cooks := a.rivalGroups(); len(cooks) > 0 && a.Study.Key.IsMain() && a.note(a.Study.Key.Nodes, "", "other first moves work. ", strings.Join(each(cooks, dualGroup.sentence), " ")) {
		for _, cook := range a.Study.Rivals {
			if cook.Reason != "" {
				a.addVariation(a.Study.Key.Nodes, a.own("a cook. "+cook.Reason, cook.Move, cook.Line))
			}
		}
	}
	for _, f := range a.shownFaults() {
		if f.Kind != review.Illegal && a.note(f.Path.Nodes, "", faultNames[f.Kind]+". ", a.faultComment(f)) {
			a.addSequel(f.Path.Nodes, f.Line)
		}
	}
}

func (a *annotator) addPly(path []*game.Node, p review.Ply) {
	switch groups := a.dualGroups(p); {
	case p.IsMistake():
		if !a.note(path, "??", "This "+change(p), fmt.Sprintf(" Instead: %s. Why: %s", strings.Join(a.instead(p), ", "), p.Reason)) {
			break
		}
		if len(p.Best) > 0 {
			a.addVariation(path, a.own("better.", p.Best[0].Move, nil))
		}
		a.addSequel(path, p.Refutation)
	case p.IsOnlyMove():
		a.note(path, "□", "This "+onlyMove(p), "")
	case len(groups) > 0:
		a.note(path, "", strings.Join(each(groups, dualGroup.sentence), " "), "")
	}
}
