package pgn

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// Score is a game's result, in its standard spelling.
type Score string

// The scores. A game that both sides forfeit counts as Unfinished, since PGN has no word for it.
const (
	WhiteWins  Score = "1-0"
	BlackWins  Score = "0-1"
	Drawn      Score = "1/2-1/2"
	Unfinished Score = "*"
)

// scores holds the spellings that people use.
var scores = func() map[string]Score {
	all := map[string]Score{
		"*": Unfinished, "0:0": Unfinished, "-:-": Unfinished, "0F-0F": Unfinished,
		"+:-": WhiteWins, "-:+": BlackWins, "1/2": Drawn, "½": Drawn, "0.5": Drawn,
	}
	for _, gap := range []string{"-", ":"} {
		for _, half := range []string{"1/2", "1⁄2", "½", "0.5", "0,5", ".5", "="} {
			all[half+gap+half] = Drawn
		}
		for _, points := range [][2]string{{"1", "0"}, {"1", "O"}, {"1.0", "0.0"}, {"1F", "0F"}} {
			all[points[0]+gap+points[1]] = WhiteWins
			all[points[1]+gap+points[0]] = BlackWins
		}
	}
	return all
}()

// ParseScore reads the value of a Result tag. It returns "" for text that is no result.
func ParseScore(value string) Score { return scores[withoutSpaces(value)] }

func withoutSpaces(value string) string { return strings.ReplaceAll(text.Clean(value), " ", "") }

// cutScore takes a result, in any spelling, from the start of some moves, if one stands there.
func cutScore(moves string) (spelling, rest string) {
	const longest = 12
	first := moves[0]
	startsNoScore := first > '1' && first != '=' && first != 'O' && first < utf8.RuneSelf
	isMoveNumber := len(moves) > 1 && isDigit(first) && isDigit(moves[1])
	if startsNoScore || isMoveNumber {
		return "", moves
	}
	// A result that ends its line may have stray spaces, as in "0 -1".
	if len(moves) <= longest && scores[withoutSpaces(moves)] != "" {
		return withoutSpaces(moves), ""
	}
	word := moves[:min(len(moves), longest)]
	if end := strings.IndexAny(word, " ()"); end >= 0 {
		word = word[:end]
	}
	spelling = strings.TrimRight(word, ",.")
	if scores[spelling] == "" {
		return "", moves
	}
	return spelling, moves[len(word):]
}

// cutJoinedScore takes a result from the end of a move. PlayOK's "10-1" is all move, as it has no letter.
func cutJoinedScore(word string) (move, spelling string) {
	const shortestMove, longestScore = 2, 11
	if len(word) <= shortestMove || word[len(word)-1] != '*' && !strings.ContainsAny(word[shortestMove:], "-:") {
		return word, ""
	}
	for end := max(shortestMove, len(word)-longestScore); end < len(word); end++ {
		move = word[:end]
		if scores[word[end:]] != "" && (strings.ContainsFunc(move, unicode.IsLetter) || strings.HasPrefix(move, "0-0")) {
			return move, word[end:]
		}
	}
	return word, ""
}

// takeForfeit makes a last "0-0" the result, where it cannot be meant as castling.
func (g *Game) takeForfeit() {
	last := g.LastMoves(3)
	isNumbered := func(place int) bool { return g.Tokens[last[place]].Number != "" }
	if len(last) == 0 || g.Tokens[last[0]].Text != "0-0" || isNumbered(0) {
		return
	}
	tagged := withoutSpaces(g.Tag("Result"))
	isTagged := tagged == "0-0" || tagged != "*" && scores[tagged] == Unfinished
	standsAlone := len(last) == 1 && g.Tag("FEN") == ""
	lacksWhitesNumber := len(last) == 3 && (isNumbered(2) && !isNumbered(1) && !isBlacksNumber(g.Tokens[last[2]].Number) || isBlacksNumber(g.Tokens[last[1]].Number))
	isUndecided := cmp.Or(scores[tagged], Unfinished) == Unfinished
	if standsAlone || isTagged && (g.Result == "" || lacksWhitesNumber) || g.Result == "" && lacksWhitesNumber && isUndecided {
		g.Tokens = slices.Delete(g.Tokens, last[0], last[0]+1)
		g.Result = cmp.Or(g.Result, Unfinished)
		g.spelling = cmp.Or(g.spelling, "0-0")
	}
}

func isBlacksNumber(number string) bool { return strings.HasSuffix(number, "..") }
