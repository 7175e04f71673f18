//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// waits times what a user waits for, with all threads.
func (b *bench) waits() {
	waitHeading()
	race := b.file("race", "26\na2 u25 y13\n")
	wait("Timus 1216, the slowest start", func() usage { return b.run("", b.verdict, "judge", "twopawns", race) })
	for _, c := range []struct{ name, fen string }{
		{"KQvKR", "8/8/2k5/1r6/8/8/8/2KQ4 b"},
		{"KRvK on 26×26", strings.Repeat("26/", 12) + "13k12/" + strings.Repeat("26/", 12) + "KR24 w"},
		{"KRPvKR", "1K1k4/1P6/8/8/8/8/r7/2R5 w"},
	} {
		var folder string
		solve := func() usage { return b.run(folder, b.verdict, "solve", "--budget", "1h", c.fen) }
		wait(c.name+", from an empty folder", func() usage {
			folder = b.folder("first")
			return solve()
		})
		wait(c.name+", again", solve)
		wait(c.name+", explained", func() usage { return b.run(folder, b.verdict, "explain", c.fen) })
	}
	wait("Fine's position 70, with every move and the line", func() usage {
		return b.expect(b.run(b.folder("proofs"), b.verdict, "solve", "--no-fifty", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"), "Drawing (2)")
	})
	folder := b.fourMenFolder()
	positions := b.file("positions", strings.Join(b.mixedPositions(100_000), "\n"))
	wait("`solve --brief`, 100,000 positions of 3–4 men", func() usage { return b.run(folder, b.verdict, "solve", "--brief", positions) })
	crowd := b.file("crowd", crowdedBoards())
	wait("CSTATE3, five boards of 200,000 men with a long check and pins", func() usage {
		return b.expect(b.run("", b.verdict, "judge", "cstate3", crowd), "Plausible")
	})
}

func (b *bench) fourMenFolder() string {
	folder := b.folder("four-men")
	b.run(folder, b.verdict, "tables", "build", "--men", "4")
	return folder
}

// mixedPositions returns seeded random positions of all tables of three and four men.
func (b *bench) mixedPositions(count int) (fens []string) {
	random, names := rand.New(rand.NewPCG(1, 1)), b.fourMen()
	for len(fens) < count {
		white, black, _ := strings.Cut(names[random.IntN(len(names))], "v")
		p, err := chess.Empty(chess.Standard())
		b.must(err)
		for _, letter := range white + strings.ToLower(black) {
			piece, _ := chess.ParsePiece(letter)
			p.Put(chess.SquareAt(random.IntN(8), random.IntN(8)), piece)
		}
		p.SetTurn(chess.Color(random.IntN(2)))
		if p.Count() == len(white+black) && p.Validate() == nil {
			fens = append(fens, p.String())
		}
	}
	return fens
}

// crowdedBoards returns CSTATE3's largest input. A rook checks along a whole
// rank, which nearly every queen can block, and two men are pinned.
func crowdedBoards() string {
	const boards, men, side = 5, 200_000, 1_000_000_000_000_000_000
	var text strings.Builder
	fmt.Fprintln(&text, boards)
	for range boards {
		fmt.Fprintf(&text, "%d %d\n1 1 k\n%[1]d 1 R\n%[1]d 3 K\n1 2 q\n1 9 R\n2 2 q\n9 9 B\n", int64(side), men)
		for i := range int64(men - 7) {
			fmt.Fprintf(&text, "%d %d q\n", side/4+7*i*i, 10+3*i)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// bounds times input that is below the stated limits, but large or awkward.
func (b *bench) bounds() {
	folder := b.folder("bounds")
	b.run(folder, b.verdict, "tables", "build", "KQRBvK", "KQBvKR")
	const crowded = "4Q18nnk/18q4nnn/23nnn/19q6/2Q23/26/22q3/15q10/26/5Q20/8q17/19q6/26/26/26/10q6Q6q1/1Q24/26/15Q10/26/26/26/26/NNN23/NNN1Q13Q7/KNN23 w"
	solve := func(work string, arguments ...string) {
		wait(work, func() usage { return b.run(folder, b.verdict, append([]string{"solve"}, arguments...)...) })
	}
	waitHeading()
	solve("`solve --memory 64MB` of five men with a right to castle", "--memory", "64MB", "8/8/4k3/8/8/7Q/6B1/R3K3 b Q")
	solve("The same, where the losing side has the right", "--memory", "64MB", "4k2r/8/8/8/8/2Q5/3B4/1K6 w k")
	solve("`solve` of 34 men on 26×26, which stays unknown", crowded)
	solve("`solve --brief` of a pawn race on 26×26, with the black pawn on each square", "--brief", b.file("races", raceMap()))
}

// raceMap returns the positions of the page's slowest map.
func raceMap() string {
	var races strings.Builder
	for file := 'a'; file <= 'z'; file++ {
		for rank := 2; rank <= 25; rank++ {
			if pawn := fmt.Sprintf("%c%d", file, rank); pawn != "a2" && pawn != "y13" {
				fmt.Fprintf(&races, "26 a2 %s y13\n", pawn)
			}
		}
	}
	return races.String()
}
