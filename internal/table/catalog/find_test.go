package catalog_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// plainFind is a position as a search by single look-ups sees it.
type plainFind struct {
	text  string
	class string // the same for all its mirror images
	turn  verdict.Side
	men   []string // such as "Ke1"
	value outcome.Value
	// other is the result with the other side to move, and otherClass that position's class, if it is legal.
	other               outcome.Result
	otherClass          string
	wins                int // how many moves do
	needsUnderpromotion bool
}

func (p plainFind) meets(q verdict.FindQuery) bool {
	plies, hasDistance := p.value.Plies()
	result := p.value.Result()
	stands := func(at string) bool {
		return slices.ContainsFunc(p.men, func(man string) bool { return man[0] == at[0] && (man == at || man[:2] == at || man[2:] == at[1:]) })
	}
	return !slices.Contains([]bool{
		!q.Zugzwangs || result == outcome.Loss && (p.other == outcome.Draw || p.other == outcome.Loss),
		!q.OnlyMove || p.wins == 1,
		!q.Underpromotion || p.needsUnderpromotion,
		!q.Longest || q.Zugzwangs || q.Result == outcome.Loss || result == outcome.Win,
		q.Result == outcome.Unknown || q.Result == result,
		q.MinPlies == nil || hasDistance && plies >= *q.MinPlies,
		q.MaxPlies == nil || hasDistance && plies <= *q.MaxPlies,
		q.Turn == "" || q.Turn == p.turn,
		!slices.ContainsFunc(q.At, func(at string) bool { return !stands(at) }),
	}, false)
}

// key is the same for the positions of which a search lists one.
func (p plainFind) key(q verdict.FindQuery) string {
	if q.Zugzwangs && p.other == outcome.Loss && q.Turn == "" && q.MinPlies == nil && q.MaxPlies == nil && !q.Longest {
		return min(p.class, p.otherClass)
	}
	return p.class
}

// compareFind returns how many positions it has compared.
func compareFind(t *testing.T, tables *verdict.Tables, set verdict.TableSet, q verdict.FindQuery, all map[string]plainFind) int {
	t.Helper()
	want, longest := map[string]bool{}, 0
	for _, p := range all {
		plies, _ := p.value.Plies()
		if !p.meets(q) || q.Longest && plies < longest {
			continue
		}
		if q.Longest && plies > longest {
			clear(want)
			longest = plies
		}
		want[p.key(q)] = true
	}
	count := len(want)
	asked, _ := json.Marshal(q)
	for found, err := range tables.Find(t.Context(), set, q) {
		if err != nil {
			t.Fatal(err)
		}
		p, value := all[found.Position.String()], found.Value
		if set.Fifty {
			value = found.Zeroing
		}
		if !p.meets(q) || !want[p.key(q)] || value != p.value || q.Zugzwangs && found.OtherResult != p.other {
			t.Fatalf("%s: %v is wrong, or is there twice: %+v", asked, found, p)
		}
		delete(want, p.key(q))
	}
	if len(want) > 0 {
		t.Fatalf("%s: %d of %d are missing, such as %s", asked, len(want), count, slices.Min(slices.Collect(maps.Keys(want))))
	}
	return count
}

func findQueries(at ...string) []verdict.FindQuery {
	return []verdict.FindQuery{
		{Zugzwangs: true}, {OnlyMove: true}, {Underpromotion: true}, {Longest: true}, {Result: outcome.Draw}, {At: at},
		{Zugzwangs: true, Turn: verdict.White}, {Zugzwangs: true, At: at[:1]}, {Zugzwangs: true, Longest: true},
		{OnlyMove: true, Longest: true, At: at}, {Longest: true, Result: outcome.Loss}, {Longest: true, MaxPlies: new(2)},
		{MinPlies: new(3), MaxPlies: new(6), Turn: verdict.Black}, {MaxPlies: new(0)}, {Result: outcome.Draw, Turn: verdict.Black, At: at},
	}
}

// chessClass returns the least FEN of a position's mirror images.
func chessClass(p chess.Position, hasPawns, isEven bool) string {
	var images []string
	for i := range 16 {
		mirrors, flips, transposes, swaps := i&1 != 0, i&2 != 0, i&4 != 0, i&8 != 0
		size := p.Size()
		if hasPawns && (transposes || flips != swaps) || transposes && size.Files != size.Ranks || swaps && !isEven {
			continue
		}
		image, _ := p.Rules().Empty(size)
		for sq, piece := range p.Men() {
			file, rank := sq.File(), sq.Rank()
			if mirrors {
				file = size.Files - 1 - file
			}
			if flips {
				rank = size.Ranks - 1 - rank
			}
			if transposes {
				file, rank = rank, file
			}
			image.Put(chess.SquareAt(file, rank), piece.Role().Of(piece.Color()^chess.Color(i/8)))
		}
		image.SetTurn(p.Turn() ^ chess.Color(i/8))
		images = append(images, image.String())
	}
	return slices.Min(images)
}

func played(p chess.Position, m chess.Move) chess.Position {
	p.Play(m)
	return p
}

// winsWithout reports whether the winner of a position can force a mate, or a capture or a pawn's move that wins, without some moves.
func winsWithout(solver *naive.Chess, from chess.Position, isBarred func(chess.Move) bool) bool {
	name := func(p chess.Position) string { return strings.Join(strings.Fields(p.String())[:2], " ") }
	isWon := func(p chess.Position) bool {
		return solver.Value(p).Result() == map[bool]outcome.Result{true: outcome.Win, false: outcome.Loss}[p.Turn() == from.Turn()]
	}
	const exit = "exit"
	next, moves := map[string][]string{}, map[string]int{}
	for queue := []chess.Position{from}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if _, isSeen := next[name(p)]; isSeen {
			continue
		}
		next[name(p)] = nil
		for _, m := range p.Moves() {
			switch after := played(p, m); {
			case !isWon(after) || p.Turn() == from.Turn() && isBarred(m):
			case after.Clock() == 0:
				next[name(p)] = append(next[name(p)], exit)
			default:
				next[name(p)] = append(next[name(p)], name(after))
				queue = append(queue, after)
			}
		}
		// The winner needs one move that gets there, and the loser must have no other.
		moves[name(p)] = map[bool]int{true: 1, false: len(next[name(p)])}[p.Turn() == from.Turn()]
	}
	gets := map[string]bool{exit: true}
	for size := 0; size < len(gets); {
		size = len(gets)
		for p, needed := range moves {
			if len(slices.DeleteFunc(slices.Clone(next[p]), func(after string) bool { return !gets[after] })) >= needed {
				gets[p] = true
			}
		}
	}
	return gets[name(from)]
}

func plainChessFinds(set verdict.TableSet, queen rune) map[string]plainFind {
	white, black, _ := strings.Cut(set.Names[0], "v")
	var men []chess.Piece
	for _, letter := range white + strings.ToLower(black) {
		piece, _ := set.Rules.ParsePiece(letter)
		men = append(men, piece)
	}
	solver := naive.Chess{Fifty: set.Fifty}
	within := func(v outcome.Value, limit int) outcome.Value {
		if plies, _ := v.Plies(); set.Fifty && plies > limit {
			return outcome.Of(outcome.Draw)
		}
		return v
	}
	isLesser := func(m chess.Move) bool { return m.Promotion != chess.NoRole && m.Promotion.Letter() != queen }
	all := map[string]plainFind{}
	empty, _ := set.Rules.Empty(set.Boards[0])
	naive.PlacementsOn(empty, men, func(p chess.Position) {
		class := func() string { return chessClass(p, strings.Contains(white+black, "P"), white == black) }
		f := plainFind{text: p.String(), class: class(), turn: verdict.Side(p.Turn().String()), value: within(solver.Value(p), 100)}
		for sq, piece := range p.Men() {
			f.men = append(f.men, string(piece.Letter())+sq.String())
		}
		wins := slices.DeleteFunc(p.Moves(), func(m chess.Move) bool {
			after := played(p, m)
			return within(solver.Value(after), 100-after.Clock()).Result() != outcome.Loss
		})
		f.wins = len(wins)
		f.needsUnderpromotion = slices.ContainsFunc(wins, isLesser) && !winsWithout(&solver, p, isLesser)
		p.SetTurn(p.Turn().Other())
		if p.Validate() == nil {
			f.other = within(solver.Value(p), 100).Result()
			f.otherClass = class()
		}
		all[f.text] = f
	})
	return all
}

func openTablesIn(t *testing.T, folder string) *verdict.Tables {
	t.Helper()
	tables, err := verdict.OpenTables(verdict.WithTables(folder))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tables.Close() })
	return tables
}

func TestFindListsWhatThePlainSolverFinds(t *testing.T) {
	quick := []int{0, 2, 4}
	for i, c := range []struct {
		name, board, rules, at string
		fifty                  bool
		// has is those of the first three queries that find something.
		has string
	}{
		{"KvKR", "5x5", "", "Kc3 ra", false, ""},
		{"KRvKN", "4x4", "", "n2 ka", false, "zo"},
		{"KRvKR", "3x4", "", "Ra1 k3", false, "o"},
		{"KPvKP", "3x6", "", "P2 pa", true, "zou"},
		{"KPvKN", "3x4", "", "Kb", false, "zou"},
		{"KMMvK", "5x3", "M=RDDF", "Mc2 kb", false, ""},
		{"KPvK", "22x3", "M=W promote=M", "Pk", true, ""},
		{"KPvK", "4x5", "M=WF promote=RM", "P3", false, "zo"},
		{"KPvKR", "4x4", "", "Pb3", false, "zou"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !slices.Contains(quick, i) {
				suite.SkipUnlessLong(t)
			}
			t.Parallel()
			size, _ := chess.ParseSize(c.board)
			rules, _ := chess.ParseRules(c.rules)
			set := verdict.TableSet{Names: []string{c.name}, Boards: []chess.Size{size}, Rules: rules, Fifty: c.fifty}
			all := plainChessFinds(set, rules.Promotions()[0].Letter())
			tables := openTablesIn(t, t.TempDir())
			for i, q := range findQueries(strings.Fields(c.at)...) {
				if count := compareFind(t, tables, set, q, all); i < 3 && count == 0 && strings.Contains(c.has, "zou"[i:i+1]) {
					t.Errorf("query %d finds nothing", i)
				}
			}
		})
	}
}

func TestFindInMorrisListsWhatLookUpsFind(t *testing.T) {
	folder := t.TempDir()
	tables := openTablesIn(t, folder)
	solver, err := verdict.Open(verdict.WithTables(folder))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = solver.Close() }()
	valueOf := func(p morris.Position) outcome.Value {
		a, err := solver.Solve(t.Context(), verdict.FromMorris(p), verdict.Query{Brief: true})
		if err != nil {
			t.Fatal(p, err)
		}
		return a.Value
	}
	for blacks, at := range map[int][]string{3: {"Wd6", "We5", "Wa4", "Ba7", "Bd7"}, 4: {"Wa7", "Wa1", "Wg1", "Bd7", "Bg4", "Bd1"}} {
		set := verdict.TableSet{Names: []string{fmt.Sprint("morris:4v", blacks)}}
		all := plainMorrisFinds(at, blacks == 4, valueOf)
		for _, q := range []verdict.FindQuery{{}, {Zugzwangs: true}, {OnlyMove: true}, {Longest: true}, {Zugzwangs: true, Turn: verdict.Black}} {
			q.At = at
			if compareFind(t, tables, set, q, all) == 0 && q.Turn == "" {
				t.Errorf("%s: %+v finds nothing", set.Names, q)
			}
		}
	}
}

// plainMorrisFinds adds a stone of each side to some, in every way.
func plainMorrisFinds(at []string, isEven bool, valueOf func(morris.Position) outcome.Value) map[string]plainFind {
	all := map[string]plainFind{}
	points := morris.Points()
	for i := range 2 * len(points) * len(points) {
		men := append(slices.Clone(at), "W"+points[i/2%len(points)].String(), "B"+points[i/2/len(points)].String())
		var sides [2]morris.Side
		for _, man := range men {
			point, _ := morris.ParsePoint(man[1:])
			sides[strings.IndexByte("WB", man[0])].Board |= point.Stones()
		}
		if (sides[0].Board | sides[1].Board).Count() < len(men) {
			continue
		}
		p, _ := morris.NewPosition(sides[0], sides[1], morris.Color(i%2))
		passed, _ := morris.NewPosition(sides[0], sides[1], p.Turn().Other())
		class := func(p morris.Position) string {
			return fmt.Sprint(naive.MorrisClass(p), isEven || p.Turn() == morris.White)
		}
		f := plainFind{text: p.String(), class: class(p), turn: verdict.Side(p.Turn().String()), men: men, value: valueOf(p), other: valueOf(passed).Result(), otherClass: class(passed)}
		for _, m := range p.Moves() {
			if valueOf(p.After(m)).Result() == outcome.Loss {
				f.wins++
			}
		}
		all[f.text] = f
	}
	return all
}
