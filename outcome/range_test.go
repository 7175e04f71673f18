package outcome

import (
	"slices"
	"testing"
)

func TestRanges(t *testing.T) {
	safe := Range{Draw, Win}
	if got := safe.Opposite().Results(); !slices.Equal(got, []Result{Loss, Draw}) {
		t.Errorf("the other player has %v", got)
	}
	if got := safe.Intersect(safe.Opposite()).Result(); got != Draw {
		t.Errorf("where neither side loses it is a %s", got)
	}
	if got := safe.Intersect(Range{Loss, Loss}); len(got.Results()) > 0 || got.Result() != Unknown {
		t.Errorf("a contradiction leaves %v", got)
	}
	if got := Anything(); len(got.Results()) != 3 || got.Result() != Unknown {
		t.Errorf("anything is %v", got)
	}
}
