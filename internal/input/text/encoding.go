package text

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is one that a user has named. The zero Encoding leaves bytes as they are.
type Encoding struct{ named encoding.Encoding }

// UnmarshalText takes any name that browsers know.
func (e *Encoding) UnmarshalText(name []byte) (err error) {
	e.named, err = htmlindex.Get(strings.Replace(strings.ToLower(string(name)), "latin-", "latin", 1))
	if err != nil || e.named == encoding.Replacement {
		return fmt.Errorf("%.30q is not an encoding, want one such as utf-8, utf-16le, latin-1, windows-1251 or koi8-r", name)
	}
	return nil
}

// Decode returns a source's text as UTF-8. A byte order mark overrules the encoding.
func (e Encoding) Decode(source io.Reader) io.Reader {
	if e.named == nil {
		return source
	}
	return transform.NewReader(source, unicode.BOMOverride(e.named.NewDecoder()))
}
