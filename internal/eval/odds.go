package eval

import "math"

// LogOdds is the natural logarithm of the odds that something is so. Independent evidence adds to it.
type LogOdds float64

// WinOdds returns the odds that a side with this lead wins with perfect play.
func (lead Centipawns) WinOdds() LogOdds {
	const (
		decisive = 150 // the lead with which a win is as likely as not
		spread   = 50
	)
	return LogOdds(lead-decisive) / spread
}

// OddsOf returns the odds of a chance from 0 to 1.
func OddsOf(chance float64) LogOdds { return LogOdds(math.Log(chance / (1 - chance))) }

// Chance is the reverse of OddsOf.
func (odds LogOdds) Chance() float64 { return 1 / (1 + math.Exp(-float64(odds))) }
