// Package kattis makes problem packages in the legacy format of Kattis's problemtools, which is the one that Kattis installs.
// Their programs are C++ and stand alone, since a contest system has no Verdict.
package kattis

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"path"
	"strings"
	"text/template"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict/internal/problems"
	"github.com/verdict-solver/verdict/judge"
)

// File is a file of a package. Its path has slashes, and starts in the package's folder.
type File struct{ Path, Contents string }

// Data returns the input and the answer of each case of a group, such as "sample" or "secret".
func Data(ctx context.Context, group string, cases []judge.Case) (files []File, err error) {
	digits := max(2, len(fmt.Sprint(len(cases))))
	for i, c := range cases {
		answer, err := c.Output(ctx, judge.Options{})
		if err != nil {
			return nil, err
		}
		stem := fmt.Sprintf("data/%s/%0*d-%s", group, digits, i+1, c.Name)
		files = append(files, File{stem + ".in", c.Input()}, File{stem + ".ans", answer})
	}
	return files, nil
}

//go:embed files
var templates embed.FS

// task is what fills the templates of a problem.
type task struct {
	folder             string // of its own templates
	Name, Origin, UUID string
	problems.Cstate    // for the three problems that share their templates
}

var tasks = map[string]task{
	"kngcheck": {folder: "kngcheck", Name: "King in Check"},
	"cowboy":   {folder: "cowboy", Name: "Double Mill"},
	"twopawns": {folder: "twopawns", Name: "Pawn Race"},
	"cstate1":  {folder: "cstate", Name: "Check or Mate"},
	"cstate2":  {folder: "cstate", Name: "Check or Mate on a Large Board"},
	"cstate3":  {folder: "cstate", Name: "Check or Mate on a Huge Board"},
}

// Skeleton returns all of a problem's package but its data: the metadata, the statement, an input validator
// and an accepted submission. Each seed of the data gives the package another identity.
func Skeleton(problem *judge.Problem, seed uint64) ([]File, error) {
	t, ok := tasks[problem.Name()]
	if !ok {
		return nil, fmt.Errorf("there is no package for %s", problem.Name())
	}
	t.Cstate = problems.Cstates[problem.Name()]
	t.Origin = problem.Title()
	t.UUID = uuidOf(fmt.Sprint("verdict ", problem.Name(), " ", seed))
	var files []File
	for _, part := range []struct{ path, template string }{
		{"problem.yaml", "problem.yaml"},
		{"problem_statement/problem.en.tex", t.folder + "/problem.tex"},
		{"input_validators/validate/validate.cc", t.folder + "/validate.cc"},
		{"input_validators/validate/strict.h", "strict.h"},
		{"submissions/accepted/solution.cc", t.folder + "/solution.cc"},
	} {
		contents, err := t.fill(part.template)
		if err != nil {
			return nil, err
		}
		files = append(files, File{part.path, contents})
	}
	return files, nil
}

func (t task) fill(name string) (string, error) {
	parsed, err := template.New(path.Base(name)).Delims("<%", "%>").Funcs(template.FuncMap{"tex": texNumber}).ParseFS(templates, "files/"+name)
	if err != nil {
		return "", err
	}
	var filled strings.Builder
	err = parsed.Execute(&filled, t)
	return filled.String(), err
}

// texNumber writes a limit as a power of ten, or else in groups of three digits.
func texNumber(n int64) string {
	if digits := fmt.Sprint(n); strings.TrimRight(digits, "0") == "1" {
		return fmt.Sprintf("10^{%d}", len(digits)-1)
	}
	return strings.ReplaceAll(humanize.Comma(n), ",", `\,`)
}

// uuidOf returns a UUID of version 8, whose other bits are its maker's to choose.
func uuidOf(name string) string {
	digits := fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	return fmt.Sprintf("%s-%s-8%s-8%s-%s", digits[:8], digits[8:12], digits[12:15], digits[15:18], digits[18:30])
}
