package input

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/text"
)

func isLink(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	host, _, _ := strings.Cut(first, "/")
	return strings.Contains(first, "://") || strings.Contains(first, "?") || strings.Contains(first, "/#position=") || strings.HasSuffix(host, ".org")
}

// readLink reads the position that a link shows. It heeds the parameters of Verdict's own page and API, whoever's link it is.
func (o Options) readLink(link string) (Entry, error) {
	const mostLinks = 3 // the page's link holds what was pasted, which may be a link
	if !strings.Contains(link, "://") {
		link = "http://" + link
	}
	u, err := url.Parse(strings.NewReplacer(" ", "%20", "&amp;", "&", ";", "%3B").Replace(link))
	if err != nil || o.links == mostLinks {
		return Entry{}, errors.New("the link cannot be read")
	}
	// The page keeps its parameters in the fragment, which no browser sends to a host.
	if fragment := u.EscapedFragment(); strings.HasPrefix(fragment, "position=") {
		u.RawQuery = fragment
	}
	position, v, err := positionIn(u)
	if err != nil {
		return Entry{}, err
	}
	query := u.Query()
	inner := Options{Game: cmp.Or(o.Game, adapter.Named(query.Get("game"))), Language: o.Language, Turn: o.Turn, Rules: o.Rules, links: o.links + 1}
	if turn := game.Side(query.Get("turn")); turn == game.White || turn == game.Black {
		inner.Turn = turn
	}
	var entry Entry
	if number := cmp.Or(query.Get("case"), "1"); number == "1" && isOneLine(position) && !strings.Contains(position, "\n") && !isTagLine(position) {
		entry, err = inner.readStart(text.Clean(position), v)
	} else {
		entry, err = inner.readCase(position, number, v)
	}
	if err != nil {
		return Entry{}, err
	}
	isFifty, _ := strconv.ParseBool(query.Get("fifty")) // the page takes anything else for false
	// The page's box stays ticked in games that have no such rule.
	entry.Fifty = isFifty && entry.Position.Game().HasClock
	return entry.played(query.Get("moves"), o.Language)
}

// readCase returns one of the positions in a link's text, by its number from 1.
func (o Options) readCase(positions, number string, v variant) (Entry, error) {
	var err error
	o.Rules, err = chess.ParseRules(o.Rules.String() + " " + v.definitions)
	if err != nil {
		return Entry{}, err
	}
	count := 0
	for _, s := range samplesIn(positions) {
		for entry, err := range Positions(strings.NewReader(s.text), o) {
			count++
			if strconv.Itoa(count) == number {
				return entry, text.WithoutLine(err)
			}
		}
	}
	return Entry{}, fmt.Errorf("the link has no case %s: the last is %d", quoted(number), count)
}

// positionIn returns the text of the position in a link, and the variant that its query or its path names.
func positionIn(u *url.URL) (string, variant, error) {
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
