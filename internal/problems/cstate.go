package problems

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/problems/sparse"
)

// Cstate is what tells the three CSTATE problems apart. A limit of 0 is none.
type Cstate struct {
	Drawn                        bool // a board is given as rows, not as a list, and an answer counts no moves
	Boards, Side, Men, MenInFile int64
}

// Cstates has the three problems by name.
var Cstates = map[string]Cstate{
	"cstate1": {Drawn: true, Boards: 2000, Side: 8, Men: 64},
	"cstate2": {Boards: 1<<31 - 1, Side: 100_000, Men: 100_000},
	"cstate3": {Boards: 20_000, Side: sparse.MaxSide, Men: 200_000, MenInFile: 1_000_000},
}

func init() {
	for name, c := range Cstates {
		register(c.problem(name))
	}
}

func (c Cstate) problem(name string) *Problem {
	return &Problem{
		Name: name, Title: "SPOJ " + strings.ToUpper(name), MaxBoards: int(c.Boards), separator: "\n",
		read: c.read, sizeCheck: c.sizeCheck, Random: c.random, TimeLimit: spojTime, MemoryLimit: spojMemory, Spacings: spojSpacings,
		// The blank line after the last board is optional.
		Normalize: func(input []byte) []byte {
			if bytes.HasSuffix(input, []byte("\n\n")) {
				return input[:len(input)-1]
			}
			return input
		},
		Answers: []string{"Safe", "Impossible", "White Check", "Black Check", "White Checkmate", "Black Checkmate"},
		Samples: []Sample{newSample(c.parse, "k51 K58", "k11 K88 R15", "k11 K33 Q22", "k11 K88 R15 r85")},
		Traps: []Trap{
			newTrap("lower-case-is-white", "Small letters are White's men.", c.parse, "K11 k88 r15"),
			newTrap("pawn-direction", "White's pawns move down the input, and Black's up.", c.parse, "K44 k88 p33", "K44 k88 p35", "k44 K88 P55"),
			newTrap("adjacent-kings", "Kings that touch attack each other, which is Impossible.", c.parse, "k44 K55"),
			newTrap("blocked-line", "The nearest man on a line blocks it.", c.parse, "k11 K88 R18 H14"),
			newTrap("king-stays-on-the-line", "Take the king off its square before you test where it can go.", c.parse, "k41 K43 R81"),
			newTrap("guarded-checker", "The king cannot take a man that is guarded.", c.parse, "K11 k88 q22 b44", "K11 k88 q22"),
			newTrap("pinned-defender", "A pinned man cannot leave its line to block or to capture.", c.parse, "k11 K88 R81 b22 B55 p12"),
			newTrap("double-check", "Only the king can answer a double check.", c.parse, "k11 K88 R81 H23 p12 p22 r85"),
			newTrap("pawn-blocks-by-stepping", "A pawn blocks by its step, and not on a square that it attacks.", c.parse, "k18 K31 R88 R87 p57 p17 p27"),
			newTrap("no-double-step", "Pawns have no double step here.", c.parse, "k14 K18 R84 R83 R85 p52"),
			newTrap("several-blocks-by-one-man", "One man may block on several squares, and each is a move.", c.parse, "k11 K88 R81 q44 h63"),
			newTrap("blocker-is-blocked", "A man that would block needs a free way to that square.", c.parse, "k11 K88 R81 p12 p22 r56 P54"),
		},
	}
}

// state is a board of a CSTATE problem.
type state struct {
	sparse.Board
	rules Cstate
}

// cstateLetters holds White's letters, which are the small ones, in the order of the roles.
const cstateLetters = "phbrqkPHBRQK"

func cstatePiece(letter string) (chess.Piece, bool) {
	i := strings.Index(cstateLetters, letter)
	return (chess.Pawn + chess.Role(i%6)).Of(chess.Color(i / 6)), i >= 0 && len(letter) == 1
}

func cstateLetter(piece chess.Piece) byte {
	return cstateLetters[6*int(piece.Color())+int(piece.Role()-chess.Pawn)]
}

func (c Cstate) read(tokens *text.Tokens) (Board, error) {
	s := state{rules: c}
	first := tokens.Line()
	read := (*state).readList
	if c.Drawn {
		read = (*state).readRows
	}
	if err := read(&s, tokens); err != nil {
		return nil, err
	}
	if err := s.check(); err != nil {
		return nil, &text.Error{Line: first, Cause: err}
	}
	return s, nil
}

func (s *state) readRows(tokens *text.Tokens) error {
	s.Side = s.rules.Side
	for y := range s.Side {
		line, ok := tokens.RestOfLine()
		if !ok {
			return tokens.Ended(phrase.Count(int(s.Side-y), "more row"))
		}
		row := strings.ReplaceAll(line.Text, " ", "")
		if squares := utf8.RuneCountInString(row); squares != int(s.Side) {
			return text.Errorf(line.Number, "row has %d squares, want %d", squares, s.Side)
		}
		for x, letter := range strings.Split(row, "") {
			if piece, ok := cstatePiece(letter); ok {
				s.Men = append(s.Men, sparse.Man{At: sparse.Point{X: int64(x) + 1, Y: y + 1}, Piece: piece})
			} else if letter != "." {
				return text.Errorf(line.Number, "square holds %q, want a dot or one of KQRBHP in either case", letter)
			}
		}
	}
	return nil
}

// readList takes any board that CSTATE3 would, and leaves the smaller limits to the validator.
func (s *state) readList(tokens *text.Tokens) (err error) {
	s.Side, _, err = readNumber(tokens, "n", 1, sparse.MaxSide)
	if err != nil {
		return err
	}
	const mostMen = 10_000_000
	men, _, err := readNumber(tokens, "p", 0, mostMen)
	for ; men > 0 && err == nil; men-- {
		var m sparse.Man
		var letter text.Token
		m.At.X, _, err = readNumber(tokens, "x", 1, s.Side)
		if err != nil {
			return err
		}
		m.At.Y, _, err = readNumber(tokens, "y", 1, s.Side)
		if err != nil {
			return err
		}
		letter, err = tokens.Want("a piece's letter")
		if err != nil {
			return err
		}
		var ok bool
		m.Piece, ok = cstatePiece(letter.Text)
		if !ok {
			return text.Errorf(letter.Line, "piece is %.20q, want one of KQRBHP in either case", letter.Text)
		}
		s.Men = append(s.Men, m)
	}
	return err
}

func (s state) check() error {
	var kings [2]int
	taken := make(map[sparse.Point]struct{}, len(s.Men))
	for i, m := range s.Men {
		taken[m.At] = struct{}{}
		if len(taken) == i {
			return fmt.Errorf("the board has two men on %s", place(m.At))
		}
		if m.Piece.Role() == chess.King {
			kings[m.Piece.Color()]++
		}
	}
	if kings != [2]int{1, 1} {
		return fmt.Errorf("the board has %d white and %d black kings, want one of each", kings[chess.White], kings[chess.Black])
	}
	return nil
}

func place(p sparse.Point) string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }

func (c Cstate) sizeCheck() func(Board) error {
	var inFile int64
	return func(b Board) error {
		s := b.(state)
		inFile += int64(len(s.Men))
		switch {
		case s.Side > c.Side:
			return fmt.Errorf("n is %d, and the statement allows %d", s.Side, c.Side)
		case int64(len(s.Men)) > c.Men:
			return fmt.Errorf("p is %d, and the statement allows %d", len(s.Men), c.Men)
		case c.MenInFile > 0 && inFile > c.MenInFile:
			return errors.New("the file has more pieces than the statement allows")
		default:
			return nil
		}
	}
}

// parse reads men on an 8×8 board, each a letter, x and y, such as "k51 K58".
func (c Cstate) parse(men string) (state, error) {
	s := state{sparse.Board{Side: 8}, c}
	for _, man := range strings.Fields(men) {
		piece, _ := cstatePiece(man[:1])
		s.Men = append(s.Men, sparse.Man{At: sparse.Point{X: int64(man[1] - '0'), Y: int64(man[2] - '0')}, Piece: piece})
	}
	return s, s.check()
}

func (s state) Input() string {
	if s.rules.Drawn {
		return s.rows()
	}
	out := fmt.Appendf(nil, "%d %d\n", s.Side, len(s.Men))
	for _, m := range s.Men {
		out = append(strconv.AppendInt(out, m.At.X, 10), ' ')
		out = append(strconv.AppendInt(out, m.At.Y, 10), ' ', cstateLetter(m.Piece), '\n')
	}
	return string(out)
}

// rows draws a small board as CSTATE1 does.
func (s state) rows() string {
	rows := bytes.Repeat([]byte(strings.Repeat(".", int(s.Side))+"\n"), int(s.Side))
	for _, m := range s.Men {
		rows[(m.At.Y-1)*(s.Side+1)+m.At.X-1] = cstateLetter(m.Piece)
	}
	return string(rows)
}

func (state) Oddities() []string { return nil }

// checked returns the sides whose kings are attacked.
func (s state) checked() []chess.Color {
	return slices.DeleteFunc([]chess.Color{chess.White, chess.Black}, func(c chess.Color) bool { return len(s.Checkers(c)) == 0 })
}

func (s state) Answer(context.Context) (string, error) {
	checked := s.checked()
	if len(checked) != 1 {
		return [...]string{0: "Safe", 2: "Impossible"}[len(checked)], nil
	}
	side := phrase.Capital(checked[0].String())
	escapes := len(s.Escapes(checked[0]))
	switch {
	case escapes == 0:
		return side + " Checkmate", nil
	case s.rules.Drawn:
		return side + " Check", nil
	default:
		return fmt.Sprintf("%s Check - %d Plausible Moves", side, escapes), nil
	}
}

// mapped returns the board with every square moved.
func (s state) mapped(side int64, move func(sparse.Point) sparse.Point) state {
	s.Side = side
	s.Men = slices.Clone(s.Men)
	for i := range s.Men {
		s.Men[i].At = move(s.Men[i].At)
	}
	return s
}

// Varied may mirror the board.
func (s state) Varied(random *rand.Rand) Board {
	if random.IntN(2) == 0 {
		return s
	}
	return s.mapped(s.Side, func(p sparse.Point) sparse.Point { return sparse.Point{X: s.Side + 1 - p.X, Y: p.Y} })
}

// Simpler takes a man off, cuts the margins, or halves the distances.
func (s state) Simpler() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		candidates := make([]state, 0, len(s.Men)+3)
		for i := range s.Men {
			candidates = append(candidates, state{sparse.Board{Side: s.Side, Men: slices.Delete(slices.Clone(s.Men), i, i+1)}, s.rules})
		}
		low, high := s.Men[0].At, s.Men[0].At
		for _, m := range s.Men {
			low = sparse.Point{X: min(low.X, m.At.X), Y: min(low.Y, m.At.Y)}
			high = sparse.Point{X: max(high.X, m.At.X), Y: max(high.Y, m.At.Y)}
		}
		for margin := range int64(2) {
			if side := max(high.X-low.X, high.Y-low.Y) + 1 + 2*margin; side < s.Side && !s.rules.Drawn {
				candidates = append(candidates, s.mapped(side, func(p sparse.Point) sparse.Point {
					return sparse.Point{X: p.X - low.X + 1 + margin, Y: p.Y - low.Y + 1 + margin}
				}))
			}
		}
		if s.Side > 3 && !s.rules.Drawn {
			candidates = append(candidates, s.mapped((s.Side+1)/2, func(p sparse.Point) sparse.Point { return sparse.Point{X: (p.X + 1) / 2, Y: (p.Y + 1) / 2} }))
		}
		for _, c := range candidates {
			if c.check() == nil && !yield(c) {
				return
			}
		}
	}
}

// random crowds men onto a small board, and sometimes spreads that over the largest one.
func (c Cstate) random(random *rand.Rand) Board {
	s := state{sparse.Board{Side: 8}, c}
	if !c.Drawn {
		s.Side = 3 + random.Int64N(10)
	}
	squares := random.Perm(int(s.Side * s.Side))
	favoured := chess.Color(random.IntN(2))
	for i, square := range squares[:2+random.IntN(min(len(squares)-1, 14))] {
		piece := (chess.Pawn + chess.Role(random.IntN(5))).Of(favoured ^ chess.Color(random.IntN(3)/2))
		if i < 2 {
			piece = chess.King.Of(chess.Color(i))
		}
		s.Men = append(s.Men, sparse.Man{At: sparse.Point{X: int64(square)%s.Side + 1, Y: int64(square)/s.Side + 1}, Piece: piece})
	}
	random.Shuffle(len(s.Men), func(i, j int) { s.Men[i], s.Men[j] = s.Men[j], s.Men[i] })
	if c.Drawn || random.IntN(4) > 0 {
		return s
	}
	// Either stretch the lines, or move it all to the far corner.
	scale := []int64{1, (c.Side - 1) / (s.Side - 1)}[random.IntN(2)]
	return s.mapped(c.Side, func(p sparse.Point) sparse.Point {
		return sparse.Point{X: c.Side - (s.Side-p.X)*scale, Y: c.Side - (s.Side-p.Y)*scale}
	})
}
