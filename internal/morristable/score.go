package morristable

// score is a move's value in a form in which the best move is the greatest:
// no move, quick losses, slow losses, a draw, slow wins, quick wins.
type score = byte

const (
	noMove    score = 0
	drawScore score = 128
	winNow    score = 255
)

// scoreAfter gives the score of a move that leads to an entry, and entryFor the entry of a position from its best score.
var scoreAfter, entryFor = func() (scores [256]score, entries [256]entry) {
	scores[0] = drawScore
	entries[noMove] = 1
	for after := 1; after < 255; after++ {
		scores[after] = score(after / 2)
		if after%2 == 1 {
			scores[after] = winNow - score(after/2)
		}
		entries[scores[after]] = entry(after + 1)
	}
	return scores, entries
}()

// entryBefore is the inverse of scoreAfter, and lossFor is entryFor with only the losses left.
var entryBefore, lossFor = func() (before, losses [256]entry) {
	for e := range entry(255) {
		before[scoreAfter[e]] = e
	}
	copy(losses[:drawScore], entryFor[:])
	return before, losses
}()

// greater and lesser are max and min without a branch, which the compiler does not offer for bytes.
func greater(a, b score) score { return score(max(uint32(a), uint32(b))) }
func lesser(a, b score) score  { return score(min(uint32(a), uint32(b))) }
