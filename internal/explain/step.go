package explain

import (
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// step is a node of the tree while that grows. The root is one with no move.
type step struct {
	*game.Node
	parent *step
	next   []*step // as the node's replies
	edge   *edge
	at     *spot // after the move
	ply    int
	// moveNumber is set only at the root.
	moveNumber int
	hero       game.Side
	// origin is the root, or the mistake that the step's line refutes.
	origin *step
	isMain bool
	// weight is how much the step's line matters, from 1 down.
	weight float64
	// offers is the moves that were passed over after this one.
	offers []offer
	// clauses has the text of each fact, in a form that can follow other words.
	clauses map[game.FactKind]string
}

func newRoot(at *spot, hero game.Side) *step {
	root := &step{Node: &game.Node{}, at: at, moveNumber: at.MoveNumber(), hero: hero, isMain: true, weight: 1}
	root.origin = root
	return root
}

// add makes a move after a step. If that is a mistake, the other side becomes the hero.
func (x *explainer) add(parent *step, e *edge) *step {
	// A position that two lines reach has one spot, whose move number may be the other line's.
	from := parent.at.Position
	if parent.parent != nil {
		from = parent.Move.After()
	}
	s := &step{
		Node: &game.Node{Move: game.Bind(from, e.Move.Code)}, parent: parent, edge: e, at: x.after(e), ply: parent.ply + 1,
		hero: parent.hero, origin: parent.origin, isMain: parent.isMain && len(parent.next) == 0 && !e.fails(), weight: parent.weight,
	}
	if e.fails() {
		s.hero = s.at.Turn()
		s.origin = s
	}
	parent.next = append(parent.next, s)
	parent.Replies = append(parent.Replies, s.Node)
	x.grown++
	return s
}

// remove takes a step out of the tree, with the line that follows it. It must be the last reply that was added to its parent.
func (x *explainer) remove(first *step) {
	parent := first.parent
	parent.next = parent.next[:len(parent.next)-1]
	parent.Replies = parent.Replies[:len(parent.next)]
	x.grown -= len(first.line())
	for _, s := range append(first.line(), parent) {
		if x.shown[s.at] == s && (s != parent || len(s.next) == 0) {
			delete(x.shown, s.at)
		}
	}
}

// isHeros reports whether the step is a move of the hero's.
func (s *step) isHeros() bool { return s.parent != nil && s.at.Turn() != s.hero }

// heroResult returns the hero's results that are not ruled out.
func (s *step) heroResult() outcome.Range { return s.at.resultFor(s.hero) }

// refutes reports whether the step is a mistake, or follows one.
func (s *step) refutes() bool { return s.origin.parent != nil }

func (s *step) captures() bool { return s.parent != nil && s.at.Men() < s.parent.at.Men() }

// earlier returns the last step before this one that meets a test, or nil.
func (s *step) earlier(meets func(*step) bool) *step {
	for s = s.parent; s != nil && !meets(s); {
		s = s.parent
	}
	return s
}

func (s *step) root() *step {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// branch returns the step with which this one's variation starts. It is not for the main line.
func (s *step) branch() *step {
	for s.parent.next[0] == s {
		s = s.parent
	}
	return s
}

// since returns the steps that lead from an earlier one to this one.
func (s *step) since(earlier *step) (steps []*step) {
	for ; s != earlier; s = s.parent {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

// earlierAt returns the last step before this one that has a position, or nil.
func (s *step) earlierAt(at *spot) *step {
	return s.earlier(func(before *step) bool { return before.at.identity == at.identity })
}

func (s *step) repeats() bool { return s.earlierAt(s.at) != nil }

// line returns the step, its first reply, and so on.
func (s *step) line() []*step {
	line := []*step{s}
	for len(s.next) > 0 {
		s = s.next[0]
		line = append(line, s)
	}
	return line
}

// state adds a fact to a step. Its text is given as a clause: with no full stop, and with no capital but that of a name.
func (s *step) state(fact game.Fact, clause string) {
	if s.clauses == nil {
		s.clauses = map[game.FactKind]string{}
	}
	s.clauses[fact.Kind] = clause
	fact.Text = phrase.Sentence(clause)
	s.Facts = append(s.Facts, fact)
}

func (s *step) has(kind game.FactKind) bool { return s.clauses[kind] != "" }

// mover names the side that is to move after a step, and waiter the other.
func (s *step) mover() string  { return phrase.Capital(s.at.Turn()) }
func (s *step) waiter() string { return phrase.Capital(s.at.Turn().Other()) }

// written returns a step's move with its number and its mark.
func (s *step) written() string { return writtenLine([]*step{s}) }

func writtenLine(steps []*step) string {
	nodes := make([]*game.Node, len(steps))
	for i, s := range steps {
		nodes[i] = s.Node
	}
	root := steps[0].root()
	return strings.Join(game.Written(renumbered{root.at.Position, root.moveNumber}, steps[0].ply, nodes), " ")
}

// renumbered is a position with the move number that it has in some game.
type renumbered struct {
	game.Position
	number int
}

func (p renumbered) MoveNumber() int { return p.number }
