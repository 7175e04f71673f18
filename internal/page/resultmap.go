package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// mapCell is the result, for the side to move, with the chosen man on one place.
type mapCell struct {
	Result   outcome.Result `json:"result"`
	Title    string         `json:"title"`
	Position string         `json:"position"`
	// IsOpen is set if more time may settle it.
	IsOpen bool `json:"isOpen"`
}

// mapper fills in a map, and sends its cells a few at a time.
type mapper struct {
	solver       *solve.Solver
	scene        *scene
	out          *stream
	allowed      allowance
	known, total int
	unsent       map[string]mapCell
	sent         time.Time
}

// resultMap moves the man on the address's square to each place where that makes a valid position.
// Without a table it goes over them in rounds, so that the easy proofs come first.
func (pg *Page) resultMap(ctx context.Context, out *stream, r Request) error {
	sc, err := pg.readPlayable(ctx, r.Body)
	if err != nil {
		return err
	}
	open := game.Relocations(sc.position, sc.Square)
	if len(open) == 0 {
		return errors.New("no man stands there, or no square makes a valid position")
	}
	m := &mapper{solver: pg.solver, scene: sc, out: out, allowed: pg.allowance(sc.Seconds, 0), total: len(open), unsent: map[string]mapCell{}, sent: time.Now()}
	defer m.send()
	for each := 20 * time.Millisecond; len(open) > 0; each *= 8 {
		open, err = m.round(ctx, open, each)
		if err != nil || m.allowed.left() == 0 {
			return err
		}
	}
	return nil
}

// round gives each place some time, and returns those for which that is too little.
func (m *mapper) round(ctx context.Context, places []game.Relocation, each time.Duration) (open []game.Relocation, err error) {
	for _, moved := range places {
		p := moved.Position
		a, err := m.solver.Solve(ctx, p, m.request(each))
		if err != nil {
			return nil, err
		}
		cell := mapCell{a.Value.Result(), cmp.Or(report.Distance(p, a.Worth), report.Proved(p, a.Possible)), p.String(), a.ProofLimit == game.OutOfTime && m.scene.missing != nil}
		m.unsent[moved.Place] = cell
		if cell.IsOpen {
			open = append(open, moved)
		} else {
			m.known++
		}
		if time.Since(m.sent) > reportPause {
			m.send()
		}
	}
	return open, nil
}

// request proves only where no table holds the positions.
func (m *mapper) request(each time.Duration) solve.Request {
	r := solve.Request{Fifty: solve.FiftyIf(m.scene.isUnderFifty()), Sources: solve.Search}
	if m.scene.missing != nil {
		r.Sources |= solve.KeptProofs | solve.NewProofs
		r.Budget = solve.Allow(min(each, m.allowed.left()))
	}
	return r
}

func (m *mapper) send() {
	m.out.send(news{Cells: m.unsent, Progress: &progress{Text: fmt.Sprintf("%d of %d squares are done.", m.known, m.total), Done: float64(m.known) / float64(m.total)}})
	m.unsent = map[string]mapCell{}
	m.sent = time.Now()
}
