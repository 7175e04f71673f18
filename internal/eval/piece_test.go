package eval

import (
	"testing"

	"github.com/verdict-solver/verdict/chess"
)

func TestPiecesHaveTheirUsualValue(t *testing.T) {
	rules, err := chess.ParseRules("M=WF H=NN F=F E=RB promote=NHF")
	if err != nil {
		t.Fatal(err)
	}
	for letter, want := range map[rune]int{'K': 0, 'P': 1, 'N': 3, 'B': 3, 'R': 5, 'Q': 9, 'A': 7, 'C': 8, 'Z': 12, 'M': 4, 'H': 5, 'F': 2, 'E': 9} {
		if piece, _ := rules.ParsePiece(letter); PieceValue(rules, piece.Role()) != want {
			t.Errorf("%c has the value %d, want %d", letter, PieceValue(rules, piece.Role()), want)
		}
	}
	if best := BestPromotion(rules); best.Letter() != 'H' {
		t.Errorf("the best promotion is %s", best)
	}
}
