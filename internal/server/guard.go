package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// guard keeps other sites that are open in the user's browser from using the server.
type guard struct {
	hosts   []string // the names that may reach it, besides addresses
	origins []string
}

func newGuard(host string, origins []string) (guard, error) {
	g := guard{hosts: []string{"localhost", strings.ToLower(host)}}
	for _, origin := range origins {
		u, err := url.Parse(strings.ToLower(strings.TrimSuffix(origin, "/")))
		if err != nil || u.Host == "" || u.String() != u.Scheme+"://"+u.Host {
			return g, fmt.Errorf("%q is not an origin, want one such as https://example.org", origin)
		}
		g.origins = append(g.origins, u.String())
		g.hosts = append(g.hosts, u.Hostname())
	}
	return g, nil
}

// knowsHost defeats a site that points its own name at this machine. An address cannot be so pointed.
func (g guard) knowsHost(r *http.Request) bool {
	name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	_, err := netip.ParseAddr(name)
	return err == nil || name != "" && slices.Contains(g.hosts, name)
}

// originOf returns the site that a browser says has made the request, or "".
func originOf(r *http.Request) string {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin
	}
	if referrer, err := url.Parse(r.Referer()); err == nil && referrer.Host != "" {
		return referrer.Scheme + "://" + referrer.Host
	}
	return ""
}

// trusts holds for the page itself, for what the user typed, for the allowed sites, and for programs that are no browser.
func (g guard) trusts(r *http.Request) bool {
	origin, site := originOf(r), r.Header.Get("Sec-Fetch-Site")
	return slices.Contains(g.origins, origin) ||
		(origin == "" || origin == "http://"+r.Host) && (site == "" || site == "none" || site == "same-origin")
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		header.Set("Vary", "Origin")
		allowed := slices.Contains(g.origins, r.Header.Get("Origin"))
		if allowed {
			header.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
		}
		switch {
		case !g.knowsHost(r):
			http.Error(w, "this server does not go by that name: use its address, or name it with --allow-origin", http.StatusForbidden)
		// Any site may link to the page, which then starts no build unasked.
		case !g.trusts(r) && (r.Method != http.MethodGet || r.URL.Path != "/"):
			http.Error(w, "requests from other sites are refused: name one with --allow-origin", http.StatusForbidden)
		case allowed && r.Method == http.MethodOptions:
			header.Set("Access-Control-Allow-Methods", "GET, POST")
			header.Set("Access-Control-Allow-Headers", "Content-Type")
			w.WriteHeader(http.StatusNoContent)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
