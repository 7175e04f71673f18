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
	armies [2]army
}

// army is one side's men but for the king.
type army struct {
	pawns []chess.Square
	value Centipawns   // of the pieces
	piece chess.Square // any of them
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

// Lead is how far the side to move is ahead, by the material, the pawns and the places of the kings. About 150 is what it takes to win.
func (e *Evaluator) Lead(p *chess.Position) Centipawns {
	e.count(p)
	us := p.Turn()
	them := us.Other()
	ours, ourRun := e.sideOf(p, us)
	theirs, theirRun := e.sideOf(p, them)
	lead := e.weightsOf(us).tempo + ours - theirs + raceBonus(ourRun, theirRun+1) - raceBonus(theirRun+1, ourRun)
	if lead < 0 {
		return lead * e.percentOf(p, them) / 100
	}
	return lead * e.percentOf(p, us) / 100
}

func (e *Evaluator) count(p *chess.Position) {
	for side := range e.armies {
		e.armies[side] = army{pawns: e.armies[side].pawns[:0]}
	}
	for sq, piece := range p.Men() {
		switch a := &e.armies[piece.Color()]; piece.Role() {
		case chess.King:
		case chess.Pawn:
			a.pawns = append(a.pawns, sq)
		default:
			a.value += e.ValueOf(piece.Role())
			a.piece = sq
		}
	}
}

// weightsOf returns the weights for a side, which depend on what it faces.
func (e *Evaluator) weightsOf(side chess.Color) *weights {
	switch other := e.armies[side.Other()].value; {
	case other == 0:
		return &againstKing
	case other <= minorPiece:
		return &againstMinor
	default:
		return &againstMajor
	}
}

const minorPiece = 300

// noRun is the plies to promotion of a side that has no pawn that is sure to get there.
const noRun = 1000

// sideOf values a side's men. If only a king can stop its pawns, it also returns the plies that the quickest which outruns it needs.
func (e *Evaluator) sideOf(p *chess.Position, side chess.Color) (value Centipawns, run int) {
	own, other, w := &e.armies[side], &e.armies[side.Other()], e.weightsOf(side)
	king, centre := p.King(side), chess.SquareAt(p.Size().Files/2, p.Size().Ranks/2)
	value = own.value + w.kingFromPawns*nearest(king, other.pawns) + w.kingFromOwnPawns*nearest(king, own.pawns) + w.kingFromCentre*Centipawns(Distance(king, centre))
	if own.value == minorPiece {
		value += w.minor + w.minorFromCentre*Centipawns(Distance(own.piece, centre))
	}
	run = noRun
	for _, pawn := range own.pawns {
		steps := StepsToGo(p, side, pawn)
		value += w.pawn + w.advance/Centipawns(steps)
		if pawn.File() == 0 || pawn.File() == p.Size().Files-1 {
			value += w.rookPawn
		}
		stop := chess.SquareAt(pawn.File(), pawn.Rank()+1-2*int(side))
		if !e.isPassed(side, pawn) {
			if p.At(stop).Role() == chess.Pawn {
				value += w.blockedPawn
			}
			continue
		}
		value += w.passer + e.dangerOf(p, side, pawn, stop)/Centipawns(steps)
		late := kingSteps(p.King(side.Other()), chess.SquareAt(pawn.File(), pawn.Rank()+steps*(1-2*int(side))))
		if p.Turn() != side {
			late--
		}
		if late > steps {
			value += w.outrunner / Centipawns(steps)
			if other.value == 0 {
				run = min(run, 2*steps)
			}
		}
	}
	return value, run
}

// dangerOf values a passed pawn as if it had one step to go.
func (e *Evaluator) dangerOf(p *chess.Position, side chess.Color, pawn, stop chess.Square) Centipawns {
	const far = 5
	w := e.weightsOf(side)
	danger := w.danger + w.escortAway*Centipawns(min(kingSteps(p.King(side), stop), far)) + w.guardAway*Centipawns(min(kingSteps(p.King(side.Other()), stop), far))
	if p.At(stop) != chess.NoPiece {
		danger += w.blockade
	}
	if slices.ContainsFunc(e.armies[side].pawns, func(mate chess.Square) bool { return mate.File() != pawn.File() && kingSteps(mate, pawn) == 1 }) {
		danger += w.connected
	}
	return danger
}

// percentOf returns how much of its lead counts for the side that is ahead. Without a clear lead in pieces, it needs pawns that the other king does not stop.
func (e *Evaluator) percentOf(p *chess.Position, ahead chess.Color) Centipawns {
	own, other, w := &e.armies[ahead], &e.armies[ahead.Other()], e.weightsOf(ahead)
	if own.value-other.value > minorPiece {
		return 100
	}
	percent := w.byPawns[min(len(own.pawns), len(w.byPawns)-1)]
	if own.value <= other.value && !slices.ContainsFunc(own.pawns, func(pawn chess.Square) bool { return !isBefore(p.King(ahead.Other()), ahead, pawn) }) {
		percent = percent * w.stopped / 100
	}
	isBishop := func(a *army) bool { return a.value == minorPiece && p.At(a.piece).Role() == chess.Bishop }
	if isBishop(own) && isBishop(other) && Distance(own.piece, other.piece)%2 != 0 {
		percent = percent * oppositeBishops / 100
	}
	return percent
}

// isBefore reports whether a square is ahead of a side's pawn, on its file or beside it.
func isBefore(sq chess.Square, side chess.Color, pawn chess.Square) bool {
	files, ahead := sq.File()-pawn.File(), (sq.Rank()-pawn.Rank())*(1-2*int(side))
	return files*files <= 1 && ahead > 0
}

func (e *Evaluator) isPassed(side chess.Color, pawn chess.Square) bool {
	return !slices.ContainsFunc(e.armies[side.Other()].pawns, func(other chess.Square) bool { return isBefore(other, side, pawn) })
}

// Runners returns a side's pawns, the likeliest to promote first: those that are passed, and that have come furthest.
func Runners(p *chess.Position, side chess.Color) []chess.Square {
	e := NewEvaluator(p.Rules())
	e.count(p)
	distance := func(pawn chess.Square) int {
		if e.isPassed(side, pawn) {
			return StepsToGo(p, side, pawn)
		}
		return StepsToGo(p, side, pawn) + p.Size().Ranks/2
	}
	slices.SortStableFunc(e.armies[side].pawns, func(a, b chess.Square) int { return distance(a) - distance(b) })
	return e.armies[side].pawns
}

// raceBonus is for a side that promotes after some plies, if that is more than a move before the other does.
func raceBonus(plies, otherPlies int) Centipawns {
	if plies >= noRun || otherPlies-plies < 3 {
		return 0
	}
	return Centipawns(max(200, 600-15*plies))
}

// nearest returns the steps from a king to the nearest of some pawns.
func nearest(king chess.Square, pawns []chess.Square) Centipawns {
	const far = 6
	if len(pawns) == 0 {
		return far / 2
	}
	steps := far
	for _, pawn := range pawns {
		steps = min(steps, kingSteps(king, pawn))
	}
	return Centipawns(steps)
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
