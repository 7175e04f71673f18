// Package solve asks a game's sources about a position until the bounds on its value meet. It alone knows their order:
// the end of the game, the tables and Syzygy's files, a build of those, the tables of the moves, the short search, and then a proof.
// It is written once for all games.
package solve

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Solver holds the sources of every game, over one folder of tables. It is safe for concurrent use.
type Solver struct {
	Supplier *supply.Supplier
	sources  map[*game.Game]game.Sources
}

// New returns a solver. It reads and writes nothing until a request needs a table.
func New(config supply.Config) *Solver {
	s := &Solver{supply.New(config), map[*game.Game]game.Sources{}}
	stock := game.Stock{Shelf: s.Supplier.Shelf, Pool: s.Supplier.Pool, Syzygy: s.Supplier.SyzygyFolders(), Warn: s.Supplier.Warn}
	for _, g := range adapter.All() {
		s.sources[g] = g.Open(stock)
	}
	return s
}

// Close releases the files and the kept proofs. No request may be under way.
func (s *Solver) Close() (err error) {
	for _, sources := range s.sources {
		if sources.Prover != nil {
			sources.Prover.Close()
		}
		if sources.Files != nil {
			err = errors.Join(err, sources.Files.Close())
		}
	}
	return errors.Join(err, s.Supplier.Close())
}

// Knowing returns a solver that shares all with this one, and after the look-ups of a game also asks a source of the caller's. It needs no closing.
func (s *Solver) Knowing(g *game.Game, source game.Source) *Solver {
	sources := s.sources[g]
	sources.LookUps = append(slices.Clip(sources.LookUps), source)
	knowing := &Solver{s.Supplier, maps.Clone(s.sources)}
	knowing.sources[g] = sources
	return knowing
}

// question is the work on one request, with those sources of its game that the request allows.
type question struct {
	Request
	supplier *supply.Supplier
	sources  game.Sources
	proving  *proving // nil until a proof has its turn
}

func (s *Solver) pose(p game.Position, r Request) *question {
	q := &question{Request: r, supplier: s.Supplier, sources: s.sources[p.Game()]}
	if !r.Sources.HasAny(Search) {
		q.sources.Searches = nil
	}
	if !r.Sources.HasAny(KeptProofs | NewProofs) {
		q.sources.Prover = nil
	}
	return q
}

// Solve analyses a position. To leave it unknown is no error.
func (s *Solver) Solve(ctx context.Context, p game.Position, r Request) (a Analysis, err error) {
	machine.Yield()
	if err := cmp.Or(r.Fifty.Validate(p), ctx.Err()); err != nil {
		return a, err
	}
	q := s.pose(p, r)
	own, err := q.lookUpOrBuild(ctx, p)
	if err != nil {
		return a, err
	}
	if !own.IsExact() {
		// Without the position's own table, the smaller ones are not worth a wait.
		q.Sources &^= NewTables
		end := q.startProving(ctx, p)
		defer end()
	}
	refused, err := q.provide(ctx, func() (lacks []*store.LackError, err error) {
		// Where Syzygy has no distance to lead a line, the last build may have been of the position's own table.
		if own.Spare != nil && q.Detail >= QuickLine {
			own, err = q.lookUp(ctx, p)
		}
		if err == nil {
			a, lacks, err = q.analyze(ctx, p, own)
		}
		return lacks, err
	})
	if err != nil {
		return Analysis{}, err
	}
	// A line by Syzygy's distances is of use only if it gets to the mate.
	if (own.Origin == game.Syzygy || a.Source == game.Syzygy) && len(a.Line) > 0 && a.Line[len(a.Line)-1].After().Ending() != game.Lost {
		a.Line = nil
	}
	isKnown := game.IsKnown(a.Value)
	// A known position may lack its own table, which is then not missed. Or that is stored, and lacks a smaller one from which it works out values.
	if !isKnown || own.Lack != nil && !slices.Contains(game.TablesOf(p, r.Fifty.Applies()), own.Lack.Tables[0]) {
		refused = own.Lack
	}
	a.Missing = MissingOf(refused)
	switch {
	case (isKnown || own.Origin == game.Syzygy) && r.Fifty.Applies():
		a.WithoutFifty, err = q.withoutFifty(ctx, p, a.Value)
	case r.Fifty == AlsoFifty && game.MayOutlastClock(p, a.Value):
		a.WithFifty, err = q.withFifty(ctx, p, a)
	}
	return a, err
}

// provide asks for something, and again after each build that it may start. It returns what was refused.
func (q *question) provide(ctx context.Context, ask func() ([]*store.LackError, error)) (*store.LackError, error) {
	if !q.Sources.HasAny(NewTables) {
		return q.supplier.Provide(ctx, nil, ask)
	}
	return q.supplier.Reporting(q.OnBuild).Provide(ctx, q.Budget, ask)
}

func (q *question) lookUpOrBuild(ctx context.Context, p game.Position) (own game.Answer, err error) {
	refused, err := q.provide(ctx, func() (lacks []*store.LackError, err error) {
		own, err = q.lookUp(ctx, p)
		if own.Spare != nil && q.Sources.HasAny(NewTables) {
			return []*store.LackError{{Tables: own.Spare.Tables, Refusal: own.Spare.Refusal, Within: quickBuild}}, err
		}
		return withLack(nil, own.Lack), err
	})
	if own.Spare == nil {
		own.Lack = refused
	}
	return own, err
}

// lookUp asks the sources that are quick enough for every move.
func (q *question) lookUp(ctx context.Context, p game.Position) (a game.Answer, err error) {
	if q.Fifty == UnderFiftyByMates && p.Clock() < game.ClockLimit {
		err = a.Ask(ctx, p, false, q.sources.LookUps...)
		if err != nil || !game.MayOutlastClock(p, a.Value()) {
			return a, err
		}
		a = game.Answer{Bounds: game.Bounds{}.Within(game.OrDraw(a.Value().Result()))}
	}
	err = a.Ask(ctx, p, q.Fifty.Applies(), q.sources.LookUps...)
	return a, err
}

// analyze goes on from what the look-ups know of a position. It also returns the tables that would have added to the analysis.
func (q *question) analyze(ctx context.Context, p game.Position, own game.Answer) (a Analysis, lacks []*store.LackError, err error) {
	if !own.IsExact() {
		a, err = q.analyzeOpen(ctx, p, own)
		return a, nil, err
	}
	err = q.measure(ctx, p, &own)
	a = q.analysisOf(p, own)
	if err != nil || q.Detail == ValueOnly {
		return a, nil, err
	}
	choices, err := q.rank(ctx, p, own)
	if err != nil {
		return a, nil, err
	}
	if own.Origin == game.Syzygy {
		// Where a distance is rounded or lacking, the position may be known and its moves not.
		for _, c := range choices {
			c.narrow(noBetterThan(own))
		}
		sortChoices(choices)
	}
	if err := q.breakTies(ctx, choices); err != nil {
		return a, nil, err
	}
	a.Moves = worthsOf(game.Bind(p, game.Pass), choices)
	if q.Detail == EveryMove {
		return a, withLacksOf(nil, choices), nil
	}
	a.Line, lacks, err = q.follow(ctx, p, own, choices)
	return a, lacks, err
}

func (q *question) analysisOf(p game.Position, own game.Answer) Analysis {
	a := Analysis{
		Position: p, IsBrief: q.Detail == ValueOnly, IsUnderFifty: q.Fifty.Applies(),
		Worth: worthOf(own), Possible: own.Range(), CursedZeroing: own.CursedZeroing, ProofLimit: q.proving.limitOn(own),
	}
	if own.IsExact() {
		a.Source = cmp.Or(own.Origin, game.Searched)
	} else if a.ProofLimit == game.OutOfTime {
		a.ProofEstimate = q.proving.likelyTime()
	}
	return a
}
