package server

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/page"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// site is a running server with a folder of its own.
type site struct {
	*testing.T
	config Config
	url    string
	tables string
	stop   func() error
}

func newSite(t *testing.T, config Config) *site {
	t.Helper()
	s := &site{T: t, config: config, tables: t.TempDir(), url: "http://127.0.0.1:0"}
	s.start()
	return s
}

// start runs a new server and a new solver, at the address of the last.
func (s *site) start() {
	s.Helper()
	server, err := New(s.config)
	s.must(err)
	solver := solve.New(supply.Config{Folder: s.tables})
	listener, err := new(net.ListenConfig).Listen(s.Context(), "tcp", strings.TrimPrefix(s.url, "http://"))
	s.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener, solver) }()
	s.url = "http://" + listener.Addr().String()
	stop := sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	s.stop = stop
	s.Cleanup(func() {
		s.must(stop())
		s.must(solver.Close())
	})
}

// files counts what builds have put into the folder of tables, finished or not.
func (s *site) files() int {
	files, err := os.ReadDir(s.tables)
	s.must(err)
	return len(files)
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

type response struct {
	status int
	header http.Header
	body   string
}

// ask sends a request such as "GET /api/check?position=…", whose spaces it escapes. Headers come as name and value.
func (s *site) ask(request, body string, headers ...string) response {
	s.Helper()
	method, target, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(s.Context(), method, s.url+strings.ReplaceAll(target, " ", "%20"), strings.NewReader(body))
	s.must(err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	reply, err := http.DefaultClient.Do(r)
	if err != nil {
		return response{body: err.Error()}
	}
	text, err := io.ReadAll(reply.Body)
	s.must(err)
	s.must(reply.Body.Close())
	return response{reply.StatusCode, reply.Header, string(text)}
}

func (s *site) expect(r response, status int, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if r.status != status || !strings.Contains(r.body, part) {
			s.Errorf("got %d %.700s\nwant %d with %s", r.status, r.body, status, part)
		}
	}
}

const mateInOne = "7k/8/6K1/8/8/8/8/R7 w"

func TestAReplyKeepsTheResultAndHeedsTheGame(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Second}})
	s.expect(s.ask("GET /api/reply?position="+mateInOne, ""), 200, `"reply":{"move":"a1a8","san":"Ra8#","result":"win","plies":1}`)
	s.expect(s.ask("GET /api/reply?moves=Ra8&position="+mateInOne, ""), 200, `"result":"loss"`, `"reply":null`)
	s.expect(s.ask("GET /api/reply?position=.../.../.../....../.../.../... w 9 9", ""), 200, `"result":"unknown"`, `"reply":null`, "morris:all")
	const stones = "GET /api/reply?position=WW./B../.B./W....W/.B./.../..B w&moves=d7-g7"
	s.expect(s.ask(stones, ""), 200, `"reply":{"move":"d5-d6","result":"draw"`)
	if again := s.ask(stones+" d5-d6 g7-d7 d6-d5 d7-g7", ""); again.status != 200 || strings.Contains(again.body, "d5-d6") {
		t.Errorf("it repeats: %s", again.body)
	}
	// The quickest mate would bring a position about for the third time, and so would the loser's Ke5.
	const rook = "GET /api/reply?position=8/8/8/4k3/8/8/8/KR6 w&moves=Re1 Kd5 Rc1 Ke5 Re1 Kd5 Rb1 Ke5"
	s.expect(s.ask(rook, ""), 200, `"reply":{"move":"a1b2","san":"Kb2","result":"win"`)
	s.expect(s.ask(rook+" Rb2 Kd5 Rb1", ""), 200, `"result":"loss"`, `"reply":{"move":"d5e5","san":"Ke5","result":"draw"`)
	// In Morris too, where c5-g1 would have won in 7 plies.
	const flying = "GET /api/reply?position=.../.../..B/....../.../BBW/.WW b&moves=b2-a1 g1-c5 a1-b2 c5-g1 b2-a1 g1-c5 a1-b2"
	s.expect(s.ask(flying, ""), 200, `"plies":7,`, `"result":"win","plies":17}`)
}

func TestAnswers(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Minute}})
	s.expect(s.ask("GET /api/solve?position="+mateInOne, ""), 200, `"result":"win","plies":1,`, `"line":["a1a8"]`)
	s.expect(s.ask("GET /api/solve?fifty=true&position=3K4/8/1R6/8/8/5k2/8/8 w - - 76 90", ""), 200, `"result":"draw","plies":null,"dtz":null`)
	s.expect(s.ask("GET /api/check?moves=Ra8&position="+mateInOne, ""), 200, `"status":"checkmate"`)
	s.expect(s.ask("POST /api/solve?brief=true", mateInOne+"\nnonsense\n8 d5 h6 b6\n"), 200,
		`"plies":1,"source":"table","warnings":[]}`+"\n"+`{"error":"line 2: `, `"}`+"\n"+`{"game":"twopawns"`)
	s.expect(s.ask("GET /api/check?position=7k/8/6K1/8/8/8/8/R7 w - - hmvc 7;", ""), 200, `R7 w - - 7 1"`)
}

func TestRefusals(t *testing.T) {
	s := newSite(t, Config{})
	s.expect(s.ask("GET /api/solve", ""), 400, "position is missing")
	s.expect(s.ask("GET /api/solve?position=8/8/8 w", ""), 400, "no white king")
	s.expect(s.ask("GET /api/solve?fifty=true&position=8 d5 h6 b6", ""), 400, "for chess")
	s.expect(s.ask("GET /api/solve?fifty=maybe&position="+mateInOne, ""), 400, "want true or false")
	s.expect(s.ask("GET /api/check?position="+url.QueryEscape("<script>/</script>"), ""), 400, `{"error":`)
	s.expect(s.ask("POST /api/solve", strings.Repeat("#", maxBody+1)), 413, "larger than")
	s.expect(s.ask("POST /api/solve", strings.Repeat("k2/3/2K\n", maxBatch+1)), 413, "more than 10000")
	s.expect(s.ask("POST /page/view", strings.Repeat(" ", maxBody+1)), 200, "at most 1 MiB")
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Minute}, Origins: []string{"https://friend.example"}})
	for _, headers := range [][]string{
		{"Host", "rebound.example"},
		{"Origin", "https://stranger.example"},
		{"Origin", "null"},
		{"Origin", "http://127.0.0.1:1", "Sec-Fetch-Site", "same-site"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Referer", "https://stranger.example/page"},
	} {
		for _, route := range []string{"GET /api/solve?position=", "POST /page/build?position=", "GET /standard?fen="} {
			s.expect(s.ask(route+mateInOne, "", headers...), 403, "--allow-origin")
		}
	}
	if s.files() != 0 {
		t.Error("a refused request started a build")
	}
	if linked := s.ask("GET /", "", "Sec-Fetch-Site", "cross-site"); linked.status != 200 || strings.Contains(linked.body, "data-trusted") {
		t.Errorf("a link from another site: got %d, or a page that may build", linked.status)
	}
	s.expect(s.ask("GET /", "", "Sec-Fetch-Site", "none"), 200, "data-trusted")
	friend := s.ask("GET /api/check?position="+mateInOne, "", "Origin", "https://friend.example", "Sec-Fetch-Site", "cross-site")
	s.expect(friend, 200, "chess")
	if friend.header.Get("Access-Control-Allow-Origin") != "https://friend.example" {
		t.Error("an allowed origin is not told so")
	}
	if _, err := New(Config{Origins: []string{"*"}}); err == nil {
		t.Error("* was taken for an origin")
	}
}

// The first position and its values are the example in lila-tablebase's README.
func TestLichessRoutes(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Minute}})
	const example = "?fen=4k3/6KP/8/8/8/8/7p/8_w_-_-_0_1"
	s.expect(s.ask("GET /standard"+example, ""), 200, `"dtz":1,"precise_dtz":1,"dtm":17,"dtw":null,"dtc":null,"category":"win",`+
		`"moves":[{"uci":"h7h8q","san":"h8=Q+","zeroing":true,"conversion":true,`, `"dtz":-2,"precise_dtz":-2,"dtm":-16,"dtw":null,"dtc":null,"category":"loss"}`)
	s.expect(s.ask("GET /standard/mainline"+example, ""), 200, `{"mainline":[{"uci":"h7h8q","san":"h8=Q+","dtz":-2,`, `#","dtz":-1,"precise_dtz":-1}],"winner":"w","dtz":1,`)
	s.expect(s.ask("GET /standard?fen=3K4/8/1R6/8/8/5k2/8/8 w - - 75 90", ""), 200, `"dtc":null,"category":"win","moves"`)
	s.expect(s.ask("GET /standard?fen=3K4/8/1R6/8/8/5k2/8/8 w - - 76 90", ""), 200, `"dtz":25,`, `"category":"cursed-win","moves"`, `"blessed-loss"`)
	s.expect(s.ask("GET /standard?fen=R6k/8/6K1/8/8/8/8/8 b", ""), 200, `"checkmate":true,`, `"dtz":-1,"precise_dtz":-1,"dtm":null`, `"moves":[]`)
	s.expect(s.ask("GET /standard/mainline?fen=7k/8/6K1/8/8/8/8/N7 w", ""), 200, `{"mainline":[],"winner":null,"dtz":0`)
	const start = "?fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	s.expect(s.ask("GET /standard"+start, ""), 200, `"dtz":null,"precise_dtz":null,"dtm":null,"dtw":null,"dtc":null,"category":"unknown","moves":[{`)
	s.expect(s.ask("GET /standard/mainline?fen=8/8/8/3k4/8/8/8/R3K3 w - - 98 1", ""), 200, `"dtz":-26,`, `"precise_dtz":25}],"winner":null,"dtz":27`)
	s.expect(s.ask("GET /standard/mainline"+start, ""), 404, "not found")
	s.expect(s.ask("GET /standard?fen=kK6/8/8/8/8/8/8/8 w", ""), 400, "invalid fen")
}

func TestAnswersFlowDuringABuildAndShutdownStopsIt(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Hour}})
	s.expect(s.ask("GET /api/solve?position="+mateInOne, ""), 200, `"win"`)
	files, slow := s.files(), make(chan response)
	go func() { slow <- s.ask("GET /api/solve?position=8/8/8/8/2k5/8/1R2K1P1/6r1 w", "") }()
	for s.files() == files {
		time.Sleep(time.Millisecond)
	}
	s.expect(s.ask("GET /api/solve?position="+mateInOne, ""), 200, `"win"`)
	s.must(s.stop())
	s.expect(<-slow, 503, "stopping")
}
