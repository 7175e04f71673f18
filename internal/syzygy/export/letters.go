package export

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/syzygy/pairs"
)

// A grid's letters say what each of the two files must have for a position. Readers try the captures themselves, so where one
// is best the result may be understated. And a win that starts with a capture or a pawn's push needs no distance.
const (
	// anything is for an illegal position, and for one that a capture wins.
	anything byte = iota
	drawn
	drawnByCapture
	cursedByCapture
	wonByPush
	cursedByPush
	// firstCounted starts those of the positions that need a distance.
	firstCounted
)

const countedLetters = 256 - int(firstCounted)

// worth is what a position that needs a distance has.
type worth struct {
	result format.Result
	plies  int
}

// alphabet gives letters to the positions that need a distance.
type alphabet struct {
	// letter also reports whether the letter has all that the file needs of the distance.
	letter func(worth) (letter byte, isWhole bool)
	// worths has a worth for each letter from firstCounted on.
	worths [countedLetters]worth
}

// twofold is the alphabet that serves both files. It has too few letters for the longest cursed wins, and gives those the letters of others.
var twofold = func() *alphabet {
	const inTime = chess.ClockLimit
	const cursed = countedLetters/2 - inTime
	a := &alphabet{letter: func(w worth) (byte, bool) {
		place := (format.ExactWins | format.ExactLosses).EntryOf(w.plies, w.result)
		isWhole := !w.result.IsCursed() || place < cursed
		if w.result.IsCursed() {
			place = inTime + place%cursed
		}
		if w.result < format.Draw {
			place += countedLetters / 2
		}
		return firstCounted + byte(place), isWhole
	}}
	for plies := inTime + 2*cursed; plies > 0; plies-- {
		r := format.Win
		if plies > inTime {
			r = format.CursedWin
		}
		for _, w := range [...]worth{{r, plies}, {-r, plies}} {
			letter, _ := a.letter(w)
			a.worths[letter-firstCounted] = w
		}
	}
	return a
}()

// distancesOnly returns the alphabet that has just a DTZ file's entries under some flags, and so room for the longest.
func distancesOnly(flags format.Flags) *alphabet {
	a := &alphabet{letter: func(w worth) (byte, bool) {
		entry := flags.EntryOf(w.plies, w.result)
		return firstCounted + byte(entry), entry < countedLetters
	}}
	// Any worth with the right entry will do.
	for entry := range a.worths {
		a.worths[entry] = worth{format.CursedWin, format.CursedWin.LeastPlies() + 2*entry}
	}
	return a
}

// results returns what each letter allows a WDL file to have.
func (a *alphabet) results() *pairs.Patterns {
	draw, cursedWin := format.Draw.Entry(), format.CursedWin.Entry()
	patterns := &pairs.Patterns{
		drawn: pairs.Exactly(draw), wonByPush: pairs.Exactly(format.Win.Entry()), cursedByPush: pairs.Exactly(cursedWin),
		// The entries of a loss and a draw differ in one bit, and only that of a win has the third.
		drawnByCapture: pairs.Like(draw, ^draw), cursedByCapture: pairs.Like(cursedWin, ^cursedWin),
	}
	for i, w := range a.worths {
		patterns[int(firstCounted)+i] = pairs.Exactly(w.result.Entry())
	}
	return patterns
}

// distances returns what each letter allows a DTZ file with some flags to have.
func (a *alphabet) distances(flags format.Flags) *pairs.Patterns {
	patterns := new(pairs.Patterns)
	for i, w := range a.worths {
		patterns[int(firstCounted)+i] = pairs.Exactly(uint8(flags.EntryOf(w.plies, w.result)))
	}
	return patterns
}
