package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/input/unpack"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

// The most that one review on the page holds, since the browser keeps all of it.
const (
	maxGames     = 20_000
	maxGameBytes = 256 << 20 // of text once it is unpacked, and of the games in memory
)

var errTooManyGames = fmt.Errorf("the page holds %d games or %d MiB, so the rest were left out: `verdict review` takes any number", maxGames, maxGameBytes>>20)

type fileKind struct {
	IsGames bool `json:"isGames"`
}

// kind takes the start of a file or a paste, and says whether it is for the review.
func (*Server) kind(w http.ResponseWriter, r *http.Request) error {
	start, err := io.ReadAll(r.Body)
	if err == nil {
		reply(w, fileKind{unpack.IsPacked(r.URL.Query().Get("name")) || input.HoldsGames(string(start))})
	}
	return err
}

// gameFile is the games of an upload. Each is sent as it is read, and again whenever more is known of it.
type gameFile struct {
	out   *stream
	rules chess.Rules
	// played leaves out the games that have a fault, which listed counts too.
	played []playedGame
	listed int
	// bytes is the text so far, and held about the memory that its games take.
	bytes, held int
}

type playedGame struct {
	index  int
	member string // of an archive
	record input.Record
}

// review takes a file in the body, and the parameters name, encoding, fifty and seconds.
func (s *Server) review(ctx context.Context, out *stream, parameters url.Values, body []byte) error {
	var encoding text.Encoding
	if name := parameters.Get("encoding"); name != "" {
		if err := encoding.UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	file := &gameFile{out: out, rules: s.rules}
	cutShort := file.read(ctx, parameters.Get("name"), encoding, body)
	seconds, _ := strconv.ParseFloat(parameters.Get("seconds"), 64) // anything else means the budget
	allowed := allow(s.timeFor(seconds))
	stop := out.reporting(func() *progress { return allowed.progress("Judging") })
	defer stop()
	histories := make([]*game.History, len(file.played))
	for i, g := range file.played {
		histories[i] = g.record.Played
	}
	request := review.Request{Request: solve.Request{Fifty: solve.FiftyOf(false, parameters.Get("fifty") == "false"), Sources: solve.Anything, Budget: solve.Allow(allowed.length)}, OnUpdate: file.send}
	request.Engine = review.NewEngine(ctx, s.engine, func(warning string) { out.send(news{Warning: phrase.Sentence(text.Printable(warning))}) })
	for i, reviewed := range review.Games(ctx, s.solver, histories, request) {
		if g := file.played[i]; reviewed.Err != nil && ctx.Err() == nil {
			out.send(news{Game: &listedSheet{g.index, report.FaultySheet(g.record, g.member, reviewed.Err)}})
		}
	}
	return cutShort
}

// read lists the games. It returns what kept it from the end of the file, and the games before that still stand.
func (f *gameFile) read(ctx context.Context, name string, encoding text.Encoding, body []byte) (cutShort error) {
	for member, err := range unpack.Members(name, bytes.NewReader(body)) {
		if err == nil {
			unpacked := &io.LimitedReader{R: member, N: int64(maxGameBytes - f.bytes)}
			err = f.readMember(ctx, member.Name, encoding.Decode(unpacked))
			f.bytes = maxGameBytes - int(unpacked.N)
		}
		if errors.Is(err, errTooManyGames) || f.bytes >= maxGameBytes {
			return errTooManyGames
		}
		if err != nil && member.Name != "" {
			err = fmt.Errorf("%s: %w", member.Name, err)
		}
		if cutShort == nil {
			cutShort = err
		}
	}
	return cutShort
}

func (f *gameFile) readMember(ctx context.Context, name string, source io.Reader) error {
	const reportEvery = 200
	for record, err := range input.Records(source, input.Options{Rules: f.rules}) {
		if record.Game == nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if record.Played == nil && err == nil {
			continue // it is only the comments after the last game
		}
		f.held += record.Bytes()
		if f.listed == maxGames || f.held > maxGameBytes {
			return errTooManyGames
		}
		if err != nil {
			f.out.send(news{Game: &listedSheet{f.listed, report.FaultySheet(record, name, err)}})
		} else {
			f.played = append(f.played, playedGame{f.listed, name, record})
			f.send(len(f.played)-1, review.Unjudged(record.Played))
		}
		f.listed++
		if f.listed%reportEvery == 0 {
			f.out.send(news{Progress: &progress{Text: fmt.Sprintf("Reading: %s so far.", phrase.Count(f.listed, "game"))}})
		}
	}
	return nil
}

// send takes a game by its place among those that are played.
func (f *gameFile) send(place int, soFar review.Review) {
	g := f.played[place]
	found := report.Game{Findings: review.NewFindings(g.record, soFar, review.Player{}, g.member)}
	f.out.send(news{Game: &listedSheet{g.index, found.Sheet()}})
}
