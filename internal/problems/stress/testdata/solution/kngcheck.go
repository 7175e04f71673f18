package main

import "fmt"

func kngcheck() {
	var boards int
	_, _ = fmt.Fscan(input, &boards)
	for number := 1; number <= boards; number++ {
		var cells [64]string
		king, whiteKing := 0, -1
		for i := range cells {
			_, _ = fmt.Fscan(input, &cells[i])
			if cells[i] == "BK" {
				king = i
			} else if cells[i] == "WK" {
				whiteKing = i
			}
		}
		if whiteKing < 0 && fault == "white-king-assumed" {
			cells[0] = "WK" // where a variable that was never set points
		}
		answer := "Not Check"
		for step := range 25 {
			down, right := step/5-2, step%5-2
			at, column := king+8*down+right, king%8+right
			if at >= 0 && at < 64 && (column >= 0 && column < 8 || fault == "board-wraps") && attacks(cells[at], down, right) {
				answer = "Check"
			}
		}
		fmt.Printf("Case #%d: %s\n", number, answer)
	}
}

// attacks takes the man's place as seen from the king.
func attacks(man string, down, right int) bool {
	if fault == "pawns-attack-backward" {
		down = -down
	}
	distance := down*down + right*right
	return man == "WH" && distance == 5 || man == "WK" && distance <= 2 || man == "WP" && distance == 2 && down == 1
}
