package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// This file knows what problemists write beside a position.

// otherStipulationSign is a helpmate, a selfmate, a reflexmate, a series-mover or a stalemate.
const otherStipulationSign = `(?:(?:p?h?ser|semi|reci|exact)-?)?(?:(?:hs|hr|s[hsd]|[hsr])(?:[#‡] ?\d*| [#‡]\d+)|(?:hs|[hs])[=+]=?\d\d?\b)(?:\.5)?|p?h?ser-?[#‡=]\d+|=[1-9]\d?(?:\s|$)`

var (
	otherStipulation = text.RarePattern(`(?i)(?:^|[\s"({\[;,|:])(` + otherStipulationSign + `)`)
	// directMate is the one stipulation that Verdict solves, at the start of a text, and holdsMate anywhere in one.
	directMate = text.RarePattern(`^#\d+\b`)
	holdsMate  = text.RarePattern(`[\s;]#\d\d?\b`)
	// bareMate is a line with no more than that and the number of men, so that it is no numbered comment.
	bareMate = text.RarePattern(`^#\d\d?\*?( +\(?\d+ ?\+ ?\d+\)?)?$`)

	quotation = text.RarePattern(`"[^"]*"`)
	// quotedCaption is one word, or starts with a stipulation. Any other quotation is a name or prose.
	quotedCaption = text.RarePattern(`(?i)^"(\S*"|#\d|` + otherStipulationSign + `|(help|self|reflex) ?mate\b)`)
	// oneWord joins the names that are also written in two.
	oneWord = strings.NewReplacer(" & ", "&", "elp mate", "elpmate", "elf mate", "elfmate")

	otherStipulationWords = strings.Fields(`helpmate selfmate reflexmate helpselfmate helpstalemate selfstalemate seriesmover
		hilfsmatt selbstmatt reflexmatt кооперативный кооп обратный`)
	// fairyConditions has the common ones. Any kind of Circe is one too.
	fairyConditions = strings.Fields(`madrasi isardam andernach antiandernach koeko köko maximummer minimummer takemake sentinelles kamikaze masand
		patrol grid gridchess monochrome monochromatic bichrome transmuted transmuting volage functionary einstein einsteinchess eiffel lortap provocation
		ultraschachzwang duellist haaner imitator cylinder annan checkless antikings superguards circé`)
)

// ErrStrayCaption is the cause for a stipulation or a condition that is refused on a line of its own, and may be that of the position above it.
var ErrStrayCaption = errors.New("the line belongs to a problem")

// checkOrthodox refuses the text beside a position, if that asks another question than who mates or wins, or under other rules.
func checkOrthodox(caption string) error {
	caption = withoutProse(caption)
	if strings.ContainsAny(caption, "#‡=+") {
		if err := checkStipulationSign(caption); err != nil {
			return err
		}
	}
	if strings.ContainsAny(caption, "&m") {
		caption = oneWord.Replace(caption)
	}
	for word := range strings.FieldsFuncSeq(caption, func(r rune) bool { return !unicode.IsLetter(r) && r != '&' && r != '-' }) {
		const shortest = 4
		if len(word) < shortest || word == "KQkq" {
			continue
		}
		switch key := variantKey(word); {
		case slices.Contains(otherStipulationWords, key):
			return errStipulation(word)
		case slices.Contains(fairyConditions, key), strings.HasSuffix(key, "circe"), strings.HasPrefix(key, "circe"):
			return errCondition(word)
		case key == "atomic", key == "antichess", key == "crazyhouse":
			_, err := parseVariant(word)
			return err
		}
	}
	return nil
}

// withoutProse drops the quotations that are names or sentences.
func withoutProse(caption string) string {
	if !strings.Contains(caption, `"`) {
		return caption
	}
	return quotation().ReplaceAllStringFunc(caption, func(quote string) string {
		if quotedCaption().MatchString(quote) {
			return quote
		}
		return " "
	})
}

// checkStipulationSign refuses a text that holds the sign of another stipulation, such as h#2.
func checkStipulationSign(caption string) error {
	if found := otherStipulation().FindStringSubmatch(caption); found != nil {
		return errStipulation(strings.TrimSpace(found[1]))
	}
	return nil
}

// checkProblemTags refuses a game whose tags make it a problem of another kind. Collections also put a stipulation in place of a name.
func checkProblemTags(tags *pgn.Game) error {
	if condition := tags.Tag("Condition"); !slices.Contains([]string{"", "none", "orthodox"}, variantKey(condition)) {
		return errCondition(condition)
	}
	for _, name := range []string{"Event", "White", "Black"} {
		if value := tags.Tag(name); tags.Tag("FEN") != "" && strings.ContainsAny(value, "#‡") {
			if err := checkStipulationSign(value); err != nil {
				return err
			}
		}
	}
	return checkOrthodox(tags.Tag("Stipulation"))
}

// refuseCaption returns an error if a line that is no position names a stipulation or a condition that Verdict refuses.
// It then also skips any position that starts on the next line, since the caption is that position's.
func (r *reader) refuseCaption(line text.Line) error {
	err := checkOrthodox(line.Text)
	if err == nil {
		return nil
	}
	next, _ := r.NextClean()
	if traits := r.traitsOf(next); next.Text != "" && !next.IsComment() && traits&(startsEntry|chessRow|listsWhite|listsBlack) != 0 {
		_, _ = r.read(next) // it is passed over, whatever else is wrong with it
		return err
	}
	r.Unread(next)
	return fmt.Errorf("%w: %w", ErrStrayCaption, err)
}

// asProblem gives the castling of a composition to a position whose text has a stipulation, and no field for that.
func (e Entry) asProblem() Entry {
	board, isChess := adapter.AsChess(e.Position)
	if castled := withProblemsCastling(board, ""); isChess && castled != board {
		e.Position = adapter.FromChess(castled)
		e.Warnings = append(e.Warnings, "this is a problem, so a king and a rook at home may castle: give a FEN with its castling field if they may not")
	}
	return e
}

func errStipulation(written string) error {
	return fmt.Errorf("its stipulation is %s, and Verdict solves only direct mates, wins and draws", quoted(written))
}

func errCondition(written string) error {
	return fmt.Errorf("it has the condition %s, which Verdict does not play", quoted(written))
}

// withProblemsCastling lets each king and rook that are at home castle, as they may in a composition, unless one of them
// is on a barred square. Those are written as in Popeye, such as "a1h8".
func withProblemsCastling(board chess.Position, barred string) chess.Position {
	stands := func(name string, piece chess.Piece) bool {
		sq, _ := chess.ParseSquare(name) // the names below are valid
		return board.At(sq) == piece && !strings.Contains(barred, name)
	}
	rights := ""
	for i, homes := range [...][2]string{{"e1", "h1"}, {"e1", "a1"}, {"e8", "h8"}, {"e8", "a8"}} {
		if color := chess.Color(i / 2); stands(homes[0], chess.King.Of(color)) && stands(homes[1], chess.Rook.Of(color)) {
			rights += "KQkq"[i : i+1]
		}
	}
	if rights == "" || board.Size() != chess.Standard() {
		return board
	}
	const castlingField = 2
	fields := strings.Fields(board.String())
	fields[castlingField] = rights
	castled, _, _ := chess.ParseFEN(strings.Join(fields, " ")) // it is the board's own FEN
	return castled
}
