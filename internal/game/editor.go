package game

// Editor is the changes that a person may make to a position on the page. The positions of every game have one.
type Editor interface {
	// Fault is for a position that is not valid.
	Fault() Fault
	// Relocations returns the regular positions that have the man from one place on any, that one included.
	Relocations(place string) []Relocation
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

// Relocation is a position with some man on a place.
type Relocation struct {
	Place    string
	Position Position
}
