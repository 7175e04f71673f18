package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/morris"
)

// kingToCentre is how an electronic board records the signal for the result, which is to put the kings in the middle.
// Its groups are the piece's letter and the square that the move starts from.
var kingToCentre = text.RarePattern(`^(\p{Lu}р?|[♔♚])?([a-h][1-8])?[-x]?[de][45][+#!?]*$`)

// isResultSignal reports whether a move of a faulty reading takes a king to the centre.
func isResultSignal(faulty reading, move string) bool {
	parts := kingToCentre().FindStringSubmatch(move)
	board, isChess := adapter.AsChess(faulty.played.Last())
	if parts == nil || !isChess {
		return false
	}
	letter, _ := faulty.alphabet.cutPiece(parts[1])
	from, _ := chess.ParseSquare(parts[2]) // none gives no square
	return letter == "K" || strings.ContainsAny(parts[1], "♔♚") || board.At(from).Role() == chess.King
}

// withoutTrailingMoves reads a game again without its last moves, if those are at fault and are no part of the play. They become a comment.
// Any other reading is returned as it is.
func (r *Record) withoutTrailingMoves(start game.Position, faulty reading, language Language) reading {
	moves := slices.Collect(mainMoves(r.Tokens))
	trailing := moves[min(faulty.played.Plies(), len(moves)):]
	var why string
	switch isOver := r.Score() != "" && r.Score() != pgn.Unfinished; {
	case len(trailing) == 1 && errors.Is(faulty.fault, morris.ErrAmbiguousMove) && closesMill(faulty.played.Last(), trailing[0]):
		why = "closes a mill and takes no stone"
	case len(trailing) > 0 && len(trailing) <= 2 && isOver && errors.Is(faulty.fault, chess.ErrIllegalMove) &&
		!slices.ContainsFunc(trailing, func(move string) bool { return !isResultSignal(faulty, move) }):
		why = "is illegal, as when an electronic board records the kings being put in the centre"
	default:
		return faulty
	}
	cut := slices.Min(r.LastMoves(len(trailing)))
	comment := pgn.Token{Kind: pgn.Comment, Line: r.Tokens[cut].Line, Text: pgn.Quote(r.Tokens[cut:])}
	tokens := append(slices.Clip(r.Tokens[:cut]), comment)
	mended := readLine(start, tokens, language)
	if mended.fault != nil {
		return faulty
	}
	mended.tokens = tokens
	mended.warnings = append(mended.warnings, fmt.Sprintf("line %d: the game was read up to %s, which %s", comment.Line, quoted(trailing[0]), why))
	return mended
}

// closesMill reports whether a Morris move would be legal with some capture.
func closesMill(p game.Position, move string) bool {
	return slices.ContainsFunc(p.Moves(), func(m game.Move) bool {
		_, err := p.ParseMove(move + "x" + game.DisplayOf(p).Places(m).Taken)
		return err == nil
	})
}
