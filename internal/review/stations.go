package review

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// analysis is a record's tree, with what its author claims of each position, and what is proved. It asks no solver.
type analysis struct {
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

// station is a position at one place of the tree.
type station struct {
	*knowledge
	parent *station
	// node is nil after a move that the record leaves out.
	node *game.Node
	move game.BoundMove
	// given follows the record's moves. omitted follows all the other legal ones, once isExpanded is set.
	given, omitted []*station
	ply            int
	turn           game.Side
	belief         belief
	// believed is the results that the belief allows the side to move. claim is the same, unless a sign says more.
	believed, claim outcome.Range
	// sign is White's result by that, or unknown.
	sign outcome.Result
	// isLinked is set if the results before and after the move bound one another, as in reviewer.isLinked.
	isLinked, isMain, isExpanded bool
}

// knowledge is what has been found of a position, and what has been tried. Stations that transpose share it.
type knowledge struct {
	possible outcome.Range
	value    outcome.Value // may have a distance
	lack     *store.LackError
	limit    game.Limit

	isSearched bool
	guess      guess
	// tried has the most time that a proof of each bound has had.
	tried map[outcome.Range]time.Duration
}

func (k *knowledge) narrow(to outcome.Range) { k.possible = k.possible.Intersect(to) }

func (k *knowledge) isProved(bound outcome.Range) bool  { return proves(k.possible, bound) }
func (k *knowledge) isRefuted(bound outcome.Range) bool { return refutes(k.possible, bound) }

func newAnalysis(r input.Record, fifty bool) *analysis {
	a := &analysis{Tree: r.Tree(), start: r.Start, fifty: fifty, isSetUp: isSetUp(r), known: map[string]*knowledge{}}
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
func (a *analysis) followMainLine(plies int) {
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
func (a *analysis) moveNumberAt(s *station) int { return game.MoveNumberAt(a.start, s.ply+1) }

// isSolvers reports whether the move to a station is one of the side that solves. Without a stipulation, both sides are held to account.
func (a *analysis) isSolvers(s *station) bool { return s.turn != a.stipulation.Side }

func (a *analysis) keyOf(p game.Position) string {
	if a.fifty {
		return p.Identity() + " " + strconv.Itoa(p.Clock())
	}
	return p.Identity()
}

func (a *analysis) knowledgeOf(p game.Position) *knowledge {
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
func (a *analysis) Know(_ context.Context, p game.Position, fifty bool) (game.Answer, error) {
	if k := a.known[a.keyOf(p)]; k != nil && k.possible != outcome.Anything() && fifty == a.fifty {
		return game.Answer{Bounds: game.Bounds{}.Within(k.possible), Origin: game.Proved}, nil
	}
	return game.Answer{}, nil
}

// newStation returns the station after a move, and its position.
func (a *analysis) newStation(parent *station, from game.Position, m game.BoundMove, b belief) (*station, game.Position) {
	p := from.After(m.Code)
	believed := a.stipulation.meaning(b, p.Turn())
	return &station{
		knowledge: a.knowledgeOf(p), parent: parent, move: m, ply: parent.ply + 1, turn: p.Turn(), belief: b, believed: believed, claim: believed,
		isLinked: m.Code != game.Pass && (!a.fifty || from.Clock() < game.ClockLimit),
	}, p
}

// addTree adds the stations of a tree that follows one.
func (a *analysis) addTree(parent *station, from game.Position, tree game.Tree) {
	for len(tree) > 0 && !slices.ContainsFunc(tree[0].Intro, isOwn) {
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
			a.addTree(parent, from, tree[other:other+1])
		}
		parent, from, tree = s, p, n.Replies
	}
}

// beliefAfter reads what the author means by a move. A mark turns the line against its mover. A variation without one may say by its last sign what it is there for.
func (a *analysis) beliefAfter(parent *station, n *game.Node) belief {
	isSolvers, startsVariation := parent.turn == a.stipulation.Side, len(parent.given) > 0
	switch {
	case !a.stipulation.isSet() || n.Move.Code == game.Pass:
		return unsaid
	case isMarkedBad(n) && isSolvers:
		return failed
	case isMarkedBad(n):
		return met
	case !startsVariation || !isSolvers && parent.belief == met:
		return parent.belief
	}
	line := game.Tree{n}.MainLine()
	if sign := signOf(line[len(line)-1], true); sign != outcome.Unknown && !slices.ContainsFunc(line, isMarkedBad) {
		if seenBy(a.stipulation.Side, game.White, exactly(sign)).Worst >= a.stipulation.Result {
			return met
		}
		return failed
	}
	// Beside the refutation of a try, an author also shows the defences that do not refute it.
	if !isSolvers && n.Mark != game.OnlyMove {
		return unsaid
	}
	return parent.belief
}

// hasMark reports whether a move has one of some marks, as its first or as a later one.
func hasMark(n *game.Node, marks ...game.Mark) bool {
	return slices.Contains(marks, n.Mark) || slices.ContainsFunc(n.NAGs, func(nag uint8) bool { return slices.Contains(marks, game.Mark(pgn.MarkOf(nag))) })
}

func isMarkedBad(n *game.Node) bool { return hasMark(n, game.HalfPoint, game.WholePoint) }

// expand adds the moves that the record leaves out at a station, with what it implies of them.
func (a *analysis) expand(s *station, implied belief) {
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

func (a *analysis) positionOf(s *station) game.Position {
	if s.parent == nil {
		return a.start
	}
	return s.move.After()
}

// visit calls a function with every station from one on, and its position, until that fails. It is quicker than to ask for each position.
func (a *analysis) visit(s *station, p game.Position, f func(*station, game.Position) error) error {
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

// isOpen reports whether a station's claim is neither proved nor refuted, or if it has none, whether its result is unknown.
func (s *station) isOpen() bool {
	if s.claim == outcome.Anything() {
		return s.possible.Result() == outcome.Unknown
	}
	return !s.isProved(s.claim) && !s.isRefuted(s.claim)
}

// isBeliefOpen is isOpen without regard to a sign.
func (s *station) isBeliefOpen() bool {
	return s.belief == unsaid && s.isOpen() || !s.isProved(s.believed) && !s.isRefuted(s.believed)
}

// waits reports whether the station's claim rests on that of a later one, which is open.
func (s *station) waits() bool {
	return slices.ContainsFunc(s.given, func(next *station) bool { return next.isLinked && next.belief == s.belief && next.isBeliefOpen() })
}

// isShaken reports whether the move with which the record goes on from a station is proved not to do what the author believes.
func (s *station) isShaken() bool {
	return len(s.given) > 0 && s.given[0].belief == s.belief && s.given[0].isRefuted(s.given[0].believed)
}

// restsOnOmitted reports whether a station's belief is open, and is that every move fails, as all those do that the record gives.
func (s *station) restsOnOmitted() bool {
	return s.believed.Best != outcome.Win && s.isBeliefOpen() && len(s.given) > 0 && !s.waits()
}

// isProvedTo reports whether a belief about a station is proved.
func (a *analysis) isProvedTo(b belief, s *station) bool {
	return s.isProved(a.stipulation.meaning(b, s.turn))
}

// learnFromMoves narrows a station's result: it is no worse than any move's, and no better than the best of them all.
func (s *station) learnFromMoves() {
	best := exactly(outcome.Loss)
	hasMoves := false
	for _, next := range slices.Concat(s.given, s.omitted) {
		if next.isLinked {
			hasMoves = true
			best = outcome.Range{Worst: max(best.Worst, next.played().Worst), Best: max(best.Best, next.played().Best)}
		}
	}
	if !s.isExpanded || !hasMoves {
		best.Best = outcome.Win
	}
	s.narrow(best)
}

// played returns the results of the move to a station that are not ruled out.
func (s *station) played() outcome.Range { return s.possible.Opposite() }

// deduce carries what is proved along the moves, from the leaves back and then forward.
func (a *analysis) deduce() {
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

func (s *station) path() (path Path) {
	path.Nodes = make([]*game.Node, s.ply)
	for ; s.parent != nil; s = s.parent {
		path.Nodes[s.ply-1] = cmp.Or(s.node, &game.Node{Move: s.move})
		if s.isMain {
			path.MainPlies++
		}
	}
	return path
}
