package input

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

var (
	tagStart = regexp.MustCompile(`^\[\s*[A-Za-z][\w ]*"`)
	// brokenTagStart is told from a position in brackets only where it follows a tag.
	brokenTagStart = text.RarePattern(`^\[\s*\pL[\pL\w-]*[\s\]:="]`)
	moveText       = regexp.MustCompile(`^(\d+ ?\.|\{|\*$|0-0$)`)
)

func isTagLine(line string) bool { return strings.HasPrefix(line, "[") && tagStart.MatchString(line) }

// readTags takes the position from the FEN tag of a PGN game, and passes over its moves.
func (r *reader) readTags(line text.Line) (Entry, error) {
	header, line := r.gatherTags(line)
	hasMoves := moveText.MatchString(line.Text) && len(line.Text) > len("1/2-1/2")
	inMoves := moveText.MatchString(line.Text) || pgn.ParseScore(line.Text) != ""
	for inMoves && (line.IsComment() || line.Text != "" && !isTagLine(line.Text) && !r.isPosition(line.Text)) {
		line, _ = r.NextClean()
	}
	r.Unread(line)
	v, fen, err := r.setUp(&header)
	if err != nil {
		return Entry{}, err
	}
	if fen == "" {
		return Entry{}, errors.New("this is a game with no FEN tag, not a position: `verdict review` reads games")
	}
	entry, err := r.readStart(fen, v)
	entry.Problem = problemInTags(&header)
	if v.warning != "" {
		entry.Warnings = append(entry.Warnings, v.warning)
	}
	if hasMoves && entry.Problem.MateIn == 0 {
		entry.Warnings = append(entry.Warnings, "this is where the game starts: `verdict review` reads its moves")
	}
	return entry, err
}

// gatherTags returns the tags of one game that matter to its position, and what follows them, if anything does.
func (r *reader) gatherTags(line text.Line) (header pgn.Game, next text.Line) {
	for isTagLine(line.Text) || brokenTagStart().MatchString(line.Text) {
		tag, rest, _ := pgn.CutTag(line.Text)
		matters := slices.Contains([]string{"event", "white", "black", "fen", "stipulation", "condition", "termination"}, strings.ToLower(tag.Name)) || isRuleTag(tag.Name)
		if earlier := header.Tag(tag.Name); earlier == "" && matters && tag.Value != "" {
			header.Tags = append(header.Tags, tag)
		} else if earlier != "" && (strings.EqualFold(tag.Name, "FEN") || earlier != tag.Value && header.Tag("FEN") != "") {
			break
		}
		line.Text = strings.TrimSpace(rest)
		if line.Text == "" {
			line, _ = r.NextFilled()
		}
	}
	return header, line
}

func (r *reader) isPosition(line string) bool {
	_, err := r.readOneLine(line)
	return err == nil
}
