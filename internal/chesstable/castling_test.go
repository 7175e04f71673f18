package chesstable

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// randomCastling adds men on random squares to those that some rights need.
func randomCastling(random *rand.Rand, rights, others, rules string) (chess.Position, bool) {
	squares := []byte(strings.Repeat("1", 64)) // from a8
	for _, right := range rights {
		at := map[rune][2]int{'K': {60, 63}, 'Q': {60, 56}, 'k': {4, 7}, 'q': {4, 0}}[right]
		lowerCase := byte(right) & ('a' - 'A')
		if file := int(right|('a'-'A')) - 'a'; file < 8 {
			// Chess960: the kings stand on the c-file and the g-file.
			at = map[byte][2]int{0: {58, 56 + file}, 'a' - 'A': {6, file}}[lowerCase]
		}
		squares[at[0]] = 'K' | lowerCase
		squares[at[1]] = 'R' | lowerCase
	}
	for _, letter := range []byte(others) {
		at := random.IntN(64)
		if squares[at] != '1' {
			return chess.Position{}, false
		}
		squares[at] = letter
	}
	ranks := bytes.Join(slices.Collect(slices.Chunk(squares, 8)), []byte("/"))
	p, _, err := chess.ParseFEN(fmt.Sprintf("%s %c %s %s", ranks, "wb"[random.IntN(2)], rights, rules))
	return p, err == nil && p.Validate() == nil
}

// Values that follow from their moves by the ordinary move generator, and end in tables that are right, are right.
func TestCastlingValuesFollowFromTheirMoves(t *testing.T) {
	for _, metric := range []kernel.Metric{kernel.DTM, kernel.DTZ} {
		t.Run(metric.String(), func(t *testing.T) {
			if metric == kernel.DTM {
				suite.SkipUnlessLong(t) // DTZ takes the same paths, and must tell the moves that zero the clock too
			}
			t.Parallel()
			s, random := newFileShelf(t), rand.New(rand.NewPCG(1, 1))
			for _, name := range []string{"KRRvK", "KRPvK", "KRvKP"} {
				s.table(SpecOf(s.material(name, "8x8"), metric))
			}
			tables := tableFinder(func(spec Spec) (*Table, error) { return s.tables[spec], t.Context().Err() })
			solved := newCastlings(machine.NewPool(0, 1))
			pr := prober{metric: metric, tables: tables, find: (*chain).storedDepth}
			pr.castling = func(p *chess.Position, h kernel.Half) (kernel.Depth, error) {
				return solved.depth(t.Context(), p, h, metric, tables)
			}
			for _, c := range []struct{ rights, others string }{
				{"KQ", "k"}, {"Kq", ""}, {"Qq", ""}, {"K", "kr"}, {"q", "KQ"}, {"Q", "kn"}, {"k", "Kb"}, {"K", "kP"}, {"Q", "kp"}, {"k", "KP"},
				{"BD", "k"}, {"Ah", ""}, {"B", "kr"}, {"f", "Kb"}, {"G", "kp"},
			} {
				for checked := 0; checked < suite.Pick(300, 3000); {
					p, ok := randomCastling(random, c.rights, c.others, "")
					if !ok {
						continue
					}
					s.must(pr.verify(s.tables[SpecOf(MaterialOf(&p), metric)], &p))
					checked++
				}
			}
		})
	}
}

func TestCastlingPastTheMemoryIsRefused(t *testing.T) {
	p, _, _ := chess.ParseFEN("8/8/4k3/8/8/7Q/6B1/R3K3 b Q")
	_, err := newCastlings(machine.NewPool(32<<20, 1)).depth(t.Context(), &p, kernel.Losses, kernel.DTM, nil)
	if lack, ok := errors.AsType[*store.LackError](err); !ok || !errors.As(lack.Refusal, new(*table.MemoryError)) {
		t.Errorf("got %v", err)
	}
}

func TestCastlingWithSixMenIsLeftToATask(t *testing.T) {
	p, _, _ := chess.ParseFEN("4k3/2rb4/8/8/8/8/7R/R3K3 w Q")
	_, err := newCastlings(machine.NewPool(12e9, 1)).depth(t.Context(), &p, kernel.Wins, kernel.DTM, nil)
	if lack, ok := errors.AsType[*store.LackError](err); !ok || lack.Refusal != nil || lack.Task == nil {
		t.Errorf("got %v", err)
	}
}
