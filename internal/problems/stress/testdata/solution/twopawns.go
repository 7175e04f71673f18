package main

import (
	"fmt"
	"strconv"
)

// race is a position with White to move. Squares count from 1, and a man that is taken stands on the zero point.
type race struct {
	n                  int
	white, black, king point
	queen              bool // Black has promoted; no other piece would do better
}

var whiteWins = map[race]bool{}

func twopawns() {
	for {
		var r race
		var names [3]string
		if _, err := fmt.Fscan(input, &r.n, &names[0], &names[1], &names[2]); err != nil {
			return
		}
		for i, man := range []*point{&r.white, &r.black, &r.king} {
			man.x = int(names[i][0]-'a') + 1
			man.y, _ = strconv.Atoi(names[i][1:])
		}
		fmt.Println(map[bool]string{true: "WHITE WINS", false: "BLACK WINS"}[r.whiteToMove()])
	}
}

func (r race) empty(p point) bool {
	return p.x >= 1 && p.x <= r.n && p.y >= 1 && p.y <= r.n && p != r.white && p != r.black && p != r.king
}

func (r race) pawnAttacks(p point) bool { return p.y == r.white.y+1 && abs(p.x-r.white.x) == 1 }

func (r race) whiteToMove() bool {
	if wins, known := whiteWins[r]; known {
		return wins
	}
	var targets []point
	ahead := point{r.white.x, r.white.y + 1}
	beyond := point{r.white.x, r.white.y + 2}
	if r.white.y == 2 && r.empty(beyond) && (r.empty(ahead) || fault == "double-step-jumps") && fault != "no-double-step" {
		targets = append(targets, beyond)
	}
	if r.empty(ahead) {
		targets = append(targets, ahead)
	}
	if r.pawnAttacks(r.black) && fault == "white-must-capture" {
		targets = []point{r.black}
	} else if r.pawnAttacks(r.black) && fault != "white-cannot-capture" {
		targets = append(targets, r.black)
	}
	for _, to := range targets {
		next := r
		next.white = to
		if to == r.black {
			next.black = point{}
			next.queen = false
		}
		passing := to == beyond && !r.queen && r.black.y == to.y && abs(r.black.x-to.x) == 1
		if (!passing || fault == "no-en-passant") && !next.blackToMove() {
			whiteWins[r] = true
			return true
		}
	}
	whiteWins[r] = false
	return false
}

// blackToMove reports whether Black wins.
func (r race) blackToMove() bool {
	promoted := r.white.y == r.n
	if promoted && fault != "queen-must-survive" {
		return false
	}
	for _, next := range append(r.otherMoves(), r.kingMoves()...) {
		switch {
		case next.king == r.white || next.black == r.white:
			return true
		case promoted, next.pawnAttacks(next.king) && fault != "king-steps-into-check":
		case next.queen && fault == "black-wins-on-promoting", !next.whiteToMove():
			return true
		}
	}
	return false
}

func (r race) kingMoves() (moves []race) {
	for step := range 9 {
		next := r
		next.king = (point{r.king.x + step%3 - 1, r.king.y + step/3 - 1})
		if r.empty(next.king) || next.king == r.white {
			moves = append(moves, next)
		}
	}
	return moves
}

func (r race) otherMoves() (moves []race) {
	add := func(to point) { moves = append(moves, race{r.n, r.white, to, r.king, r.queen || to.y == 1}) }
	if ahead, beyond := (point{r.black.x, r.black.y - 1}), (point{r.black.x, r.black.y - 2}); !r.queen && r.black != (point{}) {
		if r.white.y == ahead.y && abs(r.white.x-ahead.x) == 1 {
			add(r.white)
		}
		if r.black.y == r.n-1 && r.empty(beyond) && (r.empty(ahead) || fault == "double-step-jumps") && fault != "no-double-step" {
			add(beyond)
		}
		if r.empty(ahead) {
			add(ahead)
		}
	}
	for step := 0; step < 9 && r.queen; step++ {
		for to := r.black; step != 4; {
			to = point{to.x + step%3 - 1, to.y + step/3 - 1}
			blocks := to == point{r.white.x, r.white.y + 1}
			if to == r.white || r.empty(to) && (!blocks || fault != "promoted-piece-cannot-block") {
				add(to)
			}
			if !r.empty(to) && (to != r.king || fault != "queen-passes-its-king") {
				break
			}
		}
	}
	return moves
}
