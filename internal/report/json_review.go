package report

import (
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// GameJSON is the JSON of `review`.
type GameJSON struct {
	Game          string                `json:"game"`
	File          string                `json:"file,omitempty"`
	Number        int                   `json:"number"`
	Tags          map[string]string     `json:"tags"`
	Plies         int                   `json:"plies"`
	Final         string                `json:"final"`
	FinalResult   *pgn.Score            `json:"final_result"`
	Contradiction *review.Contradiction `json:"contradiction,omitempty"`
	Mistakes      []mistake             `json:"mistakes"`
	Suspects      []suspect             `json:"suspects,omitzero"`
	OnlyMoves     []played              `json:"only_moves"`
	Duals         []dual                `json:"duals,omitzero"`
	Study         *studyJSON            `json:"study,omitempty"`
	Judged        int                   `json:"judged"`
	Unknown       int                   `json:"unknown"`
	Fifty         bool                  `json:"fifty"`
	Ending        game.Ending           `json:"ending,omitempty"`
	Warnings      []string              `json:"warnings"`
}

type played struct {
	Ply  int    `json:"ply"`
	Move string `json:"move"`
}

type mistake struct {
	played
	Before         outcome.Result `json:"before"`
	After          outcome.Result `json:"after"`
	Best           []string       `json:"best"`
	Reason         string         `json:"reason"`
	Line           []string       `json:"line"`
	Position       string         `json:"position"`
	PossibleBefore outcome.Range  `json:"possible_before,omitzero"`
	PossibleAfter  outcome.Range  `json:"possible_after,omitzero"`
	Unproved       int            `json:"unproved,omitempty"`
}

// suspect has the engine's scores for the mover, in hundredths of a pawn.
type suspect struct {
	played
	Position    string          `json:"position"`
	ScoreBefore eval.Centipawns `json:"score_before"`
	ScoreAfter  eval.Centipawns `json:"score_after"`
}

type dual struct {
	played
	WorthJSON
	Others []DualJSON `json:"others"`
}

// DualJSON is a move that would have served too. Detour is null where that is not proved.
type DualJSON struct {
	MoveJSON
	Detour *bool `json:"detour"`
}

// NewDualJSON shapes a dual.
func NewDualJSON(d review.Dual) DualJSON {
	shaped := DualJSON{MoveJSON: NewMoveJSON(d.MoveWorth, false)}
	if d.Kind != review.UnsureDual {
		shaped.Detour = new(d.Kind == review.Detour)
	}
	return shaped
}

// JSON shapes the review.
func (r Game) JSON() GameJSON {
	g := GameJSON{
		Game: r.Final.Game().Name, File: r.File, Number: r.Record.Number, Tags: map[string]string{}, Plies: r.Record.Played.Plies(),
		Final: r.Final.String(), Fifty: r.Fifty, Ending: r.Ending, Contradiction: r.Contradiction, Mistakes: []mistake{}, OnlyMoves: []played{},
		Study: r.studyJSON(), Judged: r.Judged, Unknown: r.Unknown, Warnings: filled(r.Record.Warnings),
	}
	if score := review.ScoreOf(r.FinalFor(game.White).Result()); score != "" {
		g.FinalResult = &score
	}
	for _, tag := range r.Record.Tags {
		g.Tags[tag.Name] = tag.Value
	}
	if r.Duals {
		g.Duals = []dual{}
	}
	if r.HasEngine {
		g.Suspects = filled(each(r.Suspects, func(s review.Suspect) suspect {
			return suspect{played{s.Number, s.Move.String()}, s.Move.From().String(), s.Before, s.After}
		}))
	}
	for _, p := range r.Plies {
		move := played{p.Number, p.Played.Move.String()}
		if p.IsMistake() {
			g.Mistakes = append(g.Mistakes, r.newMistake(move, p))
		} else if p.IsOnlyMove() {
			g.OnlyMoves = append(g.OnlyMoves, move)
		}
		if others := r.DualsAt(p); len(others) > 0 {
			g.Duals = append(g.Duals, dual{move, NewWorthJSON(p.Played.Worth, r.Fifty), each(others, NewDualJSON)})
		}
	}
	return g
}

func (r Game) newMistake(move played, p review.Ply) mistake {
	return mistake{
		played: move, Before: p.Before(), After: p.Played.Value.Result(),
		Best: each(p.Best, func(m solve.MoveWorth) string { return m.Move.String() }), Line: names(p.Refutation.Moves()), Reason: p.Reason,
		Position: p.Played.Move.From().String(), PossibleBefore: openRange(p.Possible), PossibleAfter: openRange(p.Played.Possible), Unproved: p.Unproved,
	}
}
