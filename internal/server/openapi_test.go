package server

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/verdict-solver/verdict/internal/page"
)

// closeSchema makes a schema refuse fields that it does not list, so that an undocumented one fails the test.
func closeSchema(ref *openapi3.SchemaRef) {
	// A tree's schema refers to itself, so one that is closed is not entered again.
	if ref == nil || ref.Value.AdditionalProperties.Has != nil {
		return
	}
	if len(ref.Value.Properties) > 0 {
		ref.Value.WithoutAdditionalProperties()
	}
	for _, property := range ref.Value.Properties {
		closeSchema(property)
	}
	for _, choice := range ref.Value.OneOf {
		closeSchema(choice)
	}
	closeSchema(ref.Value.Items)
}

func TestRepliesMatchTheOpenAPIDocument(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Second}})
	document, err := openapi3.NewLoader().LoadFromData([]byte(s.ask("GET /openapi.yaml", "").body))
	s.must(err)
	s.must(document.Validate(t.Context()))
	const stones, unknown = "WWW/W.W/B../B...B./.B./..B/... w", "8/8/8/8/2k5/8/1R2K1P1/6r1 w"
	seen := map[string]bool{}
	for _, c := range [][2]string{
		{"GET /api/solve?position=" + mateInOne},
		{"GET /api/solve?fifty=true&position=" + mateInOne},
		{"GET /api/solve?position=" + unknown},
		{"GET /api/solve?position=WW./B../.B./W....W/.../.../..B w"},
		{"GET /api/solve?position=x"},
		{"GET /api/solve?position=4k3/8/8/5P2/8/8/8/4K3 w"},
		{"GET /api/explain?position=4k3/8/8/8/8/8/2P5/4K3 w&more=true"},
		{"GET /api/explain?position=" + unknown},
		{"GET /api/explain?position=" + stones + "&fifty=true"},
		{"GET /api/reply?position=" + mateInOne},
		{"GET /api/reply?position=" + unknown},
		{"GET /api/reply?position=" + mateInOne + "&moves=x"},
		{"POST /api/solve?brief=true", mateInOne + "\nx\n"},
		{"POST /api/solve?game=go"},
		{"POST /api/solve", strings.Repeat("\n", maxBody+1)},
		{"GET /api/check?position=R6k/8/6K1/8/8/8/8/8 b"},
		{"GET /api/check?position=" + stones},
		{"GET /api/check"},
		{"GET /standard?fen=" + mateInOne},
		{"GET /standard?fen=" + unknown},
		{"GET /standard?fen=x"},
		{"GET /standard/mainline?fen=" + mateInOne},
		{"GET /standard/mainline?fen=7k/8/6K1/8/8/8/8/8 w"},
		{"GET /standard/mainline?fen=" + unknown},
		{"GET /standard/mainline?fen=x"},
	} {
		route, _, _ := strings.Cut(c[0], "?")
		method, path, _ := strings.Cut(route, " ")
		got := s.ask(c[0], c[1])
		seen[route+strconv.Itoa(got.status)] = true
		documented := document.Paths.Value(path).GetOperation(method).Responses.Status(got.status)
		if documented == nil || documented.Value.Content.Get(got.header.Get("Content-Type")) == nil {
			t.Fatalf("%s: %d %s is not documented", c[0], got.status, got.header.Get("Content-Type"))
		}
		schema := documented.Value.Content.Get(got.header.Get("Content-Type")).Schema
		closeSchema(schema)
		for line := range strings.Lines(got.body) {
			var value any = line
			if strings.Contains(got.header.Get("Content-Type"), "json") {
				s.must(json.Unmarshal([]byte(line), &value))
			}
			if err := schema.Value.VisitJSON(value); err != nil {
				t.Errorf("%s: %.400v", c[0], err)
			}
		}
	}
	for path, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			for status := range operation.Responses.Map() {
				if !seen[method+" "+path+status] {
					t.Errorf("%s %s never gave its documented %s", method, path, status)
				}
			}
		}
	}
}
