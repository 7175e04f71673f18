package spool

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var records = []string{"first", "", "the third"}

func reopened(t *testing.T, path string) (s *Spool, found []string) {
	t.Helper()
	s, err := Open(path, func(_ Ref, data []byte) bool {
		found = append(found, string(data))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return s, found
}

func TestACutOrAlteredSpoolKeepsWhatCameBefore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "spool")
	s, _ := reopened(t, path)
	var ends []int
	for _, record := range records {
		at := s.Append([]byte(record))
		ends = append(ends, int(at.offset+at.size))
	}
	s.Close()
	whole, _ := os.ReadFile(path)
	for i := range whole {
		altered := slices.Clone(whole)
		altered[i] ^= 0x40
		sound, _ := slices.BinarySearch(ends, i+1)
		for _, file := range [][]byte{whole[:i], altered, append(slices.Clone(whole[:slices.Concat([]int{0}, ends)[sound]]), make([]byte, 64)...)} {
			if err := os.WriteFile(path, file, 0o666); err != nil {
				t.Fatal(err)
			}
			s, _ = reopened(t, path)
			s.Append([]byte("more"))
			s.Close()
			s, got := reopened(t, path)
			s.Close()
			if want := append(slices.Clone(records[:sound]), "more"); !slices.Equal(got, want) {
				t.Fatalf("byte %d: got %q, want %q", i, got, want)
			}
		}
	}
}

func TestATemporarySpoolLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	s := Temporary(folder)
	s.Append([]byte(records[0]))
	got, err := s.Read(s.Append([]byte(records[2])), new([]byte))
	s.Close()
	if left, _ := os.ReadDir(folder); string(got) != records[2] || err != nil || len(left) > 0 {
		t.Errorf("got %q, %v, and %v is left", got, err, left)
	}
}

func TestAFailedAppendFailsEveryRead(t *testing.T) {
	s := Temporary(filepath.Join(t.TempDir(), "missing"))
	defer s.Close()
	if _, err := s.Read(s.Append(nil), new([]byte)); err == nil || s.Err() == nil {
		t.Errorf("got %v and %v", err, s.Err())
	}
}
