package server

import (
	"testing"
	"time"
)

func TestPagePlaysADefinedPiece(t *testing.T) {
	b := newChromium(t, time.Minute)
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
	b.click("[data-man=n]", "h8", "#tab-analyse")
	b.reload()
	b.sees("#verdict", "White mates in")
	b.drag("b7", "b8")
	b.photograph("pieces-promotion")
	b.click("[data-promotion=M]")
	b.isAt("1M6/8/8/4k3/8/8/8/KM6 b - - 0 1 M=WF N=NN promote=MN")
}
