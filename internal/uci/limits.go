package uci

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
)

// limits is the words that follow "go".
type limits struct {
	numbers            map[string]int64 // such as wtime or depth
	infinite, isPonder bool
	searchMoves        []string
}

var numbered = strings.Fields("wtime btime winc binc movestogo depth nodes mate movetime")

// readLimits passes over what it cannot read, since a move is due whatever the command, and returns what that was.
func readLimits(words []string) (l limits, faults []error) {
	// Some thirty years of milliseconds, which sums of durations can hold.
	const largest = 1 << 40
	l.numbers = map[string]int64{}
	inMoves := false
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == "infinite":
			l.infinite = true
		case word == "ponder":
			l.isPonder = true
		case word == "searchmoves":
			inMoves = true
		case slices.Contains(numbered, word) && i+1 < len(words):
			i++
			n, err := strconv.ParseFloat(words[i], 64)
			if err != nil {
				faults = append(faults, fmt.Errorf("go: %s is %.20q, want a number", word, words[i]))
				continue
			}
			l.numbers[word] = min(max(int64(min(n, largest)), 0), largest)
		case inMoves:
			l.searchMoves = append(l.searchMoves, word)
		default:
			faults = append(faults, fmt.Errorf("go: %.20q is no limit, or lacks its number", word))
		}
	}
	return l, faults
}

func (l limits) duration(name string) (d time.Duration, isGiven bool) {
	milliseconds, isGiven := l.numbers[name]
	return time.Duration(milliseconds) * time.Millisecond, isGiven
}

// forever is the time of a search that only "stop" ends.
const forever = 100 * 365 * 24 * time.Hour

// allowance is the time for a move.
type allowance struct {
	// most is when the move must be made.
	search, proof, most time.Duration
	isTimed             bool
}

// allow shares out a side's time. A proof gets more than a search for mate, and a build more still, since they serve the later moves too.
func (l limits) allow(side game.Side, s settings) allowance {
	const searchesToGo, proofsToGo = 40, 8
	a := allowance{search: forever, proof: forever, most: forever}
	if l.infinite {
		return a
	}
	if fixed, ok := l.duration("movetime"); ok {
		fixed -= min(s.overhead, fixed/4)
		a = allowance{fixed, fixed, fixed, true}
	}
	// Some programs send clocks of 0 beside a time for the move, and mean that there are none.
	if clock, ok := l.duration(string(side[:1]) + "time"); ok && (clock > 0 || !a.isTimed) {
		clock = max(clock-s.overhead, 0)
		increment, _ := l.duration(string(side[:1]) + "inc")
		most := min(a.most, clock/2)
		share := func(movesToGo int64) time.Duration {
			return min(most, clock/time.Duration(min(cmp.Or(l.numbers["movestogo"], movesToGo), movesToGo))+increment/2)
		}
		a = allowance{share(searchesToGo), share(proofsToGo), most, true}
	}
	if !a.isTimed && l.numbers["mate"] == 0 {
		a.proof = s.budget
	}
	return a
}

// mateWithin returns the longest mate to search for. A depth or a count of nodes alone gets only the short search, which keeps it quick.
func (l limits) mateWithin(a allowance) int {
	switch {
	case l.numbers["mate"] > 0:
		return int(min(l.numbers["mate"], solve.MaxMateMoves))
	case !a.isTimed && !l.infinite:
		return 0
	case l.numbers["depth"] > 0:
		return int(min((l.numbers["depth"]+1)/2, solve.MaxMateMoves))
	default:
		return solve.MaxMateMoves
	}
}
