package input

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"
)

// fromLink returns the position in a link, and the variant that its query or its path names.
func fromLink(link string) (string, variant, error) {
	u, err := url.Parse(strings.NewReplacer(" ", "%20", "&amp;", "&").Replace(link))
	if err != nil {
		return "", variant{}, errors.New("the link cannot be read")
	}
	parts := strings.Split(u.Path, "/")
	named := u.Query().Get("variant")
	// This site plays so many variants that any name in its path is one.
	if strings.HasSuffix(u.Hostname(), "pychess.org") && len(parts) == 3 {
		named = parts[2]
	}
	v, err := parseVariant(named)
	if i := slices.IndexFunc(parts, isVariantName); i >= 0 && err == nil {
		if v == (variant{}) {
			v, err = parseVariant(parts[i])
		}
		parts = slices.Delete(parts, i, i+1)
	}
	if err != nil {
		return "", v, err
	}
	rules, err := ParseRules(u.Query()["piece"], u.Query().Get("promote"))
	if err != nil {
		return "", v, err
	}
	v.definitions = rules.String()
	if position := cmp.Or(u.Query().Get("fen"), u.Query().Get("position")); position != "" && !isNumber(position) {
		return position, v, nil
	}
	if bare, err := url.QueryUnescape(u.RawQuery); err == nil && strings.Contains(bare, "/") && !strings.Contains(bare, "=") {
		return bare, v, nil
	}
	start := slices.IndexFunc(parts, func(part string) bool { return part == "analysis" || part == "editor" })
	if start < 0 || len(parts) < start+4 {
		return "", v, errors.New("the link holds no FEN")
	}
	return strings.Join(parts[start+1:], "/"), v, nil
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
