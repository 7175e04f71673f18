package verdict

import (
	"errors"
	"time"

	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Query says what to find out about a position. The zero Query asks for everything without the 50-move rule,
// and for the result under it too where that may differ.
type Query struct {
	// Brief asks for the value alone, with no moves or line. It is the fast way to ask in bulk.
	Brief bool
	// NoLine leaves out the line, which for a proof may take longer than the moves do.
	NoLine bool
	// Fifty applies the 50-move rule, the position's clock included. It is for chess.
	Fifty bool
	// NoFifty leaves the rule out altogether, which spares the tables and proofs that WithFifty may need.
	NoFifty bool
	// StoredOnly builds nothing and starts no proof, whatever the budget.
	StoredOnly bool
	// NoSearch leaves out the short search that stands in for a missing table,
	// which takes some tens of milliseconds, and any proof. It suits a loop over whole games.
	NoSearch bool
	// NoProof starts no proof, though it may build.
	NoProof bool
	// ProofOnly reads the stored tables and may prove, but builds nothing and leaves out the short search.
	ProofOnly bool
	// Budget, if above 0, takes the place of the solver's for this question. See also [NoWork].
	Budget time.Duration
	// ProofTime, if above 0, is the longest that a proof may take where the budget allows more.
	ProofTime time.Duration
	// OnProof, if not nil, is told about ten times a second how this question's proof is going. It must not call the solver.
	OnProof func(ProofProgress) `json:"-"`
}

// NoWork is the Budget of a Query that starts no build and no proof, but unlike StoredOnly reads what earlier proofs have shown.
const NoWork = time.Nanosecond

// ProofProgress is the state of one question's proof.
type ProofProgress struct {
	Position Position
	// Possible is what is proved so far of the position's own result. Once that is known, the moves have their turn.
	Possible outcome.Range
	// Spent is the time so far, and Left the most that is to come.
	Spent, Left time.Duration
	// Ended is set in a proof's last report, whether it succeeded or not.
	Ended bool
}

// Validate says why a position cannot be asked about in this way, or returns nil.
func (q Query) Validate(p Position) error {
	if q.Fifty && q.NoFifty {
		return errBothWays
	}
	return solve.FiftyIf(q.Fifty).Validate(p.inner())
}

var errBothWays = errors.New("the 50-move rule is both asked for and left out")

// request translates a query, which says what to leave out, into what the solver may use.
func (s *Solver) request(q Query) (solve.Request, error) {
	if q.Fifty && q.NoFifty {
		return solve.Request{}, errBothWays
	}
	r := solve.Request{Detail: solve.FullLine, Fifty: solve.FiftyOf(q.Fifty, q.NoFifty), Sources: solve.Anything, ProofTime: q.ProofTime, Listener: solve.Listener{OnBuild: s.onBuild}}
	switch {
	case q.Brief:
		r.Detail = solve.ValueOnly
	case q.NoLine:
		r.Detail = solve.EveryMove
	}
	if q.ProofOnly {
		r.Sources &^= solve.NewTables | solve.Search
	}
	if q.NoSearch {
		r.Sources &^= solve.Search | solve.NewProofs
	}
	if q.NoProof {
		r.Sources &^= solve.NewProofs
	}
	switch {
	case q.StoredOnly:
	case q.Budget > 0:
		r.Budget = solve.Allow(q.Budget)
	default:
		r.Budget = s.budget()
	}
	if tell := q.OnProof; tell != nil {
		r.OnProof = func(p solve.ProofProgress) {
			tell(ProofProgress{position{p.Position}, p.Possible, p.Spent, p.Left, p.Ended})
		}
	}
	return r, nil
}
