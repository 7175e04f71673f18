package morristable

import "encoding/binary"

// score is a move's value in a form in which the best move is the greatest:
// no move, quick losses, slow losses, a draw, slow wins, quick wins.
// A move that loses scores the number of moves that the winner then needs.
type score = byte

const (
	noMove    score = 0
	drawScore score = 127
	winNow    score = 255
)

// scoreAfter gives the score of a move that leads to an entry, and entryFor the entry of a position from its best score.
var scoreAfter, entryFor = func() (scores [256]score, entries [256]entry) {
	scores[0] = drawScore
	entries[noMove] = 1
	for after := 1; after < 2*int(drawScore); after++ {
		scores[after] = score(after / 2)
		if after%2 == 1 {
			scores[after] = winNow - score(after/2)
		}
		entries[scores[after]] = entry(after + 1)
	}
	return scores, entries
}()

// entryBefore is the inverse of scoreAfter.
var entryBefore = func() (before [256]entry) {
	for e := range 2 * drawScore {
		before[scoreAfter[e]] = e
	}
	return before
}()

const eachByte = 0x0101010101010101

// scoresAfterLosses gives the scores of the moves to the positions that have a move to some losses. It takes eight at a time.
func scoresAfterLosses(scores []score, losses []entry) {
	scores = scores[:len(losses)]
	for ; len(losses) >= 8; losses, scores = losses[8:], scores[8:] {
		binary.LittleEndian.PutUint64(scores, binary.LittleEndian.Uint64(losses)>>1&(0x7F*eachByte)+eachByte)
	}
	for i, e := range losses {
		scores[i] = e>>1 + 1
	}
}

// entriesOfLosses turns scores below a draw into their entries. It takes eight at a time.
func entriesOfLosses(scores []score) {
	for ; len(scores) >= 8; scores = scores[8:] {
		binary.LittleEndian.PutUint64(scores, 2*binary.LittleEndian.Uint64(scores)+eachByte)
	}
	for i, s := range scores {
		scores[i] = 2*s + 1
	}
}
