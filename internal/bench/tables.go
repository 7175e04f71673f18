//go:build linux

package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// closure returns some tables with all that they need, each after those that it needs.
func (b *bench) closure(fifty bool, names ...string) []store.Spec {
	var targets []store.Spec
	for _, name := range names {
		named, err := adapter.Tables(table.Request{Name: name, Fifty: fifty}, chess.Rules{})
		b.must(err)
		targets = append(targets, named[0].Parts[0].Spec)
	}
	return store.Closure(targets...)
}

// solveInMemory solves chess tables with all that they need, on one thread, and stores nothing.
func (b *bench) solveInMemory(metric string, names []string) {
	cache := store.NewCache(math.MaxInt64)
	solved := map[store.Spec]store.Contents{}
	find := func(spec store.Spec) (store.Contents, error) { return solved[spec], nil }
	build := store.Build{Work: store.Work{Find: find, Threads: 1}, Progress: func(float64) {}}
	for _, spec := range b.closure(metric == "dtz", names...) {
		solved[spec] = spec.LayOut(cache)
		b.must(solved[spec].Build(b.ctx, build))
	}
}

// fourMen returns the names of the tables of three and four men, each after those that it needs.
func (b *bench) fourMen() (names []string) {
	for _, spec := range b.closure(false, adapter.ChessEndings(4, chess.Rules{})...) {
		names = append(names, spec.String())
	}
	return names
}

func (b *bench) syzygy(folder string, names []string, options ...string) usage {
	return medianIf(b.Syzygy, func() (total usage) {
		for _, name := range names {
			program := "rtbgen"
			if strings.Contains(name, "P") {
				program = "rtbgenp"
			}
			total = total.plus(b.run(folder, filepath.Join(b.Syzygy, program), append(options, name)...))
		}
		return total
	})
}

// build times `tables build` from an empty folder, and returns the bytes that it stores.
func (b *bench) build(threads string, arguments ...string) (u usage, bytes int64) {
	u = median(func() usage {
		folder := b.folder("built")
		u := b.run(folder, b.verdict, append([]string{"tables", "build", "--threads", threads}, arguments...)...)
		bytes = b.sizeOf(folder)
		return u
	})
	return u, bytes
}

func (b *bench) chess() {
	fourMen, peers := b.fourMen(), b.folder("syzygy")
	comparisonHeading()
	stored, bytes := b.build("1", "--men", "4")
	compare(fmt.Sprintf("Solve, compress and store the %d tables of 3–4 men (%s)", len(fourMen), phrase.Bytes(bytes)), stored, b.syzygy(peers, fourMen))
	for _, names := range [][]string{fourMen, {"KRBvKR"}, {"KBBvKN"}} {
		work, peer := "Solve "+names[0], b.syzygy(peers, names, "-g")
		if len(names) > 1 {
			work = "Solve those"
		}
		for _, metric := range []string{"dtm", "dtz"} {
			compare(work+", "+metric, median(func() usage { return b.run("", b.self, "--solve", metric+","+strings.Join(names, ",")) }), peer)
		}
	}
	threadsHeading()
	b.threads(stored, "--men", "4")
	one, _ := b.build("1", "KRBvKR")
	b.threads(one, "KRBvKR")
}

// export writes Syzygy files with all the smaller ones, as the peer must, from empty folders.
func (b *bench) export() {
	comparisonHeading()
	for work, targets := range [][]string{b.fourMen(), {"KRBvKR"}, {"KRPvKR"}} {
		var names []string
		for _, spec := range b.closure(false, targets...) {
			names = append(names, spec.String())
		}
		files, peers := b.folder("exported"), b.folder("syzygy")
		ours := median(func() usage {
			return b.run(b.folder("built"), b.verdict, append([]string{"tables", "export", "--threads", "1", "--force", "--out", files}, targets...)...)
		})
		peer := b.syzygy(peers, names)
		compare(fmt.Sprintf("%s (%s, and the peer's %s)", [...]string{"3–4 men", "KRBvKR", "KRPvKR"}[work], phrase.Bytes(b.sizeOf(files)), phrase.Bytes(b.sizeOf(peers))), ours, peer)
	}
}

func (b *bench) morris() {
	const last = "morris:6v5"
	tables := b.closure(false, last)
	ours, bytes := b.build("1", last)
	comparisonHeading()
	compare(fmt.Sprintf("Solve and store the %d tables up to 6v5 (%s)", len(tables), phrase.Bytes(bytes)), ours, medianIf(b.Malom, func() (total usage) {
		folder := b.folder("malom")
		for _, spec := range tables {
			white, black, _ := strings.Cut(spec.ID().Name, "v")
			total = total.plus(b.run(folder, b.Malom, white, black, "0", "0", "-solve"))
		}
		return total
	}))
	threadsHeading()
	b.threads(ours, last)
}

func threadsHeading() {
	fmt.Println()
	heading("`tables build`", "One thread", "Two", "Ratio")
}

func (b *bench) threads(one usage, arguments ...string) {
	two, _ := b.build("2", arguments...)
	row("`"+strings.Join(arguments, " ")+"`", seconds(one.wall), seconds(two.wall), ratio(one.wall, two.wall))
}
