package explain

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/outcome"
)

// referee holds every mark and fact of an explanation to its definition, by the plain solvers alone.
type referee struct {
	*testing.T
	chess  map[string]*naive.Chess // by rules
	morris naive.Morris
	races  map[string]outcome.Result
	// given, if not nil, stands in for them where they would take too long.
	given func(game.Position) outcome.Result
	// met counts the facts and the marks that it has checked.
	met map[string]int
}

func newReferee(t *testing.T) *referee {
	return &referee{T: t, chess: map[string]*naive.Chess{}, races: map[string]outcome.Result{}, met: map[string]int{}}
}

func (r *referee) result(p game.Position) outcome.Result {
	if r.given != nil {
		return r.given(p)
	}
	if stones, ok := adapter.AsMorris(p); ok {
		return r.morris.Value(stones).Result()
	}
	if board, _ := adapter.AsChess(p); p.Game() == adapter.Chess {
		rules := board.Rules().String()
		if r.chess[rules] == nil {
			r.chess[rules] = &naive.Chess{}
		}
		return r.chess[rules].Value(board).Result()
	}
	if r.races[p.Identity()] == outcome.Unknown {
		best := outcome.Loss
		if slices.ContainsFunc(p.Moves(), func(m game.Move) bool { return r.after(p, m) == outcome.Win }) {
			best = outcome.Win
		}
		r.races[p.Identity()] = best
	}
	return r.races[p.Identity()]
}

// after returns a move's result for the mover.
func (r *referee) after(p game.Position, m game.Move) outcome.Result {
	return r.result(p.After(m)).Opposite()
}

func (r *referee) resultFor(side game.Side, p game.Position) outcome.Result {
	if p.Turn() != side {
		return r.result(p).Opposite()
	}
	return r.result(p)
}

func (r *referee) keeping(p game.Position) []game.Move {
	return where(p.Moves(), func(m game.Move) bool { return r.after(p, m) == r.result(p) })
}

func (r *referee) check(e Explanation) {
	r.Helper()
	r.checkFacts(e, []game.Position{e.Position}, game.BoundMove{}, e.Facts)
	r.checkTree(e, []game.Position{e.Position}, e.Tree)
}

// checkTree takes the positions that lead to a tree, its own last.
func (r *referee) checkTree(e Explanation, path []game.Position, tree game.Tree) {
	p := path[len(path)-1]
	for _, n := range tree {
		if n.Move.From().Identity() != p.Identity() || !slices.Contains(p.Moves(), n.Move.Code) {
			r.Fatalf("%s: %s is no move of %s", e.Position, n.Move, p)
		}
		longer := append(slices.Clone(path), p.After(n.Move.Code))
		if got := r.after(p, n.Move.Code); got < n.Possible.Worst || got > n.Possible.Best || game.IsKnown(e.Value) && n.Possible.Result() != got {
			r.Errorf("%s: %s in %s is a %s, not %v", e.Position, n.Move, p, got, n.Possible)
		}
		if !r.isMarkRight(longer, n) {
			r.Errorf("%s: %s in %s has the mark %q, with the others %v and %d unproved", e.Position, n.Move, p, n.Mark, n.Others, n.Unproved)
		}
		r.met[string(n.Mark)]++
		r.checkFacts(e, longer, n.Move, n.Facts)
		r.checkTree(e, longer, n.Replies)
	}
}

func (r *referee) isMarkRight(path []game.Position, n *game.Node) bool {
	p := path[len(path)-2]
	cost := int(r.result(p) - r.after(p, n.Move.Code))
	if cost > 0 || r.result(p) == outcome.Loss {
		return string(n.Mark) == strings.Repeat("?", cost)
	}
	others := where(r.keeping(p), func(m game.Move) bool { return m != n.Move.Code })
	isListed := func(m game.BoundMove) bool { return slices.Contains(others, m.Code) }
	switch {
	case len(where(n.Others, isListed)) < len(n.Others), len(others) > len(n.Others)+n.Unproved:
		return false
	case n.Mark == "":
		return len(others) > 0 || len(p.Moves()) == 1 || n.Unproved > 0
	case n.Mark != game.OnlyMove || len(p.Moves()) == 1 || len(others) > 0 && r.result(p) != outcome.Win:
		return false
	}
	r.met["detour"] += len(others)
	return !slices.ContainsFunc(others, func(m game.Move) bool { return r.winsWithout(path, p.After(m)) })
}

// winsWithout reports whether the side that has just moved can still win if it must keep out of some positions.
func (r *referee) winsWithout(barred []game.Position, p game.Position) bool {
	judge := func(from game.Position, _ game.Move, to game.Position, _ string) (string, progress) {
		switch {
		case slices.ContainsFunc(barred, func(b game.Position) bool { return b.Identity() == to.Identity() }):
			return "", missed
		case to.Ending() == game.Lost, to.Men() < from.Men(), to.Game().HasClock && to.Clock() == 0:
			return "", reached
		}
		return "", goesOn
	}
	_, first := judge(barred[len(barred)-2], 0, p, "")
	return first == reached || first == goesOn && r.forces(p, "", false, judge)
}

// rule is a goal's follow, for plain positions.
type rule func(from game.Position, m game.Move, to game.Position, place string) (string, progress)

// forces reports whether the side that is not to move can force a goal with moves that keep its result. It lists
// every state that can come about, and then revises them all until nothing changes.
func (r *referee) forces(start game.Position, place string, isEndless bool, follow rule) bool {
	type state struct {
		game.Position
		place    string
		next     []*state
		succeeds bool
	}
	hero, success, failure := start.Turn().Other(), &state{succeeds: true}, &state{}
	all, known := []*state{{Position: start, place: place, succeeds: isEndless}}, map[string]*state{}
	for i := 0; i < len(all); i++ {
		s, moves := all[i], all[i].Moves()
		if s.Turn() == hero {
			moves = r.keeping(s.Position)
		}
		for _, m := range moves {
			to := s.After(m)
			place, made := follow(s.Position, m, to, s.place)
			key := to.Identity() + place
			if made == goesOn && known[key] == nil {
				known[key] = &state{Position: to, place: place, succeeds: isEndless}
				all = append(all, known[key])
			}
			s.next = append(s.next, map[progress]*state{goesOn: known[key], reached: success, missed: failure}[made])
			if made == reached && s.Turn() == hero {
				break
			}
		}
	}
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for _, s := range all {
			good := len(where(s.next, func(next *state) bool { return next.succeeds }))
			succeeds := good > 0 && (s.Turn() == hero || good == len(s.next))
			hasChanged = hasChanged || succeeds != s.succeeds
			s.succeeds = succeeds
		}
	}
	return all[0].succeeds
}

func (r *referee) checkFacts(e Explanation, path []game.Position, last game.BoundMove, facts []game.Fact) {
	for _, f := range facts {
		r.met[string(f.Kind)]++
		if !r.isTrue(e, path, last, f) || f.Text == "" {
			r.Errorf("%s: in %s it is false that %+v", e.Position, path[len(path)-1], f)
		}
	}
}

func (r *referee) isZugzwang(p game.Position) bool {
	passed, ok := game.Passed(p)
	return ok && r.result(passed).Opposite() > r.result(p)
}

func standing(p game.Position, place string) game.Man { return manOn(&spot{Position: p}, place) }
func king(p game.Position, side game.Side) string     { return kingOf(&spot{Position: p}, side) }

func (r *referee) isTrue(e Explanation, path []game.Position, last game.BoundMove, f game.Fact) bool {
	p := path[len(path)-1]
	stood := func(other game.Position) bool {
		return slices.ContainsFunc(path[:len(path)-1], func(before game.Position) bool { return before.Identity() == other.Identity() })
	}
	passed, mayPass := game.Passed(p)
	switch f.Kind {
	case game.FactCheckmate:
		return p.InCheck() && len(p.Moves()) == 0
	case game.FactStalemate:
		return !p.InCheck() && len(p.Moves()) == 0 && r.result(p) == outcome.Draw
	case game.FactBlockade:
		return len(p.Moves()) == 0 && len(menOf(&spot{Position: p}, p.Turn(), "stone")) > 2
	case game.FactGameOver:
		return len(p.Moves()) == 0 || p.HasTooFewMen()
	case game.FactRepetition:
		return stood(p)
	case game.FactTransposition:
		return slices.ContainsFunc(slices.Collect(e.Tree.All()), func(n *game.Node) bool { return len(n.Replies) > 0 && n.Move.After().Identity() == p.Identity() })
	case game.FactSimplification:
		return r.result(p) == outcome.Loss && strings.Contains(f.Text, " won ") || r.result(p) == outcome.Draw && strings.Contains(f.Text, " drawn ")
	case game.FactZugzwang:
		return r.isZugzwang(p)
	case game.FactSpareMove:
		return r.isZugzwang(p) && last.Places().To == f.Man && standing(p, f.Man).Role == game.Pawn
	case game.FactThreat:
		return mayPass && r.after(passed, f.Move.Code) == outcome.Win
	case game.FactLostMove:
		return mayPass && stood(passed) && r.result(p) == outcome.Loss
	case game.FactFreeMove:
		now, _ := game.Passed(path[len(path)-2])
		before, _ := game.Passed(path[len(path)-4])
		return r.result(now) == outcome.Loss && r.result(before) != outcome.Loss && path[len(path)-3].InCheck()
	case game.FactUnderPromotion:
		return f.Move.Places().To == last.Places().To && f.Move.Places().Promotion != "" && r.after(last.From(), f.Move.Code) < r.after(last.From(), last.Code)
	case game.FactTrap:
		return strings.HasPrefix(f.Text, strconv.Itoa(len(p.Moves())-len(r.keeping(p)))+" of ") && r.result(p) == outcome.Draw
	case game.FactNoTrap:
		return !slices.ContainsFunc(r.keeping(p), func(m game.Move) bool { return len(r.keeping(p.After(m))) < len(p.After(m).Moves()) })
	case game.FactKeySquare:
		return slices.Contains(e.Facts[len(e.Facts)-1].Squares, king(p, p.Turn().Other())) && standing(p, e.Facts[len(e.Facts)-1].Man).Role == game.Pawn
	case game.FactKeySquares, game.FactZone, game.FactCorrespondingSquares, game.FactWrongColour:
		return r.areSquaresRight(p, f)
	default:
		return r.isForced(p, f)
	}
}

func (r *referee) isForced(p game.Position, f game.Fact) bool {
	hero := p.Turn().Other()
	switch f.Kind {
	case game.FactPromotes, game.FactFalls:
		outcomes := map[bool]progress{true: reached, false: missed}
		return r.forces(p, f.Man, false, func(from game.Position, m game.Move, to game.Position, place string) (string, progress) {
			if places := game.Bind(from, m).Places(); places.From == place && places.Promotion != "" {
				return "", outcomes[f.Kind == game.FactPromotes]
			} else if places.From == place {
				return places.To, goesOn
			}
			if standing(to, place) != standing(from, place) {
				return "", outcomes[f.Kind == game.FactFalls]
			}
			return place, goesOn
		})
	case game.FactPerpetualCheck, game.FactNoShelter:
		return p.InCheck() && r.forces(p, "", true, func(from game.Position, _ game.Move, to game.Position, _ string) (string, progress) {
			isNear := func(pawn game.Man) bool { return game.Steps(pawn.Place, king(to, p.Turn())) <= 2 }
			switch {
			case from.Turn() == hero && !to.InCheck():
				return "", missed
			case to.Ending() == game.Stalemate && strings.Contains(f.Text, "stalemate"):
				return "", reached
			case f.Kind == game.FactNoShelter && from.Turn() != hero && !slices.ContainsFunc(menOf(&spot{Position: to}, p.Turn(), game.Pawn), isNear):
				return "", reached
			}
			return "", goesOn
		})
	case game.FactShield:
		return r.result(p) == outcome.Loss && !slices.ContainsFunc(game.BindAll(p, p.Moves()), func(m game.BoundMove) bool {
			takesIt := func(reply game.BoundMove) bool { return reply.Places().To == m.Places().To }
			return m.After().InCheck() && !slices.ContainsFunc(game.BindAll(m.After(), r.keeping(m.After())), takesIt)
		})
	case game.FactDoubleMill:
		stones, _ := adapter.AsMorris(p)
		return len(stones.DoubleMills(0))+len(stones.DoubleMills(1)) > 0
	default:
		return false
	}
}

func (r *referee) withKings(p game.Position, turn game.Side, white, black string) (game.Position, bool) {
	return game.EditorOf(p).Rearranged(turn, game.Shift{From: king(p, game.White), To: white}, game.Shift{From: king(p, game.Black), To: black})
}

func (r *referee) areSquaresRight(p game.Position, f game.Fact) bool {
	switch f.Kind {
	case game.FactCorrespondingSquares:
		for _, a := range f.Pairs {
			for _, b := range f.Pairs {
				if crossed, ok := r.withKings(p, game.White, a.White, b.Black); (a == b || a.Number > 0 && a.Number == b.Number) && (!ok || !r.isZugzwang(crossed)) {
					return false
				}
			}
		}
		return true
	case game.FactKeySquares:
		return slices.Equal(f.Squares, where(game.EditorOf(p).AllPlaces(), func(square string) bool { return r.isKeySquare(p, square, f.Man) }))
	case game.FactZone:
		side, aim := standing(p, f.Man).Side, outcome.Draw
		if strings.Contains(f.Text, " wins ") {
			aim = outcome.Win
		}
		isWhole := !strings.Contains(f.Text, "beside")
		return !slices.ContainsFunc(game.Relocations(p, f.Man), func(moved game.Relocation) bool {
			isBeside := slices.ContainsFunc(f.Squares, func(square string) bool { return game.Steps(square, moved.Place) <= 1 })
			return (isBeside || isWhole) && r.resultFor(side, moved.Position) >= aim != slices.Contains(f.Squares, moved.Place)
		})
	default:
		side := standing(p, f.Man).Side
		return r.result(p) == outcome.Draw && !slices.ContainsFunc(game.Relocations(p, f.Man), func(moved game.Relocation) bool {
			files, ranks := game.Apart(moved.Place, f.Man)
			return max(files, ranks) == 1 && r.resultFor(side, moved.Position) == outcome.Win != (files+ranks == 1)
		})
	}
}

func (r *referee) isKeySquare(p game.Position, square, pawn string) bool {
	attacker := standing(p, pawn).Side
	var results []outcome.Result
	for _, other := range game.EditorOf(p).AllPlaces() {
		for _, turn := range [...]game.Side{game.White, game.Black} {
			kings := map[game.Side]string{attacker: square, attacker.Other(): other}
			placed, ok := r.withKings(p, turn, kings[game.White], kings[game.Black])
			takes := func(m game.Move) bool { return placed.After(m).Men() < placed.Men() }
			if ok && !slices.ContainsFunc(placed.Moves(), takes) {
				results = append(results, r.resultFor(attacker, placed))
			}
		}
	}
	return len(results) > 0 && slices.Min(results) == outcome.Win
}
