package server

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/verdict-solver/verdict"
)

// withSyzygy returns a site that builds nothing, and has the Syzygy files of a table in its folder.
func withSyzygy(t *testing.T, name string) *site {
	t.Helper()
	s := newSite(t, Config{})
	tables, err := verdict.OpenTables(verdict.WithTables(t.TempDir()))
	s.must(err)
	s.must(tables.ExportSyzygy(s.Context(), verdict.TableSet{Names: []string{name}}, s.tables, false))
	s.must(tables.Close())
	return s
}

// Black is mated in 30 plies, and the file says 30 or 31.
const rookEnding = "8/8/8/4k3/8/8/8/KR6 b - - "

func TestTheLichessRoutesUseSyzygy(t *testing.T) {
	s := withSyzygy(t, "KRvK")
	for clock, want := range map[string]string{"0": "loss", "69": "loss", "70": "maybe-loss", "71": "blessed-loss"} {
		s.expect(s.ask("GET /standard?fen="+rookEnding+clock+" 80", ""), 200, `"precise_dtz":null,"dtm":null,"dtw":null,"dtc":null,"category":"`+want+`","moves"`)
	}
	s.expect(s.ask("GET /standard/mainline?fen="+rookEnding+"0 1", ""), 200, `"winner":"w"`)
}

func TestTheLichessRoutesUseSyzygysResultsAlone(t *testing.T) {
	s := withSyzygy(t, "KRvK")
	s.must(os.Remove(filepath.Join(s.tables, "KRvK.rtbz")))
	s.expect(s.ask("GET /standard?fen="+rookEnding+"0 1", ""), 200, `"dtz":null,"precise_dtz":null,"dtm":null,"dtw":null,"dtc":null,"category":"loss","moves"`)
	s.expect(s.ask("GET /standard?fen="+rookEnding+"9 9", ""), 200, `"category":"maybe-loss","moves"`)
	s.expect(s.ask("GET /standard/mainline?fen="+rookEnding+"0 1", ""), 404, "not found")
}
