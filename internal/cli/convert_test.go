//go:build unix

package cli

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const oldTables = "../../testdata/tables/v1"

func newOldFolder(t *testing.T) folder {
	f := newFolder(t)
	f.must(os.CopyFS(f.path, os.DirFS(oldTables)))
	return f
}

// unlike returns the tables of another folder that this one lacks, or has with other bytes.
func (f folder) unlike(other string) (names []string) {
	for _, path := range (folder{f.T, other}).files("*.vtb") {
		want, err := os.ReadFile(path)
		f.must(err)
		if got, _ := os.ReadFile(filepath.Join(f.path, filepath.Base(path))); !bytes.Equal(got, want) {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

func (f folder) formats() (old, fresh int) {
	list := f.run(answered, "", "tables", "list", "--json")
	return strings.Count(list, `"format":1`), strings.Count(list, `"format":2`)
}

var questions = [][]string{
	{"solve", "--json", "k3/2p1/4/1R1K w"},
	{"solve", "--json", "--fifty", "k3/2p1/4/1R1K b"},
	{"solve", "--json", "WW./W../.../B..W../.B./.B./... w 0 0"},
	{"tables", "stats", "KRvKP", "--board", "4x4", "--fifty"},
}

func TestConvertingKeepsEveryAnswer(t *testing.T) {
	f := newOldFolder(t)
	var answers []string
	for _, question := range questions {
		answers = append(answers, f.run(answered, "", question...))
	}
	f.run(answered, "`verdict tables convert` would shrink the 29 tables", "tables", "list")
	if changed := f.unlike(oldTables); changed != nil {
		t.Fatalf("reading has changed %v", changed)
	}
	// The first step leaves new tables above old ones, and below them.
	for _, names := range [][]string{{"KQvKR", "KRvK", "--board", "4x4", "--fifty"}, {"morris:3v3"}, nil} {
		f.run(answered, "and now take", append([]string{"tables", "convert"}, names...)...)
		for i, question := range questions {
			f.run(answered, answers[i], question...)
		}
	}
	f.run(answered, "nothing to convert", "tables", "convert")
	f.verify("KRvKP", "--board", "4x4")
	if old, fresh := f.formats(); old != 0 || fresh != 29 {
		t.Errorf("%d tables are old, and %d new", old, fresh)
	}
	built := folder{t, t.TempDir()}
	built.run(answered, "built", "tables", "build", "KRvKP", "morris:4v3", "--board", "4x4", "--fifty")
	if differing := f.unlike(built.path); differing != nil {
		t.Errorf("%v are not as a build makes them", differing)
	}
}

func TestConvertingBuildsTheTablesThatANewOneNeeds(t *testing.T) {
	f := newOldFolder(t)
	f.run(answered, "removed", "tables", "remove", "morris:3v3")
	f.run(answered, "built morris:3v3", "tables", "convert", "morris:4v3")
	f.run(answered, "morris:4v3: ok", "tables", "verify", "morris:4v3")
}

func TestAConversionThatIsCutShortLosesNothing(t *testing.T) {
	for name, cut := range map[string]func(folder){
		"a full disk": func(f folder) {
			f.expect(f.command("sh", "-c", "ulimit -f 8; verdict tables convert"), failed, "file too large")
		},
		"a kill": func(f folder) {
			command := f.command("verdict", "tables", "convert", "--threads", "1")
			f.must(command.Start())
			for len(f.files("*.part")) == 0 && len(f.unlike(oldTables)) < 2 {
				runtime.Gosched()
			}
			f.must(command.Process.Signal(syscall.SIGKILL))
			_ = command.Wait() // the folder tells how far it came
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newOldFolder(t)
			cut(f)
			if old, fresh := f.formats(); old == 0 || old+fresh != 29 {
				t.Errorf("%d tables are old, and %d new", old, fresh)
			}
			f.verify("KRvKP", "--board", "4x4")
			f.run(answered, "and now take", "tables", "convert")
			if old, _ := f.formats(); old != 0 || len(f.files("*.part")) > 0 {
				t.Errorf("it left %d old tables, and %v", old, f.files("*.part"))
			}
		})
	}
}

func TestAnOldTableThatDisagreesIsKept(t *testing.T) {
	f := newOldFolder(t)
	const name = "chess_4x4_KRvK_dtm.vtb"
	// The queen's values, under the rook's name and with sound checksums.
	queens, err := os.ReadFile(filepath.Join(f.path, "chess_4x4_KQvK_dtm.vtb"))
	f.must(err)
	wrong := f.alter(name, func([]byte) []byte { return resealed(bytes.Replace(queens, []byte(`"KQvK"`), []byte(`"KRvK"`), 1)) })
	f.run(failed, "the old table, which is kept", "tables", "convert", "KRvK", "--board", "4x4")
	if now, err := os.ReadFile(filepath.Join(f.path, name)); !bytes.Equal(now, wrong) || err != nil {
		t.Errorf("the file was changed: %v", err)
	}
}

// resealed gives a file whose ID was altered the checksum that fits.
func resealed(file []byte) []byte {
	id, end := binary.LittleEndian.Uint64(file[len(file)-20:]), len(file)-4
	binary.LittleEndian.PutUint32(file[end:], crc32.Checksum(file[id:end], crc32.MakeTable(crc32.Castagnoli)))
	return file
}
