//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
)

// The same pieces, as each program is told of them.
const (
	definedPieces  = "M=WF H=NN J=RF O=FAD"
	fairyGenPieces = "K: 1,0,* 1,1,*\nR: 1,0,s*\nB: 1,1,s*\nN: 1,2,*\nM: 1,0,* 1,1,*\nH: 1,2,s*\nJ: 1,0,s* 1,1,*\nO: 1,1,* 2,2,* 2,0,*\n"
)

// defined times endings of defined pieces, with their smaller ones. The peer solves one side's wins at a time, and stores nothing.
func (b *bench) defined() {
	rules, err := chess.ParseRules(definedPieces)
	b.must(err)
	heading("Ending", "Verdict, solved", "And stored", "FairyGen, White's wins", "Both sides'", "Ratio, solved", "Stored", "Stored, to White's wins alone")
	for _, name := range []string{"KHNvK", "KJvKH", "KMMvK", "KRvKO", "KMOvKN", "KJHvKR"} {
		named, err := adapter.Tables(table.Request{Name: name}, rules)
		b.must(err)
		solved := median(func() usage { return b.run("", b.self, "--solve", "dtm,"+named[0].Parts[0].String()) })
		stored, _ := b.build("1", name, "--piece", definedPieces)
		white, black, _ := strings.Cut(name, "v")
		first := b.fairyGen(white, black)
		both := first
		if black != "K" {
			both = first.plus(b.fairyGen(black, white))
		}
		row(name, seconds(solved.cpu), seconds(stored.cpu), seconds(first.cpu), seconds(both.cpu), ratio(both.cpu, solved.cpu), ratio(both.cpu, stored.cpu), ratio(first.cpu, stored.cpu))
	}
}

func (b *bench) fairyGen(winner, loser string) usage {
	return medianIf(b.FairyGen, func() usage {
		folder, men := b.folder("fairygen"), strconv.Itoa(len(winner+loser))
		b.must(os.WriteFile(filepath.Join(folder, "piecedef.ini"), []byte(fairyGenPieces), 0o600))
		// Once it has solved, it starts a dialogue that it cannot leave cleanly, so it is cut off there.
		const script = `"$0" -m "$1" </dev/null | sed '/marked win/q'`
		return b.expect(b.run(folder, "sh", "-c", script, filepath.Join(b.FairyGen, men+"men"), winner+"."+loser), "marked win")
	})
}

// find times questions to a stored table, beside counting it and building it.
func (b *bench) find() {
	heading("Work", "CPU time", "Memory")
	for _, name := range []string{"KRBvKR", "KRPvKR"} {
		folder := b.folder("built")
		b.run(folder, b.verdict, "tables", "build", name)
		b.run(folder, b.verdict, "tables", "remove", name)
		for _, work := range []string{"build", "stats", "find --zugzwangs", "find --longest", "find --only-move --plies 101..", "find --underpromotion"} {
			u := b.run(folder, b.verdict, append([]string{"tables"}, append(strings.Fields(work), name, "--threads", "1")...)...)
			row("`"+work+" "+name+"`", seconds(u.cpu), phrase.Bytes(u.memory))
		}
	}
}
