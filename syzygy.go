package verdict

import (
	"context"
	"iter"
	"os"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/syzygy/export"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/catalog"
)

// SyzygyFile is a file in Syzygy's format, as its name describes it. Its JSON is that of `verdict tables list`.
type SyzygyFile struct {
	// Name is such as "KQvKR". Game and Board are always those of ordinary chess.
	Name  string `json:"table"`
	Game  Game   `json:"game"`
	Board string `json:"board"`
	// Metric is "wdl" for a .rtbw file, and "dtz" for a .rtbz file.
	Metric string `json:"metric"`
	Bytes  int64  `json:"bytes"`
	Path   string `json:"syzygy"`
}

func syzygyFileOf(f syzygy.File) SyzygyFile {
	described := SyzygyFile{Name: f.Material.String(), Game: Chess, Board: chess.Standard().String(), Metric: f.Kind.String(), Path: f.Path}
	if info, err := os.Stat(f.Path); err == nil {
		described.Bytes = info.Size()
	}
	return described
}

func (t *Tables) syzygyFiles() []syzygy.File {
	files, faults := syzygy.Find(t.supplier.SyzygyFolders(), t.Folder())
	for _, fault := range faults {
		t.supplier.Warn(table.Warning{Unusable: fault})
	}
	return files
}

// ListSyzygy returns the Syzygy files of the folders of [WithSyzygy], and then those of the folder of tables. It checks none.
func (t *Tables) ListSyzygy() []SyzygyFile { return each(t.syzygyFiles(), syzygyFileOf) }

// VerifySyzygy yields each Syzygy file of a set's tables, once it has held it to its name and its checksum. One that is
// damaged comes with an error, and the rest go on. An error that is about no one file comes with the zero SyzygyFile, and is the last.
func (t *Tables) VerifySyzygy(ctx context.Context, set TableSet) iter.Seq2[SyzygyFile, error] {
	return func(yield func(SyzygyFile, error) bool) {
		named, err := catalog.Set(set).Named(t.folder())
		if err != nil {
			yield(SyzygyFile{}, err)
			return
		}
		isWanted := map[format.Material]bool{}
		for _, n := range named {
			if m, ok := format.ParseMaterial(n.Name); ok && n.Board == chess.Standard().String() {
				isWanted[m] = true
			}
		}
		isAll := set.All && (len(set.Boards) == 0 || slices.Contains(set.Boards, chess.Standard()))
		for _, f := range t.syzygyFiles() {
			if !isAll && !isWanted[f.Material] && !isWanted[f.Material.Swapped()] {
				continue
			}
			err := f.Verify(ctx)
			if ctx.Err() != nil {
				yield(SyzygyFile{}, ctx.Err())
				return
			}
			if !yield(syzygyFileOf(f), err) {
				return
			}
		}
	}
}

// ExportSyzygy writes a set's tables as Syzygy files in a folder, with all the smaller ones, which a reader needs too. It builds and keeps the
// tables of the distance to zeroing that it lacks. The format has only the ordinary board and men. All stands for the stored tables of that kind.
//
// A file gets its name only once it is whole. One that is there is kept, unless force is set. The error joins one for each such file that is seen to be damaged.
func (t *Tables) ExportSyzygy(ctx context.Context, set TableSet, folder string, force bool) error {
	set.Fifty = true
	targets, err := catalog.Set(set).Specs(t.folder())
	if err != nil {
		return err
	}
	return export.Tables(ctx, t.supplier, targets, export.Destination{Folder: folder, Force: force})
}
