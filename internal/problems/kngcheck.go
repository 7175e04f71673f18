package problems

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
)

func init() { register(&kngcheck) }

var kngcheck = Problem{
	Name: "kngcheck", Title: "SPOJ KNGCHECK, Check",
	MaxBoards: math.MaxInt32, separator: "\n",
	TimeLimit: spojTime, MemoryLimit: spojMemory, Spacings: spojSpacings,
	read:    readGrid,
	output:  func(number int, answer string) string { return fmt.Sprintf("Case #%d: %s", number, answer) },
	Answers: []string{"Check", "Not Check"},
	Samples: []Sample{newSample(parseGrid, "nb5 kd4 Pc3", "na7 nd7 kd4 Pb2 Ng2 Kd1", "kd4 Kd3 Ng2")},
	Traps: []Trap{
		newTrap("pawn-direction", "A white pawn attacks toward the first row of the input.", parseGrid, "ke5 Pd4 Ka1", "ke5 Pf6 Ka1"),
		newTrap("pawn-in-front", "A pawn attacks only diagonally.", parseGrid, "ke5 Pe4 Ka1"),
		newTrap("pawn-on-end-rank", "Pawns may stand on any row.", parseGrid, "kc2 Pd1 Kh8", "kc1 Pd8 Kh5"),
		newTrap("no-white-king", "The white king may be missing. Do not keep its square from the last board.", parseGrid, "kb7", "ke4 Nf6", "kb2", "kg2"),
		newTrap("adjacent-kings", "A white king next to the black one gives check.", parseGrid, "kd5 Ke6", "ka1 Ka2"),
		newTrap("edge-wraps", "Test the row and the column, not one index from 0 to 63.", parseGrid, "ka5 Nh5 Ng5 Nh7 Ng6 Nh3 Ng4 Kd1", "kh4 Ka4 Pa3 Pa2", "kd8 Nc2 Ne2 Nb1 Kd1"),
		newTrap("own-men", "Black's own men give no check.", parseGrid, "kd4 ne6 pc3 pc5 Kh8"),
		newTrap("knight-leaps", "A knight leaps over the men in between.", parseGrid, "kd4 Nf5 pe4 pe5 Ka8", "kd4 Nc2 nd3 pc3 Ka8"),
	},
	Random: randomGrid,
}

// grid is a board of KNGCHECK. It has one black king.
type grid struct{ diagram.Grid }

var blackKing = chess.King.Of(chess.Black)

func readGrid(tokens *text.Tokens) (Board, error) {
	var g grid
	first, row := tokens.Line(), rowCounter{}
	for i := range g.Grid {
		token, ok := tokens.Token()
		if err := row.add(token, ok); err != nil {
			return nil, err
		}
		if !ok {
			return nil, tokens.Ended(fmt.Sprintf("%d more squares", len(g.Grid)-i))
		}
		g.Grid[i], ok = diagram.GridPiece(token.Text)
		if !ok {
			return nil, text.Errorf(token.Line, "square holds %.20q, want %s", token.Text, diagram.GridTokens)
		}
	}
	if kings := g.count(blackKing); kings != 1 {
		return nil, text.Errorf(first, "the board has %d black kings, want one", kings)
	}
	return g, nil
}

// rowCounter catches a row that is short or long on a board that is written a
// row to a line, since every square after it would shift. Other layouts are free.
type rowCounter struct {
	line, tokens int
	fullRows     int
	odd          error // about the first row that was a little short or long
}

func (r *rowCounter) add(token text.Token, ok bool) error {
	if ok && token.Line == r.line {
		r.tokens++
		return nil
	}
	if r.tokens == diagram.GridSide {
		r.fullRows++
	} else if r.tokens%diagram.GridSide != 0 && r.tokens >= diagram.GridSide-2 && r.tokens <= diagram.GridSide+2 && r.odd == nil {
		r.odd = text.Errorf(r.line, "row has %d squares, want %d", r.tokens, diagram.GridSide)
	}
	r.line = token.Line
	r.tokens = 1
	if r.fullRows > 2 {
		return r.odd
	}
	return nil
}

// parseGrid reads men such as "kd4 Pc3".
func parseGrid(men string) (g grid, err error) {
	for _, man := range strings.Fields(men) {
		sq, err := chess.ParseSquare(man[1:])
		if err != nil {
			return g, err
		}
		g.Grid[gridIndex(sq.File(), sq.Rank())], _ = chess.ParsePiece(rune(man[0]))
	}
	return g, nil
}

func gridIndex(file, rank int) int { return (diagram.GridSide-1-rank)*diagram.GridSide + file }

func (g grid) count(piece chess.Piece) (n int) {
	for _, p := range g.Grid {
		if p == piece {
			n++
		}
	}
	return n
}

func (g grid) Input() string { return g.String() }

func (g grid) Answer(context.Context) (string, error) {
	p := g.Position()
	p.SetTurn(chess.Black)
	if p.InCheck() {
		return "Check", nil
	}
	return "Not Check", nil
}

func (g grid) ExplainAsText(_ context.Context, style draw.Style) (string, error) {
	p, marks := g.Position(), map[chess.Square]draw.Mark{}
	sentence, _ := draw.Attack(&p, p.King(chess.Black), marks)
	return draw.Chess(&p, marks, style) + "\n" + phrase.Paragraph(sentence), nil
}

func (g grid) explain(context.Context) (Explanation, error) {
	p := g.Position()
	p.SetTurn(chess.Black)
	king := p.King(chess.Black)
	sentence, _ := draw.Attack(&p, king, map[chess.Square]draw.Mark{})
	e := Explanation{Position: p.String(), Reasons: []string{sentence}}
	for _, by := range p.Attackers(king, chess.White) {
		e.Mark(draw.AttackMark, by, king)
	}
	return e, nil
}

func (g grid) Oddities() []string {
	if kings := g.count(chess.King.Of(chess.White)); kings > 1 {
		return []string{fmt.Sprintf("the board has %d white kings", kings)}
	}
	return nil
}

// Varied adds black men, which change nothing.
func (g grid) Varied(random *rand.Rand) Board {
	for range random.IntN(3) {
		g.place(random.IntN(len(g.Grid)), randomMinor(random).Of(chess.Black))
	}
	return g
}

func randomMinor(random *rand.Rand) chess.Role { return chess.Pawn + chess.Role(random.IntN(2)) }

func (g *grid) place(i int, piece chess.Piece) {
	if g.Grid[i] == chess.NoPiece {
		g.Grid[i] = piece
	}
}

func (g grid) Simpler() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		for i, piece := range g.Grid {
			fewer := g
			fewer.Grid[i] = chess.NoPiece
			if piece != chess.NoPiece && piece != blackKing && !yield(fewer) {
				return
			}
		}
	}
}

// randomGrid puts men near the king. Near wraps round the edges, to catch a solution whose index does.
func randomGrid(random *rand.Rand) Board {
	var g grid
	king := random.IntN(len(g.Grid))
	g.Grid[king] = blackKing
	near := func() int {
		return (king + len(g.Grid) + (random.IntN(5)-2)*diagram.GridSide + random.IntN(5) - 2) % len(g.Grid)
	}
	if random.IntN(3) > 0 {
		g.place([]int{near(), random.IntN(len(g.Grid))}[random.IntN(2)], chess.King.Of(chess.White))
	}
	for range random.IntN(8) {
		g.place(near(), randomMinor(random).Of(chess.Color(random.IntN(4)/3)))
	}
	for range random.IntN(3) * random.IntN(6) {
		g.place(random.IntN(len(g.Grid)), randomMinor(random).Of(chess.Color(random.IntN(2))))
	}
	return g
}
