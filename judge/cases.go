package judge

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/problems"
)

// Case is one valid input of a problem.
type Case struct {
	// Name is "sample", "random", or the trap that the case holds, such as "en-passant" or "trailing-spaces".
	Name string
	// Remedy says what a solution must heed to pass a trap. It is empty for samples and random cases.
	Remedy  string
	problem *Problem
	boards  []problems.Board
	spacing *problems.Spacing // nil for the statement's own
}

// Input returns the case in the judge's format.
func (c Case) Input() string {
	if c.spacing != nil {
		return c.spacing.Apply(c.problem.definition.Input(c.boards))
	}
	return c.problem.definition.Input(c.boards)
}

// Output returns what [Problem.Answer] writes for the case. It fails only if ctx ends.
func (c Case) Output(ctx context.Context, options Options) (string, error) {
	var out bytes.Buffer
	for i, b := range c.boards {
		if err := c.problem.writeAnswer(ctx, &out, i+1, b, options); err != nil {
			return "", err
		}
	}
	return out.String(), nil
}

// IsWellFormed reports whether some output has a line in the judge's form for each board, right or wrong.
func (c Case) IsWellFormed(output string) bool {
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	for i, line := range lines {
		if !slices.ContainsFunc(c.problem.definition.Answers, func(answer string) bool {
			return c.problem.definition.OutputLine(i+1, answer) == moveCount.ReplaceAllString(line, "")
		}) {
			return false
		}
	}
	return len(lines) == len(c.boards)
}

// moveCount matches the count that ends some of CSTATE's answers. Answers that differ only in it are of one kind.
var moveCount = regexp.MustCompile(` - \d+ Plausible Moves$`)

// Simpler yields valid cases that are a step smaller, the smallest first. It is for shrinking a case
// on which a solution fails. Each is strictly smaller, so shrinking comes to an end.
func (c Case) Simpler() iter.Seq[Case] {
	return func(yield func(Case) bool) {
		with := func(boards []problems.Board) bool { return yield(Case{c.Name, c.Remedy, c.problem, boards, c.spacing}) }
		n := len(c.boards)
		if n > 1 && (!with(c.boards[:n/2]) || !with(c.boards[n/2:])) {
			return
		}
		// A fault may need two boards, as when one leaves something behind for the next.
		for i := 0; i < n && n > 2; i++ {
			if !with(slices.Delete(slices.Clone(c.boards), i, i+1)) {
				return
			}
		}
		for i, b := range c.boards {
			for simpler := range b.Simpler() {
				if !with(slices.Replace(slices.Clone(c.boards), i, i+1, simpler)) {
					return
				}
			}
		}
	}
}

// Samples returns the statement's examples, or where a problem has none here, small cases like them.
func (p *Problem) Samples() []Case {
	var cases []Case
	for _, sample := range p.definition.Samples {
		cases = append(cases, Case{Name: "sample", problem: p, boards: sample()})
	}
	return cases
}

// Traps returns cases on which known mistakes give the wrong answer, a few of each. The seed varies them.
func (p *Problem) Traps(seed uint64) []Case {
	random := rand.New(rand.NewPCG(seed, 0))
	var cases []Case
	for _, t := range p.definition.Traps {
		for _, b := range t.Boards() {
			cases = append(cases, Case{Name: t.Name, Remedy: t.Remedy, problem: p, boards: []problems.Board{b.Varied(random)}})
		}
	}
	return cases
}

// Random returns the n-th case of a seed's endless series, which leans toward close calls.
func (p *Problem) Random(seed uint64, n int) Case {
	random := rand.New(rand.NewPCG(seed, uint64(n)+1))
	c := Case{Name: "random", problem: p, boards: []problems.Board{p.definition.Random(random)}}
	for more := random.IntN(20); more > 0 && len(c.boards) < p.definition.MaxBoards; more-- {
		c.boards = append(c.boards, p.definition.Random(random))
	}
	return c
}

// Balanced returns the traps of a seed and then random cases, at least count in
// all, with each kind of answer about equally often. It fails only if ctx ends.
func (p *Problem) Balanced(ctx context.Context, seed uint64, count int) ([]Case, error) {
	cases, tally := p.Traps(seed), make([]int, len(p.definition.Answers))
	kindOf := func(b problems.Board) (int, error) {
		answer, err := b.Answer(ctx)
		return slices.Index(p.definition.Answers, moveCount.ReplaceAllString(answer, "")), err
	}
	for _, c := range cases {
		kind, err := kindOf(c.boards[0])
		if err != nil {
			return nil, err
		}
		tally[kind]++
	}
	random := rand.New(rand.NewPCG(seed, 1<<63))
	for len(cases) < count || slices.Max(tally)-slices.Min(tally) > 1 {
		// An input that may hold many boards gets a few of each answer, so that none can be guessed.
		c := Case{Name: "random", problem: p}
		for want := min(max(p.definition.MaxBoards, 1), 3*len(p.definition.Answers)); len(c.boards) < want; {
			b := p.definition.Random(random)
			kind, err := kindOf(b)
			err = cmp.Or(err, ctx.Err())
			if err != nil {
				return nil, err
			}
			if tally[kind] == slices.Min(tally) {
				c.boards = append(c.boards, b)
				tally[kind]++
			}
		}
		random.Shuffle(len(c.boards), func(i, j int) { c.boards[i], c.boards[j] = c.boards[j], c.boards[i] })
		cases = append(cases, c)
	}
	return cases, nil
}

// Respaced returns the samples with their white space changed, in each way in which the judge's own files differ.
// [Problem.Answer] takes them all, but not with [Options.Strict].
func (p *Problem) Respaced() (cases []Case) {
	for _, s := range p.definition.Spacings {
		for _, c := range p.Samples() {
			c.Name = s.Name
			c.Remedy = s.Remedy
			c.spacing = &s
			cases = append(cases, c)
		}
	}
	return cases
}
