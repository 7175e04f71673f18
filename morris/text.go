package morris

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

// MarshalText writes what String returns.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what MarshalText writes. Unlike [Position.ParseMove], it does not check that the move is legal.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m = Move{}
	if string(text) != m.String() {
		*m, err = readMove(string(text))
	}
	return err
}

// MarshalText writes what String returns.
func (p Position) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is [ParsePosition].
func (p *Position) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePosition(string(text))
	return err
}
