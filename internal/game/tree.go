package game

import (
	"iter"
	"slices"

	"github.com/verdict-solver/verdict/outcome"
)

// Node is a move in a tree of moves. The fields that verdict.Node has too are described there.
type Node struct {
	Move     BoundMove
	Possible outcome.Range
	Mark     Mark
	Others   []BoundMove
	Unproved int
	Facts    []Fact
	Replies  Tree

	Intro, Comments []string
	NAGs            []uint8
}

// Tree is the moves that are shown in one position, each with what follows. The first is the main line's.
type Tree []*Node

// MainLine returns the first move, its first reply, and so on.
func (t Tree) MainLine() (line []*Node) {
	for ; len(t) > 0; t = t[0].Replies {
		line = append(line, t[0])
	}
	return line
}

// Moves returns the moves of the main line.
func (t Tree) Moves() (moves []BoundMove) {
	for _, n := range t.MainLine() {
		moves = append(moves, n.Move)
	}
	return moves
}

// Bind binds every move of a tree, of which only the codes are set, to its position. As in a [Line], few of those are kept.
func (t Tree) Bind(start Position) { t.bindBeside(Bind(start, Pass), start) }

// bindBeside takes some move of the tree's position, and that position.
func (t Tree) bindBeside(sibling BoundMove, start Position) {
	for first := range t {
		line, board := &Line{start: sibling}, start.Board()
		for here := t[first : first+1]; len(here) > 0; here = here[0].Replies {
			line.moves = append(line.moves, here[0].Move.Code)
			here[0].Move = line.At(line.Plies() - 1)
			if len(here) > 1 {
				here[1:].bindBeside(here[0].Move, board.Position())
			}
			board.Play(here[0].Move.Code)
			if line.Plies()%markPlies == 0 {
				line.marks = append(line.marks, board.Position())
			}
		}
	}
}

// All yields every node, each before its replies.
func (t Tree) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { t.visit(yield) }
}

func (t Tree) visit(yield func(*Node) bool) bool {
	for _, n := range t {
		if !yield(n) || !n.Replies.visit(yield) {
			return false
		}
	}
	return true
}

// Written returns the moves of a line as players write them, with their marks. The start and the ply are as for [Numbered].
func Written(start Position, ply int, line []*Node) []string {
	words := make([]string, len(line))
	for i, n := range line {
		words[i] = n.Move.Notation()
		// A move that ends the game needs no praise.
		if n.Mark != OnlyMove || n.Move.After().Ending() == Playing {
			words[i] += string(n.Mark)
		}
	}
	return Numbered(start, ply, words)
}

// Mark is a judgement of a move, as it is written after it. A record may also have "!!", "!?" and "?!".
type Mark string

// The marks of Nunn's convention.
const (
	OnlyMove   Mark = "!"
	HalfPoint  Mark = "?"
	WholePoint Mark = "??"
)

// MarkOfMistake returns the mark for what a move is proved to have cost, which must be something.
func MarkOfMistake(before, played outcome.Range) Mark {
	return [...]Mark{1: HalfPoint, 2: WholePoint}[before.Worst-played.Best]
}

// IsMistake reports whether the mark says that the move has changed the result.
func (m Mark) IsMistake() bool { return m == HalfPoint || m == WholePoint }

// Fact is something that is proved of a position. The fields that verdict.Fact has too are described there.
type Fact struct {
	Kind FactKind
	Text string
	// Gist is a few words that can stand for the text within a line of moves. It is empty where the moves speak for themselves.
	Gist    string
	Move    BoundMove
	Man     string
	Squares []string
	Pairs   []Pair
}

// Pair is a square of the white king and one of the black king. In a diagram, pairs that share a square share a number.
type Pair struct {
	White, Black string
	Number       int
}

// FactKind says what a fact proves. docs/explain.md defines each.
type FactKind string

// The kinds, under the names of the public API.
const (
	FactCheckmate      FactKind = "checkmate"
	FactStalemate      FactKind = "stalemate"
	FactBlockade       FactKind = "blockade"
	FactGameOver       FactKind = "game_over"
	FactRepetition     FactKind = "repetition"
	FactTransposition  FactKind = "transposition"
	FactSimplification FactKind = "simplification"

	FactZugzwang       FactKind = "zugzwang"
	FactThreat         FactKind = "threat"
	FactLostMove       FactKind = "lost_move"
	FactSpareMove      FactKind = "spare_move"
	FactUnderPromotion FactKind = "under_promotion"
	FactPerpetualCheck FactKind = "perpetual_check"
	FactNoShelter      FactKind = "no_shelter"
	FactFreeMove       FactKind = "free_move"
	FactShield         FactKind = "shield"
	FactPromotes       FactKind = "promotes"
	FactFalls          FactKind = "falls"
	FactWrongColour    FactKind = "wrong_colour"
	FactDoubleMill     FactKind = "double_mill"
	FactNoTrap         FactKind = "no_trap"
	FactTrap           FactKind = "trap"

	FactKeySquares           FactKind = "key_squares"
	FactKeySquare            FactKind = "key_square"
	FactZone                 FactKind = "zone"
	FactCorrespondingSquares FactKind = "corresponding_squares"
)

// EndsLine reports whether a fact of this kind says why its line goes no further.
func (k FactKind) EndsLine() bool {
	return slices.Contains([]FactKind{FactCheckmate, FactStalemate, FactBlockade, FactGameOver, FactRepetition, FactTransposition, FactSimplification}, k)
}
