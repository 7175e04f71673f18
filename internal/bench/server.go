//go:build linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verdict-solver/verdict/internal/phrase"
)

const (
	connections = 64
	loadTime    = 10 * time.Second
)

// server loads `verdict serve` from this process, which shares the machine with it.
func (b *bench) server() {
	server := exec.CommandContext(b.ctx, b.verdict, "serve", "--addr", "127.0.0.1:0", "--tables", b.fourMenFolder())
	messages, err := server.StderrPipe()
	b.must(err)
	b.must(server.Start())
	greeting, err := bufio.NewReader(messages).ReadString('\n')
	b.must(err)
	site := regexp.MustCompile(`http://\S+`).FindString(greeting)
	fens := b.mixedPositions(100_000)
	heading("Route", "Requests a second", "99th percentile", "The server's memory afterwards")
	for _, route := range []string{"api/solve?brief=true&position=", "api/solve?position=", "api/solve?position=", "api/solve?brief=true&position="} {
		waits := b.load(site+route, fens)
		slices.Sort(waits)
		row("`/"+route+"`", fmt.Sprintf("%.0f", float64(len(waits))/loadTime.Seconds()),
			fmt.Sprint(waits[len(waits)*99/100].Milliseconds(), " ms"), phrase.Bytes(b.residentBytes(server.Process)))
	}
	b.must(server.Process.Signal(os.Interrupt))
	b.must(server.Wait())
}

// load asks about one position after another on each connection, and returns every wait. Any error ends the run.
func (b *bench) load(prefix string, fens []string) []time.Duration {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}
	defer client.CloseIdleConnections()
	var waits [connections][]time.Duration
	group, ctx := errgroup.WithContext(b.ctx)
	end := time.Now().Add(loadTime)
	for c := range connections {
		group.Go(func() error {
			for i, start := c, time.Now(); start.Before(end); i, start = i+connections, time.Now() {
				if err := get(ctx, client, prefix+url.QueryEscape(fens[i%len(fens)])); err != nil {
					return err
				}
				waits[c] = append(waits[c], time.Since(start))
			}
			return nil
		})
	}
	b.must(group.Wait())
	return slices.Concat(waits[:]...)
}

func get(ctx context.Context, client *http.Client, link string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return err
	}
	reply, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = reply.Body.Close() }()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", link, reply.Status)
	}
	_, err = io.Copy(io.Discard, reply.Body)
	return err
}

func (b *bench) residentBytes(p *os.Process) int64 {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(p.Pid) + "/statm")
	b.must(err)
	var size, resident int64
	_, err = fmt.Sscan(string(status), &size, &resident)
	b.must(err)
	return resident * int64(os.Getpagesize())
}
