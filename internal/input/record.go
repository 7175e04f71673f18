package input

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/morris"
)

// Record is a game of a file, with its main line played.
type Record struct {
	*pgn.Game
	Number   int              // from 1
	Start    verdict.Position // nil if the record is only a remark, or has no start that can be read
	Played   *verdict.History
	Warnings []string
}

// Records yields each game of the source. A bad one comes with a *text.Error,
// and the rest go on. A failure to read ends it, with a record that has no game.
func Records(source io.Reader, game verdict.Game) iter.Seq2[Record, error] {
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
			if err == nil && (!g.IsRemark() || number == 1) {
				err = r.play(game)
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

var (
	usualStarts    = []verdict.Position{verdict.FromChess(chess.Start()), verdict.FromMorris(morris.Start())}
	chessVariants  = []string{"", "standard", "from position", "fromposition", "normal", "chess", "classical", "orthodox"}
	morrisVariants = []string{"morris", "nine men's morris", "nine mens morris", "mill", "mills"}
)

// starts returns the positions that the record may begin from, the likeliest first.
func (r *Record) starts(game verdict.Game) ([]verdict.Position, error) {
	if variant := strings.ToLower(text.Clean(r.Tag("Variant"))); slices.Contains(morrisVariants, variant) {
		game = verdict.Morris
	} else if !slices.Contains(chessVariants, variant) {
		return nil, fmt.Errorf("its variant is %s, which Verdict does not play", quoted(r.Tag("Variant")))
	}
	if fen := r.Tag("FEN"); fen != "" {
		entry, err := (&reader{Options: Options{Game: game}}).readOneLine(text.Clean(fen))
		if err == nil {
			err = entry.Position.Validate()
		}
		if err != nil {
			return nil, fmt.Errorf("its FEN tag: %w", err)
		}
		r.Warnings = entry.Warnings
		return []verdict.Position{entry.Position}, nil
	}
	if r.IsRemark() {
		return nil, errors.New("it is only a comment")
	}
	if game == "" && (r.Tag("ECO") != "" || slices.ContainsFunc(r.Tokens, isChessOnly)) {
		game = verdict.Chess
	}
	starts := slices.Clone(usualStarts)
	starts = slices.DeleteFunc(starts, func(p verdict.Position) bool { return game != "" && game != p.Game() })
	if len(starts) == 0 {
		return nil, errors.New("a pawn race needs a FEN tag")
	}
	return starts, nil
}

var chessOnly = regexp.MustCompile(`^(?:[KQRN♔-♟]|B[a-hx]|[O0]-[O0]|[a-h]x[a-h]|h[1-8]|[a-h]8)`)

// isChessOnly holds for a move that no Morris record has.
func isChessOnly(t pgn.Token) bool {
	// Most games open with such squares, which spares them the pattern.
	isPoint := len(t.Text) == 2 && t.Text[0] >= 'a' && t.Text[0] <= 'g' && t.Text[1] <= '7'
	return t.Kind == pgn.Move && !isPoint && chessOnly.MatchString(t.Text)
}

// isNoSquare holds for a move that is more than a square's name, and so hints at its game.
func isNoSquare(t pgn.Token) bool { return t.Kind == pgn.Move && (len(t.Text) != 2 || t.Text[0] < 'a') }

// play reads the main line. Where the game is not named, it is the one in which the moves get further.
func (r *Record) play(game verdict.Game) (err error) {
	starts, err := r.starts(game)
	if err != nil {
		return &text.Error{Line: r.Line, Cause: err}
	}
	var tokens []pgn.Token
	for _, start := range starts {
		line, read, fault := playLine(start, r.Tokens)
		switch {
		case r.Start != nil && err != nil && fault == nil && r.Played.Plies() > 0 && !slices.ContainsFunc(r.Tokens, isNoSquare):
			r.Warnings = append(r.Warnings, fmt.Sprintf("the moves were read as Morris, since they are not chess (%v)", errors.Unwrap(err)))
			fallthrough
		case r.Start == nil || err != nil && fault == nil || (err == nil) == (fault == nil) && line.Plies() > r.Played.Plies():
			r.Start = start
			r.Played = line
			tokens = read
			err = fault
		case err == nil && fault == nil && line.Plies() > 0:
			r.Warnings = append(r.Warnings, "the moves are legal in chess and in Morris, and were read as chess: --game morris reads them the other way")
		}
	}
	if err == nil {
		r.Tokens = tokens
	}
	return err
}

// StandardTags returns the game's tags with a chess FEN in full, as other programs need it.
// A Morris game from the start is named, since its moves may also be chess.
func (r *Record) StandardTags() []pgn.Tag {
	const fenFields = 6
	tags := slices.Clone(r.Tags)
	if r.Start.Game() == verdict.Morris && r.Tag("FEN") == "" {
		tags = slices.DeleteFunc(tags, func(tag pgn.Tag) bool { return strings.EqualFold(tag.Name, "Variant") })
		return append(tags, pgn.Tag{Name: "Variant", Value: "Nine Men's Morris"})
	}
	for i, tag := range tags {
		if !strings.EqualFold(tag.Name, "FEN") || tag.Value == "" || r.Start.Game() != verdict.Chess {
			continue
		}
		if _, _, err := chess.ParseFEN(tag.Value); err != nil || len(strings.Fields(tag.Value)) != fenFields {
			tags[i].Value = r.Start.String()
		}
		tags[i].Name = "FEN"
	}
	return tags
}
