package outcome

import "testing"

func TestOrder(t *testing.T) {
	bestFirst := []Value{WinIn(1), WinIn(577), Of(Win), Of(Draw), {}, Of(Loss), LossIn(576), LossIn(2), LossIn(0)}
	for i, a := range bestFirst {
		for j, b := range bestFirst {
			if got := a.Compare(b); (got > 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("%s against %s: got %d", a, b, got)
			}
		}
	}
}

func TestBack(t *testing.T) {
	for after, want := range map[Value]string{
		LossIn(0): "win in 1 ply", WinIn(69): "loss in 70 plies", Of(Win): "loss", Of(Draw): "draw", {}: "unknown",
	} {
		if got := after.Back().String(); got != want {
			t.Errorf("a move to a %s: got %s, want %s", after, got, want)
		}
	}
}

func TestResultText(t *testing.T) {
	for want := Unknown; want <= Win; want++ {
		var got Result
		if text, _ := want.MarshalText(); got.UnmarshalText(text) != nil || got != want {
			t.Errorf("%s came back as %s", want, got)
		}
	}
	if new(Result).UnmarshalText([]byte("won")) == nil {
		t.Error("won was read as a result")
	}
}
