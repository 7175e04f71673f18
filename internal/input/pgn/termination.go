package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// Termination is how a game came by its result.
type Termination uint8

// The terminations.
const (
	// Played is for a game that ended on the board, by agreement or by resignation, and for one that does not say.
	Played Termination = iota
	OnTime
	// Forfeit is for one that was decided away from the board: it was not played, or abandoned, or lost by a breach of the rules.
	Forfeit
)

var (
	timeWords    = text.RarePattern(`\b(time|timeout|flag)\b`)
	forfeitWords = text.RarePattern(`\b(abandon|forfeit|default|disconnect|stall|crash|illegal|infraction|cheat|emergency|death|no.?show|walkover)`)
)

// Termination reads the tag of that name, in the words of the standard, Lichess, chess.com or cutechess, and the result's spelling.
func (g *Game) Termination() Termination {
	how := strings.ToLower(g.Tag("Termination"))
	// chess.com starts with the winner's name, which may be any word.
	if won := strings.LastIndex(how, " won"); won >= 0 {
		how = how[won:]
	}
	switch {
	case g.forfeitSpelling() != "", strings.Contains(how, "(forfeit "):
		return Forfeit
	case timeWords().MatchString(how):
		return OnTime
	case forfeitWords().MatchString(how):
		return Forfeit
	default:
		return Played
	}
}

// forfeitSpelling returns the result as it was written if that says that a side has forfeited, and else "".
func (g *Game) forfeitSpelling() string {
	for _, written := range [...]string{withoutSpaces(g.Tag("Result")), g.spelling} {
		if score := scores[written]; written == "0-0" || score == Unfinished && written != "*" || score != "" && strings.ContainsAny(written, "+F") {
			return written
		}
	}
	return ""
}

// withStandardResult returns the game with one result, in the standard spelling, in its tag and after its moves.
// That has no sign for a forfeit, which goes to the Termination tag. A result that is overruled becomes a comment.
func (g *Game) withStandardResult() *Game {
	standard := *g
	standard.Tags = slices.Clone(g.Tags)
	standard.spelling = ""
	standard.Result = cmp.Or(g.Score(), Unfinished)
	overruled := g.spelling
	if tagged := g.Tag("Result"); ParseScore(tagged) == "" && withoutSpaces(tagged) != "0-0" {
		overruled = strings.Trim(tagged, "?- ")
	} else if g.Result == standard.Result || g.Result == Unfinished {
		overruled = ""
	}
	if overruled != "" {
		standard.Tokens = append(slices.Clip(g.Tokens), Token{Kind: Comment, Text: "The result was also given as " + overruled})
	}
	if i := g.tagIndex("Result"); i >= 0 {
		standard.Tags[i].Value = string(standard.Result)
	}
	if spelling := g.forfeitSpelling(); spelling != "" && standard.Termination() != Forfeit {
		how := "forfeit " + spelling
		if earlier := g.Tag("Termination"); earlier != "" {
			how = fmt.Sprintf("%s (%s)", earlier, how)
		}
		standard.SetTag("Termination", how)
	}
	return &standard
}

// SetTag replaces a tag, or adds it.
func (g *Game) SetTag(name, value string) {
	if i := g.tagIndex(name); i >= 0 {
		g.Tags[i].Value = value
	} else {
		g.Tags = append(g.Tags, Tag{name, value})
	}
}
