package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/morris"
)

// Record is a game of a file, with its main line played.
type Record struct {
	*pgn.Game
	Number   int           // from 1
	Start    game.Position // nil if the record is only a remark, or has no start that can be read
	Played   *game.History
	Plies    int // of Played, when the record was made
	Warnings []string
	// IsCutShort is set beside an error for a move of the main line that cannot be played. All else can be used.
	IsCutShort bool

	alphabet *alphabet // of the main line
	// isLanguageOpen is set if the user has named none.
	isLanguageOpen bool
}

// Records yields each game of the source. A bad one comes with a *text.Error,
// and the rest go on. A failure to read ends it, with a record that has no game.
func Records(source io.Reader, options Options) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		games := pgn.NewReader(source)
		for number := 1; ; number++ {
			g, err := games.Next()
			if errors.Is(err, io.EOF) && number == 1 {
				err = text.Errorf(1, "the input holds no game")
			} else if errors.Is(err, io.EOF) {
				return
			}
			r := Record{Game: g, Number: number}
			if g != nil {
				r.Warnings = g.Warnings
			}
			if err == nil && (!g.IsRemark() || number == 1) {
				err = r.play(options)
			}
			if fault, ok := errors.AsType[*text.Error](err); ok && g != nil {
				err = text.Errorf(fault.Line, "game %d: %w", number, fault.Cause)
			}
			if !yield(r, err) || g == nil {
				return
			}
		}
	}
}

var usualStarts = []game.Position{adapter.FromChess(chess.Start()), adapter.FromMorris(morris.Start())}

// starts returns the positions that the record may begin from, the likeliest first.
func (r *Record) starts(options Options) ([]game.Position, error) {
	v, fen, err := options.setUp(r.Game)
	if err != nil {
		return nil, err
	}
	if v.warning != "" {
		r.Warnings = append(r.Warnings, v.warning)
	}
	if fen != "" {
		entry, err := options.readStart(text.Clean(fen), v)
		if err == nil {
			err = entry.Position.Validate()
		}
		if err != nil {
			return nil, fmt.Errorf("its FEN tag: %w", err)
		}
		r.Warnings = append(r.Warnings, entry.Warnings...)
		return []game.Position{entry.Position}, nil
	}
	if r.IsRemark() {
		return nil, errors.New("it is only a comment, or text that holds no move")
	}
	rules := cmp.Or(options.Game, v.game)
	if v.game == adapter.Morris || rules == nil && strings.HasPrefix(r.Tag("Site"), "Sanmill") {
		rules = adapter.Morris
	}
	if rules == nil && (r.Tag("ECO") != "" || slices.ContainsFunc(r.Tokens, isChessOnly)) {
		rules = adapter.Chess
	}
	if options.Rules != (chess.Rules{}) && (rules == nil || rules == adapter.Chess) {
		entry, err := options.readStart(startWord, v)
		r.Warnings = append(r.Warnings, entry.Warnings...)
		return []game.Position{entry.Position}, err
	}
	starts := slices.DeleteFunc(slices.Clone(usualStarts), func(p game.Position) bool { return rules != nil && rules != p.Game() })
	if len(starts) == 0 {
		return nil, errors.New("a pawn race needs a FEN tag")
	}
	return starts, nil
}

var chessOnly = regexp.MustCompile(`^(?:[KQRN♔-♟]|B[a-hx]|[O0]-[O0]|[a-h]x[a-h]|h[1-8]|[a-h]8)`)

// isChessOnly holds for a move that no Morris record has.
func isChessOnly(t pgn.Token) bool {
	// Most games open with such squares, which need not go through the slow pattern.
	isPoint := len(t.Text) == 2 && t.Text[0] >= 'a' && t.Text[0] <= 'g' && t.Text[1] <= '7'
	return t.Kind == pgn.Move && !isPoint && chessOnly.MatchString(t.Text)
}

// isNoSquare holds for a move that is more than a square's name, and so hints at its game.
func isNoSquare(t pgn.Token) bool { return t.Kind == pgn.Move && (len(t.Text) != 2 || t.Text[0] < 'a') }

// play reads the main line. Where the game is not named, it is the one in which the moves get further.
func (r *Record) play(options Options) error {
	starts, err := r.starts(options)
	if err != nil {
		return &text.Error{Line: r.Line, Cause: err}
	}
	var best reading
	for _, start := range starts {
		line := readLine(start, r.Tokens, options.Language)
		if line.fault != nil {
			line = r.withoutTrailingMoves(start, line, options.Language)
		}
		isOnlyLegal := best.fault != nil && line.fault == nil
		if isOnlyLegal && best.played.Plies() > 0 && !slices.ContainsFunc(r.Tokens, isNoSquare) {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the moves were read as Morris, since they are not chess (%v)", errors.Unwrap(best.fault)))
		}
		switch {
		case r.Start == nil || isOnlyLegal || (best.fault == nil) == (line.fault == nil) && line.played.Plies() > best.played.Plies():
			r.Start = start
			best = line
		case best.fault == nil && line.fault == nil && line.played.Plies() > 0:
			r.Warnings = append(r.Warnings, "the moves are legal in chess and in Morris, and were read as chess: --game morris reads them the other way")
		}
	}
	r.Played = best.played
	r.Plies = best.played.Plies()
	r.Warnings = append(r.Warnings, best.warnings...)
	// Text with no position and no move is no game at all.
	r.IsCutShort = best.isCutShort && (r.Plies > 0 || r.Tag("FEN") != "")
	r.alphabet = best.alphabet
	r.isLanguageOpen = options.Language.alphabet == nil
	if best.tokens != nil {
		r.Tokens = best.tokens
	}
	return best.fault
}

// StandardTags returns the game's tags with a chess FEN in full,
// as other programs need them. Chess960 is named, and so is a Morris game from the start, since its moves may also be chess.
func (r *Record) StandardTags() []pgn.Tag {
	tags := slices.Clone(r.Tags)
	for i, tag := range tags {
		if strings.EqualFold(tag.Name, "FEN") && tag.Value != "" && r.Start.Game() == adapter.Chess {
			tags[i] = pgn.Tag{Name: "FEN", Value: standardFEN(tag.Value, r.Start)}
		}
	}
	if name := variantOf(r.Start); name == chess960Name || name == fairyName || name != "" && r.Tag("FEN") == "" {
		// They keep their place, so that a game which is written again stays the same.
		givesRules := func(tag pgn.Tag) bool { return isRuleTag(tag.Name) }
		place := slices.IndexFunc(tags, givesRules)
		if place < 0 {
			place = len(tags)
		}
		tags = slices.Insert(slices.DeleteFunc(tags, givesRules), place, ruleTags(r.Start)...)
	}
	return tags
}

// standardFEN leaves a FEN as it was written, if any program can read it.
func standardFEN(written string, start game.Position) string {
	if _, _, err := chess.ParseFEN(written); err != nil || len(strings.Fields(written)) != fenFields || strings.ContainsAny(written, "Ss=") {
		return plainText(start)
	}
	return written
}

// MateIn returns the moves of the direct mate that the record's tags stipulate, or 0.
func (r *Record) MateIn() int { return problemInTags(r.Game).MateIn }

// WriteAsRead gives a record that was not played. One with no start was refused for its tags.
func (r *Record) WriteAsRead(w io.Writer) { r.Game.WriteAsRead(w, r.Start == nil) }
