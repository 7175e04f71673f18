package page

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
)

var (
	//go:embed web/*.js web/*.css web/*.svg
	web embed.FS
	//go:embed web/index.html
	index string
)

// Files returns all that the page loads. Index looks for them in a folder beside itself.
func Files() fs.FS {
	files, _ := fs.Sub(web, "web") // the name is valid
	return files
}

// Index returns the page itself, given the name of the folder of its files. A page that is not trusted starts no long work until its user acts.
// It holds the drawings of the men and the course, so that they wait for neither the network nor the solver.
func Index(folder string, isTrusted bool) string {
	body := "<body"
	if isTrusted {
		body += " data-trusted"
	}
	return strings.NewReplacer(`"page/`, `"`+folder+"/", "<body", body, "<!-- pieces -->", draw.Pieces, `"the course"`, courseJSON()).Replace(index)
}
