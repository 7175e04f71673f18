package main

import "fmt"

type point struct{ x, y int }

func cowboy() {
	stones := map[point]byte{}
	for y := -3; y <= 3; y++ {
		var row string
		_, _ = fmt.Fscan(input, &row)
		for x := range row {
			stones[point{x - 3, y}] = row[x]
		}
	}
	for _, line := range lines() {
		for _, step := range [][2]point{{line[0], line[1]}, {line[1], line[0]}, {line[1], line[2]}, {line[2], line[1]}} {
			if isDoubleMill(stones, step[0], step[1]) {
				fmt.Println("double mill")
				return
			}
		}
	}
	fmt.Println("no double mill")
}

func lines() (all [][3]point) {
	for _, d := range []int{-3, -2, -1, 1, 2, 3} {
		all = append(all, [3]point{{-d, d}, {0, d}, {d, d}}, [3]point{{d, -d}, {d, 0}, {d, d}})
	}
	for _, d := range []int{-1, 1} {
		all = append(all, [3]point{{d, 0}, {2 * d, 0}, {3 * d, 0}}, [3]point{{0, d}, {0, 2 * d}, {0, 3 * d}})
		if fault == "centre-is-a-line" {
			all = append(all, [3]point{{-d, 0}, {d, 0}, {2 * d, 0}}, [3]point{{0, -d}, {0, d}, {0, 2 * d}})
		}
	}
	return all
}

func inMill(stones map[point]byte, p point) bool {
	for _, line := range lines() {
		if (line[0] == p || line[1] == p || line[2] == p) && stones[line[0]] == 'W' && stones[line[1]] == 'W' && stones[line[2]] == 'W' {
			return true
		}
	}
	return false
}

func isDoubleMill(stones map[point]byte, from, to point) bool {
	if stones[from] != 'W' || stones[to] != '.' || !inMill(stones, from) && fault != "stone-need-not-be-in-mill" {
		return false
	}
	defer func() {
		stones[from] = 'W'
		stones[to] = '.'
	}()
	stones[to] = 'W'
	if fault != "vacated-point-counts" {
		stones[from] = '.'
	}
	return inMill(stones, to)
}
