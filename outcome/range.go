package outcome

// Range is the results that are not ruled out: Worst, Best and any between them.
// The zero Range holds no result, and its JSON is null. Where nothing is known, the range is [Anything].
type Range struct{ Worst, Best Result }

// Anything returns the range of a position of which nothing is known.
func Anything() Range { return Range{Loss, Win} }

// Result returns the one result that is left, or Unknown.
func (r Range) Result() Result {
	if r.Worst != r.Best {
		return Unknown
	}
	return r.Worst
}

// Results lists the range, worst first.
func (r Range) Results() (results []Result) {
	for result := max(r.Worst, Loss); result <= min(r.Best, Win); result++ {
		results = append(results, result)
	}
	return results
}

// Opposite returns the same range as the other player sees it.
func (r Range) Opposite() Range { return Range{r.Best.Opposite(), r.Worst.Opposite()} }

// Intersect returns the results that both ranges allow. If there are none, its Worst is above its Best.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Worst, other.Worst), min(r.Best, other.Best)}
}
