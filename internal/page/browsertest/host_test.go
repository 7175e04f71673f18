// Package browsertest tries the page in real browsers, both from Verdict's server and as the static site.
package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/page"
	"github.com/verdict-solver/verdict/internal/server"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// host serves the page on loopback. It can be stopped, and started again at the same address.
type host struct {
	testing.TB
	address string
	// url is the page's, and ends in a slash.
	url   string
	serve func(ctx context.Context, listener net.Listener) error
	stop  func() error
}

func (h *host) start() {
	h.Helper()
	listener, err := new(net.ListenConfig).Listen(h.Context(), "tcp", h.address)
	h.must(err)
	h.address = listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- h.serve(ctx, listener) }()
	stop := sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	h.stop = stop
	h.Cleanup(func() { h.must(stop()) })
}

func (h *host) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// verdictServer is `verdict serve`, with a folder of tables of its own. Each start takes a new solver.
type verdictServer struct {
	*host
	config page.Config
	supply supply.Config
	solver *solve.Solver
}

func newServer(t testing.TB, budget time.Duration, changes ...func(*verdictServer)) *verdictServer {
	t.Helper()
	s := &verdictServer{host: &host{TB: t, address: "127.0.0.1:0"}, config: page.Config{Budget: budget, Seed: 1}, supply: supply.Config{Folder: t.TempDir()}}
	for _, change := range changes {
		change(s)
	}
	s.solver = solve.New(s.supply)
	s.serve = func(ctx context.Context, listener net.Listener) error {
		served, err := server.New(server.Config{Config: s.config})
		if err == nil {
			err = served.Serve(ctx, listener, s.solver)
		}
		closed := s.solver.Close()
		s.solver = solve.New(s.supply)
		return cmp.Or(err, closed)
	}
	s.start()
	s.url = "http://" + s.address + "/"
	return s
}

// siteFolder has what scripts/site writes, once a test has asked for it.
var siteFolder string

var writeSite = sync.OnceValue(func() error {
	// The cache of test results watches only the files that the test itself opens.
	err := fs.WalkDir(os.DirFS("../site"), ".", func(path string, _ fs.DirEntry, err error) error {
		_, errStat := os.Stat("../site/" + path)
		return cmp.Or(err, errStat)
	})
	if messages, errRun := exec.CommandContext(context.Background(), "../../../scripts/site", siteFolder).CombinedOutput(); errRun != nil {
		return fmt.Errorf("%w: %s", errRun, messages)
	}
	return err
})

func TestMain(m *testing.M) {
	var err error
	siteFolder, err = os.MkdirTemp("", "site")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(siteFolder) }() // the system clears what is left
	m.Run()
}

// staticHost is a plain web server that has the site at some depth.
type staticHost struct {
	*host
	mutex    sync.Mutex
	folder   string
	requests []*http.Request
	// held, if not nil, keeps back the second half of the solver until it is closed.
	held chan struct{}
}

const sitePath = "/a club/endings/"

func newStaticHost(t testing.TB) *staticHost {
	t.Helper()
	suite.SkipUnlessLong(t)
	s := &staticHost{host: &host{TB: t, address: "127.0.0.1:0"}, folder: siteFolder}
	s.must(writeSite())
	s.serve = func(ctx context.Context, listener net.Listener) error {
		plain := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
		go func() { _ = plain.Serve(listener) }() // it ends when it is closed
		<-ctx.Done()
		return plain.Close()
	}
	s.start()
	s.url = "http://" + s.address + strings.ReplaceAll(sitePath, " ", "%20")
	return s
}

func (s *staticHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	s.requests = append(s.requests, r)
	folder, held := s.folder, s.held
	s.mutex.Unlock()
	if held != nil && strings.HasSuffix(r.URL.Path, "solver.bin") {
		w = &stalling{ResponseWriter: w, until: held}
	}
	http.StripPrefix(sitePath, http.FileServerFS(os.DirFS(folder))).ServeHTTP(w, r)
}

// change runs a function that changes the host's fields, or reads them.
func (s *staticHost) change(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

// stalling is a slow link: it stops after two megabytes.
type stalling struct {
	http.ResponseWriter
	until   chan struct{}
	written int
}

func (s *stalling) Write(data []byte) (int, error) {
	if s.written > 2e6 {
		<-s.until
	}
	s.written += len(data)
	return s.ResponseWriter.Write(data)
}
