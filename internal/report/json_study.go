package report

import (
	"cmp"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// studyJSON is the "study" of `review --variations`. Each result in it is for the side to move in its position.
type studyJSON struct {
	Stipulation    *review.Stipulation `json:"stipulation"`
	Verdict        review.Verdict      `json:"verdict"`
	Text           string              `json:"text,omitempty"`
	Result         outcome.Result      `json:"result"`
	Possible       outcome.Range       `json:"possible,omitzero"`
	Cooks          []cookJSON          `json:"cooks"`
	Detours        []DualJSON          `json:"detours"`
	Bust           *faultJSON          `json:"bust,omitempty"`
	Faults         []faultJSON         `json:"faults"`
	MissedDefences []faultJSON         `json:"missed_defences"`
	FailedLines    []faultJSON         `json:"failed_lines"`
	Unproved       []gapJSON           `json:"unproved"`
	Unlisted       int                 `json:"unlisted,omitempty"`
	Moves          int                 `json:"moves"`
	Checked        int                 `json:"checked"`
}

type cookJSON struct {
	MoveJSON
	Reason string   `json:"reason,omitempty"`
	Line   []string `json:"line,omitempty"`
}

type faultJSON struct {
	Kind     review.FaultKind `json:"kind"`
	Path     []string         `json:"path"`
	Text     string           `json:"text"`
	Position string           `json:"position"`
	Result   outcome.Result   `json:"result"`
	Possible outcome.Range    `json:"possible,omitzero"`
	Reason   string           `json:"reason,omitempty"`
	Line     []string         `json:"line,omitempty"`
	Best     []string         `json:"best,omitempty"`
	Detour   bool             `json:"detour,omitempty"`
	Written  string           `json:"written,omitempty"`
}

type gapJSON struct {
	Path       []string      `json:"path"`
	Text       string        `json:"text"`
	Position   string        `json:"position"`
	Claim      outcome.Range `json:"claim"`
	Moves      []string      `json:"moves,omitempty"`
	Needs      string        `json:"needs"`
	Table      string        `json:"table,omitempty"`
	ProofLimit game.Limit    `json:"proof_limit"`
}

func (r Game) studyJSON() *studyJSON {
	s := r.Study
	if s == nil {
		return nil
	}
	shaped := &studyJSON{
		Verdict: s.Verdict, Result: s.Possible.Result(), Possible: openRange(s.Possible), Cooks: []cookJSON{}, Detours: []DualJSON{},
		Faults: []faultJSON{}, MissedDefences: []faultJSON{}, FailedLines: []faultJSON{},
		Unproved: each(s.Gaps, r.gapJSON), Unlisted: s.Unlisted, Moves: s.Moves, Checked: s.Checked,
	}
	if s.HasStipulation() {
		shaped.Stipulation, shaped.Text = &s.Stipulation, r.stipulated()+". "+r.verdictSentence()
	}
	for _, rival := range s.Rivals {
		if rival.Kind == review.RealDual {
			shaped.Cooks = append(shaped.Cooks, cookJSON{NewMoveJSON(rival.MoveWorth, false), rival.Reason, names(rival.Line.Moves())})
		} else {
			shaped.Detours = append(shaped.Detours, NewDualJSON(rival.Dual))
		}
	}
	if s.Bust != nil {
		shaped.Bust = new(r.faultJSON(*s.Bust))
	}
	for _, f := range s.Faults {
		switch fault := r.faultJSON(f); f.Kind {
		case review.MissedDefence:
			shaped.MissedDefences = append(shaped.MissedDefences, fault)
		case review.FailedLine:
			shaped.FailedLines = append(shaped.FailedLines, fault)
		default:
			shaped.Faults = append(shaped.Faults, fault)
		}
	}
	return shaped
}

// pathNames writes the moves of a path as programs do.
func (r Game) pathNames(path review.Path) []string {
	p := r.Record.Start
	return each(path.Nodes, func(n *game.Node) string {
		m := game.Bind(p, n.Move.Code)
		p = m.After()
		return m.String()
	})
}

func (r Game) faultJSON(f review.Fault) faultJSON {
	shaped := faultJSON{
		Kind: f.Kind, Path: r.pathNames(f.Path), Text: r.faultSentence(f), Position: f.Position.String(), Result: f.Possible.Result(), Possible: openRange(f.Possible),
		Reason: f.Reason, Line: names(f.Line.Moves()), Detour: f.IsDetour, Written: f.Written,
	}
	for _, m := range f.Instead {
		shaped.Best = append(shaped.Best, m.Move.String())
	}
	if f.Cause != nil {
		shaped.Reason = phrase.Sentence(text.WithoutLine(f.Cause).Error())
	}
	return shaped
}

func (r Game) gapJSON(g review.Gap) gapJSON {
	return gapJSON{
		Path: r.pathNames(g.Path), Text: r.gapSentence(g), Position: g.Position.String(), Claim: g.Claim, Moves: names(g.Open),
		Needs: strings.Join(remedies(g), ", or "), Table: cmp.Or(g.Missing, &solve.Missing{}).Table, ProofLimit: g.Limit,
	}
}
