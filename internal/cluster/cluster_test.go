package cluster

import (
	"maps"
	"slices"
	"testing"
)

func TestTheQueueHasOnlyTheFoldersNewestJobs(t *testing.T) {
	ours, theirs := Slurm{Folder: "/a"}.suffix(), Slurm{Folder: "/b"}.suffix()
	listing := "7 PENDING KQvK" + ours + "\n3 COMPLETING KQvK" + ours + "\n4 RUNNING KRvK" + theirs + "\n5 RUNNING a name\nof two lines\n"
	if got := parseQueue(listing, ours); !maps.Equal(got, Queue{"KQvK": {7, "PENDING"}}) {
		t.Errorf("got %v", got)
	}
}

func TestAJobThatWaitsForALostOneIsLackingToo(t *testing.T) {
	jobs := []Job{
		{ID: "lost"}, {ID: "killed"}, {ID: "running"},
		{ID: "doomed", Needs: []ID{"running", "killed"}},
		{ID: "doomed too", Needs: []ID{"doomed"}},
		{ID: "waiting", Needs: []ID{"running"}},
	}
	queue := Queue{"killed": {1, "COMPLETING"}, "running": {2, "RUNNING"}, "doomed": {3, "PENDING"}, "doomed too": {4, "PENDING"}, "waiting": {5, "PENDING"}}
	var got []ID
	for _, job := range queue.Lacks(jobs) {
		got = append(got, job.ID)
	}
	if want := []ID{"lost", "killed", "doomed", "doomed too"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
