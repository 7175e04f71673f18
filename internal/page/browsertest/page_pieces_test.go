package browsertest

import (
	"testing"
)

func TestPagePlaysADefinedPiece(t *testing.T) {
	b := newChromium(usualServer(t).host)
	b.open("8/1P6/8/4k3/8/8/8/K7 w")
	b.click("#tab-setup")
	b.fill("#rules", "X=pR")
	b.sees("body", "Verdict plays no hoppers")
	b.fill("#rules", "m = WF N=NN promote=MN")
	b.drag("[data-man=M]", "b1")
	b.drag("[data-man=n]", "h8")
	b.isAt("7n/1P6/8/4k3/8/8/8/KM6 w - - 0 1 M=WF N=NN promote=MN")
	b.sees("#board .man.black text", "N")
	b.photograph("pieces-setup")
	for typed, want := range map[string]string{
		"WF": `"WF": want a letter, = and its moves`, "Man=WF": `"Man=WF": want a letter`, "M=W F": `"F": want a letter`,
		"m=wf": `cannot read "wf": want the capitals`, "N=NN": "M stands on the board",
	} {
		b.fill("#rules", typed)
		b.sees("#error", want)
		b.isAt("7n/1P6/8/4k3/8/8/8/KM6 w - - 0 1 M=WF N=NN promote=MN")
	}
	b.click("[data-man=n]", "h8", "#tab-analyse")
	b.reload()
	b.sees("#verdict", "White mates in")
	b.drag("b7", "b8")
	b.photograph("pieces-promotion")
	b.click("[data-promotion=M]")
	b.isAt("1M6/8/8/4k3/8/8/8/KM6 b - - 0 1 M=WF N=NN promote=MN")
}
