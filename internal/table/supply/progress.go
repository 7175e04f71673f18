package supply

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Progress is the state of one plan being carried out.
type Progress struct {
	Target string  // the plan's first target
	Table  string  // one that is being built
	Done   float64 // from 0 to 1, of the whole plan
	Left   time.Duration
	// Ended is set in the last report, whether the plan succeeded or not.
	Ended bool
	// Took is set once for each table that this process builds, when it is stored.
	Took time.Duration
	// Exports is set if the table is being exported, and Verifies if its every value is being checked. Else it is being built.
	Exports, Verifies bool
}

const reportPause = 100 * time.Millisecond

// meter turns the steps' shares into reports, about ten a second.
type meter struct {
	supplier *Supplier
	plan     Plan
	started  time.Time

	mutex     sync.Mutex
	shares    []float64
	sometimes rate.Sometimes
	// resuming has the steps whose first share is work from before, and headStart is the estimate of that work.
	resuming  map[int]bool
	headStart float64
}

func (s *Supplier) newMeter(p Plan) *meter {
	m := &meter{supplier: s, plan: p, started: time.Now(), shares: make([]float64, len(p.Steps)), sometimes: rate.Sometimes{Interval: reportPause}, resuming: map[int]bool{}}
	m.advance(0, 0)
	return m
}

func (m *meter) resume(step int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.resuming[step] = true
}

func (m *meter) advance(step int, done float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if done > 0 && m.resuming[step] {
		delete(m.resuming, step)
		m.headStart += done * float64(m.plan.Steps[step].CPU)
	}
	m.shares[step] = max(m.shares[step], done)
	m.sometimes.Do(func() { m.report(step, Progress{}) })
}

func (m *meter) built(step int, took time.Duration) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.shares[step] = 1
	m.report(step, Progress{Took: max(took, 1)})
}

func (m *meter) end() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.report(len(m.shares)-1, Progress{Ended: true})
}

func (m *meter) report(step int, p Progress) {
	tell := m.supplier.progress
	if tell == nil {
		return
	}
	var done, total float64
	for i, s := range m.plan.Steps {
		done += m.shares[i] * float64(s.CPU)
		total += float64(s.CPU)
	}
	p.Target = m.plan.Targets[0].String()
	p.Table = m.plan.Steps[step].Table.String()
	if m.plan.Steps[step].chore != nil {
		p.Table = m.plan.Steps[step].Table.ID().Name
		p.Exports = true
	}
	p.Verifies = m.plan.Steps[step].verifies
	p.Done = done / total
	// The estimate counts as a tenth of the work seen, so the real pace soon takes over.
	pace := (float64(time.Since(m.started)) + 0.1*float64(m.plan.Time())) / (p.Done - m.headStart/total + 0.1)
	p.Left = time.Duration(pace * (1 - p.Done))
	m.supplier.telling.Lock()
	defer m.supplier.telling.Unlock()
	tell(p)
}
