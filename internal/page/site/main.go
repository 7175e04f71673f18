// Command site writes the page as static files, which run its handlers as WebAssembly. scripts/site is how to call it.
//
// All but two of the files go in a folder that is named for their contents, so no browser ever mixes two versions.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/page"
)

var (
	// ownFiles join those of the page, or take their places.
	//go:embed web/*.js
	ownFiles embed.FS
	//go:embed offline.js
	serviceWorker string
)

const (
	workerPackage = "github.com/verdict-solver/verdict/internal/page/site/worker"
	folderPrefix  = "verdict-"
	// hashDigits is the length of a folder's name after its prefix.
	hashDigits = 12
)

var ownIndex = regexp.MustCompile(fmt.Sprintf(`src="%s[0-9a-f]{%d}/main.js"`, folderPrefix, hashDigits))

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: scripts/site DIR")
		os.Exit(2)
	}
	if err := write(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func write(ctx context.Context, root string) error {
	// Another page of that name is somebody's work.
	if index, err := os.ReadFile(filepath.Join(root, "index.html")); err == nil && !ownIndex.Match(index) {
		return fmt.Errorf("%s has an index.html that is not Verdict's: name another folder", root)
	}
	files, err := gather(ctx)
	if err != nil {
		return err
	}
	folder := folderFor(files)
	index := []byte(page.Index(folder, true))
	// The copy is the one that a browser keeps, since it cannot be of another version than the files beside it.
	files["index.html"] = index
	files["contents.json"] = contentsOf(files)
	err = os.MkdirAll(filepath.Join(root, folder), 0o777)
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(root, folder, name), content, 0o666))
	}
	if err != nil {
		return err
	}
	err = errors.Join(
		os.WriteFile(filepath.Join(root, "index.html"), index, 0o666),
		os.WriteFile(filepath.Join(root, "offline.js"), []byte(strings.Replace(serviceWorker, "FOLDER", folder, 1)), 0o666),
	)
	if err != nil {
		return err
	}
	return removeOlder(root, folder)
}

// gather returns the files of the folder, by name.
func gather(ctx context.Context) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	own, _ := fs.Sub(ownFiles, "web") // the name is valid
	for _, source := range []fs.FS{page.Files(), own} {
		entries, _ := fs.ReadDir(source, ".") // they are embedded
		for _, entry := range entries {
			files[entry.Name()], _ = fs.ReadFile(source, entry.Name())
		}
	}
	goRoot, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	files["wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	// Few hosts would pack it themselves. Some would unpack a .gz.
	files["solver.bin"], err = packedSolver(ctx)
	return files, err
}

func packedSolver(ctx context.Context) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "verdict-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the system clears what is left
	path := filepath.Join(scratch, "solver.wasm")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, workerPackage)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if messages, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, messages)
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(program)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func folderFor(files map[string][]byte) string {
	hash := sha256.New()
	fmt.Fprint(hash, page.Index("", true), serviceWorker)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d %s", name, len(files[name]), files[name])
	}
	return fmt.Sprintf("%s%x", folderPrefix, hash.Sum(nil)[:hashDigits/2])
}

// contentsOf lists the files with their sizes, for the download's progress and for the browser to keep.
func contentsOf(files map[string][]byte) []byte {
	sizes := map[string]int{}
	for name, content := range files {
		sizes[name] = len(content)
	}
	written, _ := json.Marshal(sizes) // it holds nothing that JSON lacks
	return written
}

// removeOlder deletes the folders that earlier runs have written, and nothing else.
func removeOlder(root, folder string) error {
	lists, err := fs.Glob(os.DirFS(root), folderPrefix+strings.Repeat("[0-9a-f]", hashDigits)+"/contents.json")
	for _, list := range lists {
		if older := filepath.Dir(list); older != folder {
			err = errors.Join(err, os.RemoveAll(filepath.Join(root, older)))
		}
	}
	return err
}
