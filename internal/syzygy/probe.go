package syzygy

import (
	"cmp"
	"errors"
	"math"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// Result is a result for the side to move, with the clock taken as 0. It tells the wins and losses that the 50-move rule spoils from the others.
type Result = format.Result

// Distance is the plies to the next capture, pawn move or mate, from a clock of 0: the distance to zeroing (DTZ).
// A file may have rounded it, and then Most is Least + 1. It is past the rule's limit just if the result is cursed.
type Distance struct{ Least, Most int }

// Result returns the result of a valid position, unless the files lack it.
func (t *Tablebase) Result(p *chess.Position) (r Result, ok bool) {
	var b board
	if !b.set(p, t.MostMen) {
		return 0, false
	}
	r, _, ok = t.result(&b, format.Loss, format.Win)
	return r, ok
}

// Probe is Result with the distance of a win or a loss. That is the zero Distance for a mate, and where the files lack it.
func (t *Tablebase) Probe(p *chess.Position) (r Result, d Distance, ok bool) {
	var b board
	if !b.set(p, t.MostMen) {
		return 0, d, false
	}
	r, isByCapture, ok := t.result(&b, format.Loss, format.Win)
	if !ok || r == format.Draw {
		return r, d, ok
	}
	d, _ = t.distance(&b, r, isByCapture)
	return r, d, true
}

// result returns a position's result if that lies between two bounds. Otherwise it returns one that is as far as the bound, or beyond it.
//
// Where a capture is best, a file may have any entry that is no better than the truth. It has no right to take en passant.
func (t *Tablebase) result(b *board, worst, best Result) (r Result, isByCapture, ok bool) {
	const none = format.Loss - 1
	const usualCaptures = 8
	byCapture, isWhole := none, true
	var next board
	for _, m := range b.appendCaptures(make([]move, 0, usualCaptures)) {
		if !b.after(m, &next) {
			continue
		}
		reply, _, ok := t.result(&next, -best, -max(worst, byCapture))
		if !ok {
			t.noteMissing(b.material, next.material)
			isWhole = false
			continue
		}
		byCapture = max(byCapture, -reply)
		if byCapture >= best {
			return byCapture, true, true
		}
	}
	stored, ok := t.storedResult(b)
	// Without the capture en passant it would be stalemate.
	if b.passed != 0 && byCapture != none && stored == format.Draw && !b.canMove() {
		stored = byCapture
	}
	return max(stored, byCapture), byCapture >= stored, ok && (isWhole || stored >= best)
}

const bareKings = 1<<(4*king) | 1<<(4*(king|format.Black))

func (t *Tablebase) storedResult(b *board) (r Result, ok bool) {
	if b.material == bareKings {
		return format.Draw, true
	}
	f := t.open(b.material, format.WDL)
	if f == nil {
		return 0, false
	}
	section, swap := f.sectionOf(b)
	entry, err := f.entryOf(section, b, swap)
	if entry > int(format.Win.Entry()) {
		err = errEntry
	}
	return format.ResultOf(uint8(entry)), t.isSound(f, err)
}

// sectionOf returns the section that holds a position, unless it is one of a DTZ file for the other side to move.
// If the colours must be exchanged for that, and the ranks mirrored, swap is Black.
func (f *file) sectionOf(b *board) (section int, swap format.Man) {
	switch {
	case f.Material.IsEven():
		swap = b.mover
	case b.material != f.Material:
		swap = format.Black
	}
	if len(f.Sections) > 2 {
		section = format.PartOf(format.Leader(b.sets[(f.leader^swap)&15]))
	}
	if f.Sides() == 2 {
		section = 2*section + int((b.mover ^ swap).Color())
	}
	return section, swap
}

func (f *file) entryOf(section int, b *board, swap format.Man) (int, error) {
	s := &f.Sections[section]
	if s.Flags&format.IsConstant != 0 {
		return int(s.Constant), nil
	}
	var squares format.Squares
	var set uint64
	for i, man := range s.Men {
		// Like men stand together, so a set runs out just where the next kind starts.
		if set == 0 {
			set = b.sets[(man^swap)&15]
		}
		squares |= format.Squares(lowest(set)^format.Square(7*swap)) << (8 * i & 63)
		set &= set - 1
	}
	return f.entry(section, s.Index(squares))
}

var errDistance = errors.New("a distance does not fit its result")

// distance returns the distance of a position that has some decided result.
func (t *Tablebase) distance(b *board, r Result, isByCapture bool) (d Distance, ok bool) {
	d, isStored, ok := t.storedDistance(b, r, isByCapture)
	if ok && !isStored {
		return t.distanceByMoves(b, r)
	}
	return d, ok
}

// storedDistance is distance, unless the file has the other side's. It has no entry for a win that starts with a zeroing move.
func (t *Tablebase) storedDistance(b *board, r Result, isByCapture bool) (d Distance, isStored, ok bool) {
	if r > format.Draw {
		isZeroing, ok := isByCapture, true
		if !isZeroing {
			isZeroing, ok = t.winsByPush(b, r)
		}
		if !ok {
			return d, false, false
		}
		if isZeroing {
			return Distance{r.LeastPlies(), r.LeastPlies()}, true, true
		}
	}
	f := t.open(b.material, format.DTZ)
	if f == nil {
		return d, false, false
	}
	number, swap := f.sectionOf(b)
	section := &f.Sections[number]
	isOtherSide := !f.Material.IsEven() && (section.Flags&format.BlackToMove != 0) != (b.mover^swap == format.Black)
	if isOtherSide || b.passed != 0 {
		return d, false, true
	}
	entry, err := f.entryOf(number, b, swap)
	plies, fits := section.Plies(entry, r)
	if !fits || plies > chess.ClockLimit && !r.IsCursed() {
		err = cmp.Or(err, errDistance)
	}
	switch {
	case !t.isSound(f, err):
		return d, false, false
	case r == format.Loss && plies == 1 && !b.canMove():
		return d, true, true
	case section.Flags.IsExact(r):
		return Distance{plies, plies}, true, true
	default:
		return Distance{plies, plies + 1}, true, true
	}
}

// winsByPush reports whether a pawn's move keeps a position's win, or its cursed win.
func (t *Tablebase) winsByPush(b *board, r Result) (wins, ok bool) {
	const usualPushes = 8
	var next board
	ok = true
	for _, m := range b.appendPushes(make([]move, 0, usualPushes)) {
		if !b.after(m, &next) {
			continue
		}
		reply, _, isKnown := t.result(&next, -r, -r+1)
		if isKnown && reply <= -r {
			return true, true
		}
		if !isKnown {
			t.noteMissing(b.material, next.material)
			ok = false
		}
	}
	return false, ok
}

// distanceByMoves is distance from those of the positions after each move. For a win, the zeroing moves must be known not to keep it.
func (t *Tablebase) distanceByMoves(b *board, r Result) (d Distance, ok bool) {
	if r > format.Draw {
		return t.quickest(b, r)
	}
	var next board
	for _, m := range b.appendQuiet(b.appendPushes(b.appendCaptures(make([]move, 0, usualMoves)))) {
		if !b.after(m, &next) {
			continue
		}
		// No move is better than the position's result, so a zeroing one is known not to pass its least distance.
		after := Distance{r.LeastPlies() - 1, r.LeastPlies() - 1}
		if !m.isZeroing() {
			reply, isByCapture, ok := t.result(&next, format.Loss, format.Win)
			if ok && reply > format.Draw {
				after, ok = t.distance(&next, reply, isByCapture)
			}
			if !ok || reply <= format.Draw {
				return Distance{}, false
			}
		}
		d = Distance{max(d.Least, after.Least+1), max(d.Most, after.Most+1)}
	}
	return d.fitted(r), true
}

// quickest is distanceByMoves for a win.
func (t *Tablebase) quickest(b *board, r Result) (d Distance, ok bool) {
	d = Distance{math.MaxInt, math.MaxInt}
	var next board
	for _, m := range b.appendQuiet(make([]move, 0, usualMoves)) {
		if !b.after(m, &next) {
			continue
		}
		// A cursed win may be just one ply too slow, and so lead to a real loss.
		reply, _, ok := t.result(&next, format.Loss, -r+1)
		if ok && reply > -r {
			continue
		}
		var after Distance
		if ok {
			after, ok = t.distance(&next, reply, false)
		}
		if !ok {
			return Distance{}, false
		}
		d = Distance{min(d.Least, after.Least+1), min(d.Most, after.Most+1)}
	}
	if d.Least == math.MaxInt {
		return Distance{}, false
	}
	return d.fitted(r), true
}

// fitted returns what is left of a distance on its result's side of the rule's limit.
func (d Distance) fitted(r Result) Distance {
	if r.IsCursed() {
		return Distance{max(d.Least, r.LeastPlies()), max(d.Most, r.LeastPlies())}
	}
	return Distance{min(d.Least, chess.ClockLimit), min(d.Most, chess.ClockLimit)}
}
