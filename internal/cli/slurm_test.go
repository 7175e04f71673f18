//go:build linux

package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/verdict-solver/verdict/internal/cluster"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// hold keeps a table's job running, by taking the lock that it will wait for.
func (f folder) hold(table string) *flock.Flock {
	locks := filepath.Join(f.path, ".locks")
	f.must(os.MkdirAll(locks, 0o700))
	lock := flock.New(filepath.Join(locks, "chess_8x8_"+table+"_dtm.vtb.lock"))
	f.must(lock.Lock())
	return lock
}

// mustEqual holds the folder's tables to those of another, byte for byte.
func (f folder) mustEqual(other folder) {
	if got, want := len(f.files("*.vtb*")), len(other.files("*.vtb")); got != want || want == 0 {
		f.Fatalf("got %d files, want %d", got, want)
	}
	for _, path := range other.files("*.vtb") {
		want, err := os.ReadFile(path)
		f.must(err)
		if got, err := os.ReadFile(filepath.Join(f.path, filepath.Base(path))); !bytes.Equal(got, want) {
			f.Errorf("%s differs: %v", filepath.Base(path), err)
		}
	}
}

func TestSlurmBuildsTheSameBytesThoughJobsAreKilled(t *testing.T) {
	suite.SkipUnlessLong(t)
	local := newFolder(t)
	s := startSlurm(t)
	// The name means something to a shell, and to Slurm's patterns. Glob takes the folder by a link.
	awkward := filepath.Join(t.TempDir(), "it's 100%j \"$(exit 1)\" \\ `a`\n;")
	shared := folder{t, filepath.Join(t.TempDir(), "link")}
	shared.must(os.Mkdir(awkward, 0o700))
	shared.must(os.Symlink(awkward, shared.path))
	submit := func(want status, says string, more ...string) string {
		t.Helper()
		args := append([]string{"tables", "build", "--men", "4", "--tables", shared.path, "--slurm", "--partition", "tables"}, more...)
		return shared.expect(s.command("verdict", args...), want, says)
	}
	submit(failed, "invalid partition", "--sbatch=--partition=absent")
	shared.expect(s.command("verdict", "tables", "build", "KQvK", "--tables", t.TempDir(), "--slurm", "--partition", "brief", "--wait"), failed, "will not start (Partition")
	s.ask("scancel", "--partition=brief")
	killed, requeued := shared.hold("KQvKR"), shared.hold("KRvKN")
	submitted := submit(answered, "35 jobs submitted, and 0 already queued")
	awaitRunning := func(table string) (job string) {
		job = regexp.MustCompile("submitted " + table + ` as job (\d+)`).FindStringSubmatch(submitted)[1]
		s.await(table+" runs", func() bool {
			return len(shared.files("logs/"+table+".log")) > 0 && s.ask("squeue", "--noheader", "--format=%T", "--jobs", job) == "RUNNING"
		})
		return job
	}
	toKill, toRequeue := awaitRunning("KQvKR"), awaitRunning("KRvKN")
	submit(answered, "0 jobs submitted")
	s.ask("scontrol", "requeue", toRequeue)
	s.await("the job is back in the queue", func() bool { return s.ask("squeue", "--noheader", "--format=%T", "--jobs", toRequeue) == "PENDING" })
	shared.must(requeued.Unlock())

	waiter := s.command("verdict", "tables", "build", "KQvKR", "--tables", awkward, "--slurm", "--wait")
	var told bytes.Buffer
	waiter.Stderr = &told
	stdout, err := waiter.StdoutPipe()
	s.must(err)
	s.must(waiter.Start())
	_, err = stdout.Read(make([]byte, 1)) // it has seen the job in the queue
	s.must(err)
	s.ask("scancel", "--signal=KILL", "--full", toKill)
	if err := waiter.Wait(); err == nil || !regexp.MustCompile("the job for KQvKR failed; its log is .*/logs/KQvKR.log").Match(told.Bytes()) {
		t.Errorf("waiting for a job that is killed: %v\n%s", err, &told)
	}
	shared.must(killed.Unlock())

	again := submit(answered, "the last job for KQvKR failed", "--wait")
	if strings.Contains(again, "submitted KRvKN") || !strings.Contains(again, "submitted KPvKP") {
		t.Errorf("want only what was lost to be submitted again:\n%s", again)
	}
	submit(answered, "nothing to build")
	if logs := shared.files("logs/*"); len(logs) > 0 {
		t.Errorf("%q are left", logs)
	}
	local.run(answered, "built KPvKP", "tables", "build", "--men", "4")
	shared.mustEqual(local)

	// Slurm reads a path without a backslash by other rules.
	percent := filepath.Join(t.TempDir(), "%j", "new")
	shared.expect(s.command("verdict", "tables", "build", "KQvK", "--tables", percent, "--slurm", "--partition", "tables", "--sbatch=--mem-per-cpu=400M", "--wait"), answered, "built 1 table")
}

// Any order that heeds what each job needs will do, so this takes the latest job that is ready.
func TestEachLineOfAPlanBuildsOneTable(t *testing.T) {
	f := newFolder(t)
	set := []string{"tables", "build", "KPvK", "morris:2+1v3+0", "--board", "5x5", "--fifty"}
	var jobs []cluster.Job
	for line := range strings.Lines(f.run(answered, "", append(set, "--dry-run", "--json")...)) {
		var job cluster.Job
		f.must(json.Unmarshal([]byte(line), &job))
		jobs = append(jobs, job)
	}
	done := map[cluster.ID]bool{}
	for range jobs {
		var ready cluster.Job
		for _, job := range jobs {
			if !done[job.ID] && !slices.ContainsFunc(job.Needs, func(need cluster.ID) bool { return !done[need] }) {
				ready = job
			}
		}
		if output := f.run(answered, "built "+ready.Name, ready.Arguments...); strings.Count(output, "built ") != 1 {
			t.Errorf("%s:\n%s", ready.ID, output)
		}
		done[ready.ID] = true
	}
	f.run(answered, "nothing to build", set...)
}
