package report

import (
	"slices"

	"github.com/verdict-solver/verdict"
)

// Failure stands in a batch for an entry that was bad.
type Failure struct {
	Error string `json:"error"`
}

// filled returns a list that JSON writes as [] and never as null.
func filled[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// each returns what a function gives for every item. It is never nil.
func each[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func names(moves []verdict.Move) []string { return each(moves, verdict.Move.String) }

func notations(moves []verdict.Move) []string { return each(moves, verdict.Move.Notation) }

func sorted(list []string) []string {
	slices.Sort(list)
	return list
}
