package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean undoes what editors and web pages do to typed text: it makes every kind
// of space, dash and quote the plain one, drops invisible marks, and trims the ends.
func Clean(line string) string {
	for i := range len(line) {
		if line[i] >= utf8.RuneSelf || line[i] < ' ' {
			line = strings.Map(plain, strings.ReplaceAll(line, "…", "..."))
			break
		}
	}
	return strings.TrimSpace(line)
}

func plain(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
		return r
	case unicode.Is(unicode.Pd, r) || r == '−':
		return '-'
	case strings.ContainsRune("“”„«»", r):
		return '"'
	case strings.ContainsRune("‘’‚", r):
		return '\''
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	default:
		return r
	}
}

// Printable replaces what could act on a terminal: control characters, and marks that reorder text.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, s)
}
