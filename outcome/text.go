package outcome

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// longest is the most plies that a value may be read with.
const longest = 1 << 27

// withPlies returns a win or a loss with a distance.
func withPlies(r Result, plies int) (Value, error) {
	if r != Win && r != Loss || plies < 0 || plies > longest {
		return Value{}, fmt.Errorf("there is no %s in %d plies", r, plies)
	}
	return Value{r, int32(plies) + 1}, nil
}

// MarshalText writes what String returns.
func (v Value) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what String returns.
func (v *Value) UnmarshalText(text []byte) error {
	name, distance, hasDistance := strings.Cut(string(text), " in ")
	var r Result
	if err := r.UnmarshalText([]byte(name)); err != nil {
		return err
	}
	if !hasDistance {
		*v = Of(r)
		return nil
	}
	count, unit, _ := strings.Cut(distance, " ")
	plies, err := strconv.Atoi(count)
	if err != nil || unit != "plies" && unit != "ply" {
		return fmt.Errorf("%.40q is not a value, want one such as \"win in 5 plies\"", text)
	}
	*v, err = withPlies(r, plies)
	return err
}

type valueJSON struct {
	Result *Result `json:"result"`
	Plies  *int    `json:"plies"`
}

// MarshalJSON writes such an object as {"result":"win","plies":69}. Where there is no distance, plies is null.
func (v Value) MarshalJSON() ([]byte, error) {
	shaped := valueJSON{Result: &v.result}
	if plies, ok := v.Plies(); ok {
		shaped.Plies = &plies
	}
	return json.Marshal(shaped)
}

// UnmarshalJSON reads what MarshalJSON writes, and so the value in any answer of the command. It also takes the text form as a string.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	// Package json passes a map's key, which MarshalText wrote, as a string.
	if text, err := strconv.Unquote(string(data)); err == nil {
		return v.UnmarshalText([]byte(text))
	}
	var shaped *valueJSON
	if err := json.Unmarshal(data, &shaped); err != nil || shaped == nil {
		return err
	}
	if shaped.Result == nil {
		return fmt.Errorf("%.80s is not a value: it has no result", data)
	}
	*v = Of(*shaped.Result)
	if shaped.Plies != nil {
		*v, err = withPlies(*shaped.Result, *shaped.Plies)
	}
	return err
}

// MarshalJSON writes the results, worst first, as in ["draw","win"].
func (r Range) MarshalJSON() ([]byte, error) { return json.Marshal(r.Results()) }

// UnmarshalJSON reads what MarshalJSON writes.
func (r *Range) UnmarshalJSON(data []byte) error {
	var results []Result
	if err := json.Unmarshal(data, &results); err != nil || len(results) == 0 {
		return err
	}
	read := Range{results[0], results[len(results)-1]}
	if !slices.Equal(read.Results(), results) {
		return fmt.Errorf("%.60s is not a range, want results in a row, worst first", data)
	}
	*r = read
	return nil
}
