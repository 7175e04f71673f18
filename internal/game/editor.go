package game

import "strconv"

// Editor gives the positions that differ a little from one: the changes that a person
// may make on the page, and those that an explanation asks about. The positions of every game have one.
type Editor interface {
	// Fault is for a position that is not valid.
	Fault() Fault
	// AllPlaces names every square or point of the board.
	AllPlaces() []string
	// Lineup returns the men on the board.
	Lineup() []Man
	// Rearranged returns the position with a side to move, and with some men lifted together and put down again.
	// It reports false unless that is a regular position. Rights to castle and to take en passant stay where they can be real.
	Rearranged(turn Side, shifts ...Shift) (Position, bool)
}

// EditorOf returns a position's editor.
func EditorOf(p Position) Editor { return p.(Editor) }

// Fault is the first thing that is wrong with a position, and some small changes, each of which ends that.
type Fault struct {
	Cause string
	Fixes []Fix
}

// Fix is a changed position, and the change in the words of an order, such as "Add a black king on e8".
type Fix struct {
	Change   string
	Position Position
}

// Man is a king, a piece, a pawn or a stone on its place.
type Man struct {
	Side  Side
	Role  Role
	Place string
}

// Role is what a man is called, such as "rook" or "stone".
type Role string

// The roles that explanations look for.
const (
	King   Role = "king"
	Rook   Role = "rook"
	Bishop Role = "bishop"
	Pawn   Role = "pawn"
)

// Shift takes a man from one place to any other, whatever its moves are.
type Shift struct{ From, To string }

// Passed returns the same men with the other side to move, if that is a regular position.
func Passed(p Position) (Position, bool) { return EditorOf(p).Rearranged(p.Turn().Other()) }

// Relocation is a position with some man on a place.
type Relocation struct {
	Place    string
	Position Position
}

// Relocations returns the regular positions that have the man from one place on any, that one included.
func Relocations(p Position, from string) (all []Relocation) {
	for _, to := range EditorOf(p).AllPlaces() {
		if moved, ok := EditorOf(p).Rearranged(p.Turn(), Shift{from, to}); ok {
			all = append(all, Relocation{to, moved})
		}
	}
	return all
}

// RankOf returns the number in a place's name.
func RankOf(place string) int {
	rank, _ := strconv.Atoi(place[1:]) // it follows one letter
	return rank
}

// Apart returns how many files and ranks apart two places are.
func Apart(a, b string) (files, ranks int) {
	files, ranks = int(a[0])-int(b[0]), RankOf(a)-RankOf(b)
	return max(files, -files), max(ranks, -ranks)
}

// Steps returns the moves that a king takes from one place to another on an empty board.
func Steps(a, b string) int {
	files, ranks := Apart(a, b)
	return max(files, ranks)
}
