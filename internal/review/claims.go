package review

import (
	"context"
	"slices"
	"strconv"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/outcome"
)

// claimTree is a record's tree, with what its author claims of each position, and what is proved. It asks no solver.
type claimTree struct {
	input.Tree
	stipulation Stipulation
	start       game.Position
	fifty       bool
	isSetUp     bool
	// These are as in Study.
	isDisputed, isCutShort bool

	// stations has those that the record gives, in the order of its text. So the first is the start's, and each comes before those that follow from it.
	stations []*station
	mainLine []*station // from the start's, up to any null move
	// beforeKey is the first of those at which the side that solves is to move, and key is the next. Either may be nil.
	// If the record has no key, the best move that is found to work stands for it.
	beforeKey, key *station
	known          map[string]*knowledge
}

func newClaimTree(r input.Record, fifty bool) *claimTree {
	a := &claimTree{Tree: r.Tree(), start: r.Start, fifty: fifty, isSetUp: isSetUp(r), known: map[string]*knowledge{}}
	mainLine := a.Root.Replies.MainLine()[:r.Plies]
	if !a.IsUnread() {
		a.stipulation, a.isDisputed = stipulationOf(r, mainLine)
	}
	root := &station{knowledge: a.knowledgeOf(r.Start), node: a.Root, turn: r.Start.Turn(), isMain: true}
	if a.stipulation.isSet() {
		root.belief = met
	}
	root.believed = a.stipulation.meaning(root.belief, root.turn)
	root.claim = root.believed
	a.stations = []*station{root}
	a.addTree(root, r.Start, a.Root.Replies)
	a.followMainLine(len(mainLine))
	if i := slices.IndexFunc(a.mainLine, func(s *station) bool { return s.turn == a.stipulation.Side }); i >= 0 {
		a.beforeKey = a.mainLine[i]
		a.expand(a.beforeKey, failed)
		if i+1 < len(a.mainLine) {
			a.key = a.mainLine[i+1]
		}
	}
	return a
}

// followMainLine marks its stations, given its length.
func (a *claimTree) followMainLine(plies int) {
	s := a.stations[0]
	a.mainLine = []*station{s}
	for s.ply < plies && len(s.given) > 0 {
		s = s.given[0]
		s.isMain = true
		a.isCutShort = a.isCutShort || s.move.Code == game.Pass
		if !a.isCutShort {
			a.mainLine = append(a.mainLine, s)
		}
	}
	a.isCutShort = a.isCutShort || slices.ContainsFunc(a.Unplayable, func(u input.Unplayable) bool { return u.After == s.node })
}

// moveNumberAt returns the number of the move that is played at a station.
func (a *claimTree) moveNumberAt(s *station) int { return game.MoveNumberAt(a.start, s.ply+1) }

// isSolvers reports whether the move to a station is one of the side that solves. Without a stipulation, both sides are held to account.
func (a *claimTree) isSolvers(s *station) bool { return s.turn != a.stipulation.Side }

func (a *claimTree) keyOf(p game.Position) string {
	if a.fifty {
		return p.Identity() + " " + strconv.Itoa(p.Clock())
	}
	return p.Identity()
}

func (a *claimTree) knowledgeOf(p game.Position) *knowledge {
	key := a.keyOf(p)
	if a.known[key] == nil {
		a.known[key] = &knowledge{possible: outcome.Anything()}
		if p.HasTooFewMen() {
			a.known[key].possible = drawn
		}
	}
	return a.known[key]
}

// Know implements game.Source, so that explanations and duals can build on what is proved here.
func (a *claimTree) Know(_ context.Context, p game.Position, fifty bool) (game.Answer, error) {
	if k := a.known[a.keyOf(p)]; k != nil && k.possible != outcome.Anything() && fifty == a.fifty {
		return game.Answer{Bounds: game.Bounds{}.Within(k.possible), Origin: game.Proved}, nil
	}
	return game.Answer{}, nil
}

// newStation returns the station after a move, and its position.
func (a *claimTree) newStation(parent *station, from game.Position, m game.BoundMove, b belief) (*station, game.Position) {
	p := from.After(m.Code)
	believed := a.stipulation.meaning(b, p.Turn())
	return &station{
		knowledge: a.knowledgeOf(p), parent: parent, move: m, ply: parent.ply + 1, turn: p.Turn(), belief: b, believed: believed, claim: believed,
		isLinked: linksResults(from, m.Code, a.fifty),
	}, p
}

// addTree adds the stations of a tree that follows one.
func (a *claimTree) addTree(parent *station, from game.Position, tree game.Tree) {
	for len(tree) > 0 {
		n := tree[0]
		s, p := a.newStation(parent, from, n.Move, a.beliefAfter(parent, n))
		s.node = n
		s.sign = signOf(n, a.isSetUp)
		if s.sign != outcome.Unknown {
			s.claim = seenBy(s.turn, game.White, exactly(s.sign))
		}
		parent.given = append(parent.given, s)
		a.stations = append(a.stations, s)
		for other := 1; other < len(tree); other++ {
			if !slices.ContainsFunc(tree[other].Intro, isOwn) {
				a.addTree(parent, from, tree[other:other+1])
			}
		}
		parent, from, tree = s, p, n.Replies
	}
}

// expand adds the moves that the record leaves out at a station, with what it implies of them.
func (a *claimTree) expand(s *station, implied belief) {
	if s.isExpanded {
		return
	}
	s.isExpanded = true
	p := a.positionOf(s)
	for _, m := range game.SortByName(p, p.Moves()) {
		if !slices.ContainsFunc(s.given, func(next *station) bool { return next.move.Code == m }) {
			next, _ := a.newStation(s, p, game.Bind(p, m), implied)
			s.omitted = append(s.omitted, next)
		}
	}
}

func (a *claimTree) positionOf(s *station) game.Position {
	if s.parent == nil {
		return a.start
	}
	return s.move.After()
}

// visit calls a function with every station from one on, and its position, until that fails. It is quicker than to ask for each position.
func (a *claimTree) visit(s *station, p game.Position, f func(*station, game.Position) error) error {
	for {
		if err := f(s, p); err != nil {
			return err
		}
		for _, side := range slices.Concat(s.given[min(1, len(s.given)):], s.omitted) {
			if err := a.visit(side, p.After(side.move.Code), f); err != nil {
				return err
			}
		}
		if len(s.given) == 0 {
			return nil
		}
		s = s.given[0]
		p = p.After(s.move.Code)
	}
}

// isProvedTo reports whether a belief about a station is proved.
func (a *claimTree) isProvedTo(b belief, s *station) bool {
	return s.isProved(a.stipulation.meaning(b, s.turn))
}

// deduce carries what is proved along the moves, from the leaves back and then forward.
func (a *claimTree) deduce() {
	for _, s := range slices.Backward(a.stations) {
		s.learnFromMoves()
	}
	for _, s := range a.stations {
		for _, next := range slices.Concat(s.given, s.omitted) {
			if next.isLinked {
				next.narrow(outcome.Range{Worst: s.possible.Best.Opposite(), Best: outcome.Win})
			}
		}
	}
}
