package report

import (
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
)

// Branch is a move of a tree, for the page. A tree is a list of them, in which each comes before its replies, and the main line's before its rivals.
type Branch struct {
	// Parent is the place in the list of the move before, or -1.
	Parent int    `json:"parent"`
	Code   string `json:"code"`
	// Name has the move's number and its mark.
	Name string `json:"name"`
	// Gist is the words that follow it in the tree, and Note those for when the board shows it.
	Gist string `json:"gist,omitempty"`
	Note string `json:"note,omitempty"`
	// Labels are the squares that are set off after it.
	Labels []draw.Label `json:"labels,omitempty"`
}

// brancher lists trees of a game that has a start.
type brancher struct {
	start game.Position
	// describe fills in the rest of a branch, given its parent, which is the zero Branch for a first move.
	describe func(b *Branch, n *game.Node, parent Branch)
	all      []Branch
}

// add lists a tree whose first move is some ply, and follows the branch at a place.
func (l *brancher) add(tree game.Tree, ply, parent int) {
	for ; len(tree) > 0; tree, ply = tree[0].Replies, ply+1 {
		b := Branch{Parent: parent, Code: tree[0].Move.String(), Name: game.Written(l.start, ply, tree[:1])[0]}
		l.describe(&b, tree[0], l.at(parent))
		place := len(l.all)
		l.all = append(l.all, b)
		for rival := 1; rival < len(tree); rival++ {
			l.add(tree[rival:rival+1], ply, parent)
		}
		parent = place
	}
}

func (l *brancher) at(place int) Branch {
	if place < 0 {
		return Branch{}
	}
	return l.all[place]
}

// Reasons is an explanation, for the page.
type Reasons struct {
	Summary string `json:"summary"`
	// Labels are the squares that are set off, and Legend says what they mean.
	Labels  []draw.Label `json:"labels"`
	Legend  string       `json:"legend"`
	Tree    []Branch     `json:"tree"`
	Caveats []string     `json:"caveats"`
}

// NewReasons shapes the explanation of the position after some plies of a game.
func NewReasons(e explain.Explanation, start game.Position, plies int) Reasons {
	legend, labels := drawn(e.Facts)
	l := brancher{start: start, all: []Branch{}, describe: func(b *Branch, n *game.Node, parent Branch) {
		b.Gist = gistsOf(n, len(n.Replies) == 0)
		b.Note = strings.Join(each(n.Facts, func(f game.Fact) string { return f.Text }), " ")
		// A zone holds only with the other king and the turn as they are. The other squares hold wherever the kings go.
		if legend.Kind != game.FactZone && (b.Parent < 0 || parent.Labels != nil) && isQuietKingMove(n.Move) {
			b.Labels = labels
		}
	}}
	l.add(e.Tree, plies+1, -1)
	reasons := Reasons{Summary: e.Summary, Labels: append([]draw.Label{}, labels...), Tree: l.all, Caveats: []string{}}
	if len(labels) > 0 {
		reasons.Legend = legend.Text
	}
	line := e.Tree.MainLine()
	if plies, hasLength := e.Value.Plies(); hasLength && len(line) > 0 && len(line) < plies && line[len(line)-1].Move.After().Ending() != game.Playing {
		reasons.Caveats = append(reasons.Caveats, "The loser can last longer than in the first line, which follows the defence that is most testing.")
	}
	if isPartial(e.Tree) {
		reasons.Caveats = append(reasons.Caveats, partialCaveat)
	}
	return reasons
}

func isQuietKingMove(m game.BoundMove) bool {
	men := game.DisplayOf(m.From()).Picture().Men
	return strings.EqualFold(men[m.Places().From], "K") && m.After().Men() == len(men)
}

// variations returns a record's tree with its author's comments. It is empty if there is only a main line.
func (r Game) variations() []Branch {
	if !r.Record.HasVariations() {
		return nil
	}
	l := brancher{start: r.Record.Start, describe: func(b *Branch, n *game.Node, _ Branch) {
		b.Gist = strings.TrimSpace(strings.Join(slices.Concat(n.Intro, n.Comments), " "))
	}}
	l.add(r.Record.Tree().Root.Replies, 1, -1)
	return l.all
}
