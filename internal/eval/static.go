package eval

import (
	"math"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Centipawns is a guess at how far a side is ahead, in hundredths of a pawn.
type Centipawns int

// Evaluator is the static evaluation of chess endings, under one set of rules. It is not safe for concurrent use.
type Evaluator struct {
	rules  chess.Rules
	values [math.MaxUint8 + 1]Centipawns // by role, once it is met
	pawns  [2][]chess.Square
}

// NewEvaluator returns the evaluator for some rules.
func NewEvaluator(rules chess.Rules) *Evaluator { return &Evaluator{rules: rules} }

// ValueOf returns the value of a role.
func (e *Evaluator) ValueOf(role chess.Role) Centipawns {
	if e.values[role] == 0 {
		e.values[role] = Centipawns(100 * PieceValue(e.rules, role))
	}
	return e.values[role]
}

// Lead is how far the side to move is ahead, by the material, the passed pawns and the places of the kings.
func (e *Evaluator) Lead(p *chess.Position) Centipawns {
	var pieces [2]Centipawns
	e.pawns = [2][]chess.Square{e.pawns[0][:0], e.pawns[1][:0]}
	for sq, piece := range p.Men() {
		switch piece.Role() {
		case chess.King:
		case chess.Pawn:
			e.pawns[piece.Color()] = append(e.pawns[piece.Color()], sq)
		default:
			pieces[piece.Color()] += e.ValueOf(piece.Role())
		}
	}
	us := p.Turn()
	them := us.Other()
	ours, ourRun := e.pawnsOf(p, us, pieces[them] == 0)
	theirs, theirRun := e.pawnsOf(p, them, pieces[us] == 0)
	lead := pieces[us] + ours - pieces[them] - theirs + raceBonus(ourRun, theirRun+1) - raceBonus(theirRun+1, ourRun) + e.kingOf(p, us) - e.kingOf(p, them)
	ahead := us
	if lead < 0 {
		ahead = them
	}
	// A lead of a minor piece or less seldom wins without pawns. In a pawn ending, one pawn mostly does.
	switch {
	case len(e.pawns[ahead]) == 0 && pieces[ahead]-pieces[ahead.Other()] <= 300:
		return lead / 8
	case pieces[us]+pieces[them] == 0:
		return 3 * lead / 2
	default:
		return lead
	}
}

// noRun is the plies to promotion of a side that has no pawn that is sure to get there.
const noRun = 1000

// pawnsOf values a side's pawns. If only a king can stop them, it also returns the plies that the quickest which outruns it needs.
func (e *Evaluator) pawnsOf(p *chess.Position, side chess.Color, facesBareKing bool) (value Centipawns, run int) {
	run = noRun
	king, other := p.King(side), p.King(side.Other())
	forward := 1 - 2*int(side)
	for _, pawn := range e.pawns[side] {
		steps := StepsToGo(p, side, pawn)
		value += Centipawns(90 + 24/steps)
		if !e.isPassed(side, pawn) {
			continue
		}
		stop := chess.SquareAt(pawn.File(), pawn.Rank()+forward)
		value += Centipawns((100 + 16*min(kingSteps(other, stop), 5) - 8*min(kingSteps(king, stop), 5)) / steps)
		late := kingSteps(other, chess.SquareAt(pawn.File(), pawn.Rank()+steps*forward))
		if p.Turn() != side {
			late--
		}
		if facesBareKing && late > steps {
			run = min(run, 2*steps)
		}
	}
	return value, run
}

func (e *Evaluator) isPassed(side chess.Color, pawn chess.Square) bool {
	for _, other := range e.pawns[side.Other()] {
		files, ahead := other.File()-pawn.File(), (other.Rank()-pawn.Rank())*(1-2*int(side))
		if files*files <= 1 && ahead > 0 {
			return false
		}
	}
	return true
}

// Runners returns a side's pawns, the likeliest to promote first: those that are passed, and that have come furthest.
func Runners(p *chess.Position, side chess.Color) []chess.Square {
	e := NewEvaluator(p.Rules())
	e.Lead(p)
	distance := func(pawn chess.Square) int {
		if e.isPassed(side, pawn) {
			return StepsToGo(p, side, pawn)
		}
		return StepsToGo(p, side, pawn) + p.Size().Ranks/2
	}
	slices.SortStableFunc(e.pawns[side], func(a, b chess.Square) int { return distance(a) - distance(b) })
	return e.pawns[side]
}

// raceBonus is for a side that promotes after some plies, if that is more than a move before the other does.
func raceBonus(plies, otherPlies int) Centipawns {
	if plies >= noRun || otherPlies-plies < 3 {
		return 0
	}
	return Centipawns(max(200, 600-15*plies))
}

// kingOf likes a king that is near the other side's pawns, and near the centre.
func (e *Evaluator) kingOf(p *chess.Position, side chess.Color) Centipawns {
	const far = 6
	king, nearest := p.King(side), far
	for _, pawn := range e.pawns[side.Other()] {
		nearest = min(nearest, kingSteps(king, pawn))
	}
	if len(e.pawns[side.Other()]) == 0 {
		nearest = far / 2
	}
	return Centipawns(-8*nearest - 3*Distance(king, chess.SquareAt(p.Size().Files/2, p.Size().Ranks/2)))
}

func kingSteps(a, b chess.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files, ranks, -ranks)
}

// Hash returns a key for a transposition table. It leaves out the clock and castling, and two positions may share one, so it serves only guesses.
func Hash(p *chess.Position) uint64 {
	mix := func(x uint64) uint64 {
		high, low := bits.Mul64(x*0x9E3779B97F4A7C15^0x2545F4914F6CDD1D, 0xD1B54A32D192ED03)
		return high ^ low
	}
	key := mix(1<<40 | uint64(p.EnPassant())<<8 | uint64(p.Turn()))
	for sq, piece := range p.Men() {
		key ^= mix(uint64(sq)<<8 | uint64(piece))
	}
	return key
}
