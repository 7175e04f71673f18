//go:build linux

package main

import (
	"fmt"
	"strings"
)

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
