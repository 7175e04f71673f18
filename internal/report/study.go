package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/outcome"
)

// This file has the sentences about a study, which its text, its JSON and its PGN share.

// credit names a study's composer and its source, from the tags in which collections have them.
func (r Game) credit() string {
	first := func(names ...string) (value string) {
		for _, name := range names {
			value = cmp.Or(value, strings.Trim(r.Record.Tag(name), "?. "))
		}
		return value
	}
	composer := first("Composer", "Author")
	if black := first("Black"); composer == "" && black != "" && !strings.ContainsAny(black[:1], "(+=0123456789") && first("White") != "" {
		composer = first("White") + " - " + black // it is from a game
	}
	parts := []string{cmp.Or(composer, first("White")), first("Source", "ChapterName", "Event", "Site")}
	if year, _, _ := strings.Cut(first("Date", "EventDate"), "."); !strings.Contains(parts[1], year) {
		parts = append(parts, year)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(each(parts, func(part string) string { return fmt.Sprintf("%.120s", part) }), ", ")
}

// stipulated words the task, as in "White to play and win".
func (r Game) stipulated() string {
	s, first := r.Study.Stipulation, r.Record.Start.Turn()
	task := fmt.Sprintf("%s to play and %s", phrase.Capital(first), s.Result)
	if s.Side != first {
		task = fmt.Sprintf("%s to play, and %s %ss", phrase.Capital(first), phrase.Capital(s.Side), s.Result)
	}
	if r.Study.IsDisputed {
		task += " (by its result, which overrules its Stipulation tag)"
	}
	return task
}

// verdictSentence gives the verdict, with its ground.
func (r Game) verdictSentence() string {
	s := r.Study
	switch {
	case s.Verdict == review.Sound:
		return fmt.Sprintf("Sound: only %s works%s.", r.movesOf(s.Key), r.beyondStipulation())
	case s.Verdict == review.Cooked && s.Bust != nil:
		return "Cooked: the main line fails, and another first move works."
	case s.Verdict == review.Cooked:
		return fmt.Sprintf("Cooked: there is a solution that does not start with %s%s.", r.movesOf(s.Key), r.beyondStipulation())
	case s.Verdict == review.NoSolution && (s.IsMet || s.Possible == outcome.Anything()):
		return "No solution is given: the main line fails."
	case s.Verdict == review.NoSolution:
		return fmt.Sprintf("No solution: %s.", standing(r.Record.Start, s.Possible))
	case s.IsMet && s.IsCutShort:
		return fmt.Sprintf("Unknown: %s, but the main line breaks off at a null move, or at one that cannot be played.", standing(r.Record.Start, s.Possible))
	case s.IsMet && r.Record.Start.Ending() != game.Playing:
		return "Unknown: the game is over, so there is nothing to solve."
	case s.IsMet:
		return fmt.Sprintf("Unknown: %s, but not all is proved that would make the study sound.", standing(r.Record.Start, s.Possible))
	default:
		return "Unknown: the start is not proved."
	}
}

// beyondStipulation says so if the side that is to draw even wins.
func (r Game) beyondStipulation() string {
	if s := r.Study; s.Stipulation.Result == outcome.Draw && (s.Possible.Worst == outcome.Win || s.Possible.Best == outcome.Loss) {
		return ", and " + phrase.Capital(s.Stipulation.Side) + " even wins"
	}
	return ""
}

// movesOf writes a path from where it leaves the main line, or its last move if it does not. Of a long one it gives the start and the end.
func (r Game) movesOf(path review.Path) string {
	const atStart, atEnd = 2, 6
	first, last := min(path.MainPlies, len(path.Nodes)-1), len(path.Nodes)
	written := func(from, to int) string {
		moves := each(path.Nodes[from:to], func(n *game.Node) string { return n.Move.Notation() + string(n.Mark) })
		return strings.Join(game.Numbered(r.Record.Start, from+1, moves), " ")
	}
	if last-first <= atStart+atEnd+2 {
		return written(first, last)
	}
	return written(first, first+atStart) + " … " + written(last-atEnd, last)
}

// placeOf names the position that a path leads to.
func (r Game) placeOf(path review.Path) string {
	if len(path.Nodes) == 0 {
		return "at the start"
	}
	return "after " + r.movesOf(path)
}

var (
	faultKinds = []review.FaultKind{review.BadMove, review.FalseTry, review.WrongSign, review.MissedDefence, review.FailedLine, review.Illegal}
	faultNames = map[review.FaultKind]string{
		review.BadMove: "bad move", review.FalseTry: "false try", review.WrongSign: "wrong sign",
		review.FailedLine: "failed line", review.MissedDefence: "missed defence", review.Illegal: "illegal move",
	}
	signs = [...]string{outcome.Win: "+-", outcome.Draw: "=", outcome.Loss: "-+"}
)

// faultClause says what is wrong: in words that follow the move, or for a position in a clause of its own.
func (r Game) faultClause(f review.Fault) string {
	switch f.Kind {
	case review.BadMove:
		return strings.TrimSuffix(changeOf(f.Before, f.Possible.Opposite()), ".") + ", and is not marked"
	case review.FalseTry:
		if f.IsDetour {
			return "is marked as a mistake, but only loses time"
		}
		return "is marked as a mistake, but " + standing(f.Position, f.Possible)
	case review.WrongSign:
		return fmt.Sprintf("the sign is %s, but %s", signs[f.Claimed], standing(f.Position, f.Possible))
	case review.MissedDefence:
		defence := "a defence"
		if len(f.Line) > 0 {
			defence = "the defence " + r.turns(len(f.Path.Nodes)+1, f.Line.Moves()[:1])[0]
		}
		return fmt.Sprintf("%s is left out, and %s", defence, standing(f.Position, f.Possible))
	case review.FailedLine:
		return fmt.Sprintf("%s does not %s: %s", phrase.Capital(r.Study.Stipulation.Side), r.Study.Stipulation.Result, standing(f.Position, f.Possible))
	default:
		move := game.Numbered(r.Record.Start, len(f.Path.Nodes)+1, []string{fmt.Sprintf("%.30s", f.Written)})[0]
		return text.Printable(move + " cannot be played")
	}
}

// faultSentence names a fault's place, and says what is wrong.
func (r Game) faultSentence(f review.Fault) string {
	place := r.placeOf(f.Path) + ","
	if f.IsAboutMove() {
		place = r.movesOf(f.Path)
	}
	if !f.Path.IsMain() || f.Kind == review.Illegal && len(f.Path.Nodes) < r.Record.Plies {
		place = "in a variation, " + place
	}
	return phrase.Sentence(place + " " + r.faultClause(f))
}

// faultComment is for a comment at the fault's place.
func (r Game) faultComment(f review.Fault) string {
	sentences := []string{phrase.Sentence(r.faultClause(f))}
	if f.IsAboutMove() {
		sentences[0] = "It " + r.faultClause(f) + "."
	}
	if len(f.Instead) > 0 {
		sentences = append(sentences, "Instead: "+strings.Join(fewOf(each(f.Instead, r.withDistance)), ", ")+".")
	}
	return strings.TrimSpace(strings.Join(append(sentences, f.Reason), " "))
}

// fewOf returns the first items of a list, and the number of the rest.
func fewOf(items []string) []string {
	const most = 8
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
}

// shownFaults leaves out the bad moves of a game's main line, which are among its mistakes.
func (r Game) shownFaults() []review.Fault {
	return slices.DeleteFunc(slices.Clone(r.Study.Faults), func(f review.Fault) bool {
		i, isJudged := slices.BinarySearchFunc(r.Plies, len(f.Path.Nodes), func(p review.Ply, number int) int { return p.Number - number })
		return !r.Study.HasStipulation() && f.Kind == review.BadMove && f.Path.IsMain() && isJudged && r.Plies[i].IsMistake()
	})
}

// shownPlies leaves out all of a study's but the duals after its key, since its verdict and its faults say the rest.
func (r Game) shownPlies() []review.Ply {
	if !r.Study.HasStipulation() {
		return r.Plies
	}
	return slices.DeleteFunc(slices.Clone(r.Plies), func(p review.Ply) bool { return p.Number <= len(r.Study.Key.Nodes) || len(r.DualsAt(p)) == 0 })
}

// rivalGroups sets the cooks apart from the detours.
func (r Game) rivalGroups() []dualGroup {
	return r.grouped("cook", each(r.Study.Rivals, func(rival review.Rival) review.Dual { return rival.Dual }))
}

// mostGaps is how many of the places that are not proved are shown to people.
const mostGaps = 6

// shownGaps leaves out the lines of a game's analysis that end in the middlegame. They are many, and there is nothing to say of each.
func (r Game) shownGaps() []review.Gap {
	return slices.DeleteFunc(slices.Clone(r.Study.Gaps), func(g review.Gap) bool {
		return g.Claim == outcome.Anything() && g.Limit == game.OutOfReach && g.Missing == nil
	})
}

// gapSentence says what is not proved.
func (r Game) gapSentence(g review.Gap) string {
	place, open := phrase.Capital(r.placeOf(g.Path)), phrase.List(fewOf(notations(g.Open)))
	switch {
	case g.Kind == review.OpenDetours:
		return fmt.Sprintf("That it only loses time to play %s.", english.WordSeries(fewOf(notations(g.Open)), "or"))
	case g.Kind == review.OpenRivals && len(r.Study.Key.Nodes) == 0:
		return fmt.Sprintf("Which works, of %s.", open)
	case g.Kind == review.OpenRivals:
		return fmt.Sprintf("That there is no cook among %s.", open)
	case g.Claim == outcome.Anything():
		return place + ", the result."
	case len(g.Open) > 0:
		return fmt.Sprintf("%s, that %s. The replies still open: %s.", place, standing(g.Position, g.Claim), open)
	default:
		return fmt.Sprintf("%s, that %s.", place, standing(g.Position, g.Claim))
	}
}

// remedies lists what would settle a gap, the surest first.
func remedies(g review.Gap) (all []string) {
	if g.Missing != nil {
		all = append(all, fmt.Sprintf("`%s` (%s)", g.Missing.Command, Estimate(g.Missing)))
	}
	if g.Kind == review.OpenDetours {
		return append(all, "your own look at whether the win must come back to the main line")
	}
	if len(g.Open) > 0 && g.Limit != game.OutOfReach {
		all = append(all, "a line for each such move")
	} else {
		all = append(all, "a line that goes on to fewer men, or to mate")
	}
	if more := map[game.Limit]string{game.OutOfTime: "--budget", game.OutOfMemory: "--memory"}[g.Limit]; more != "" {
		all = append(all, "perhaps a larger "+more)
	}
	return all
}
