package morris

import (
	"bytes"
	"encoding/json"
)

// MarshalText writes the point's name.
func (p Point) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (p *Point) UnmarshalText(name []byte) (err error) {
	*p = NoPoint
	if string(name) != NoPoint.String() {
		*p, err = ParsePoint(string(name))
	}
	return err
}

// UnmarshalJSON reads the point's name, or its value as a number.
func (p *Point) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(bytes.Trim(data, `"`), (*uint8)(p)) == nil {
		return nil
	}
	var name string
	if err := json.Unmarshal(data, &name); err != nil {
		return err
	}
	return p.UnmarshalText([]byte(name))
}

// MarshalText writes what String returns.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what MarshalText writes. Whether the move is legal is for [Position.ParseMove] to say.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m = Move{}
	if string(text) != m.String() {
		*m, err = readMove(string(text))
	}
	return err
}

// UnmarshalJSON reads the text form, or an object with the move's fields.
func (m *Move) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil && text != "" {
		return m.UnmarshalText([]byte(text))
	}
	type fields Move
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode((*fields)(m))
}

// MarshalText writes what String returns.
func (p Position) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is [ParsePosition].
func (p *Position) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePosition(string(text))
	return err
}
