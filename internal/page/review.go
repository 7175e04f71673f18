package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/input/unpack"
	"github.com/verdict-solver/verdict/internal/machine"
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

// kind takes the start of a file or a paste, and says whether it is for the review.
func (*Page) kind(_ context.Context, out *stream, r Request) error {
	out.send(news{IsGames: unpack.IsPacked(r.Parameters.Get("name")) || input.HoldsGames(string(r.Body))})
	return nil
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

	mutex    sync.Mutex // for the findings, and what they teach
	teaching rate.Sometimes
}

type playedGame struct {
	index    int
	member   string // of an archive
	record   input.Record
	findings *review.Findings // the latest
}

// review takes a file in the body, and the parameters name, encoding, fifty, seconds and variations.
func (pg *Page) review(ctx context.Context, out *stream, r Request) error {
	var encoding text.Encoding
	if name := r.Parameters.Get("encoding"); name != "" {
		if err := encoding.UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	file := &gameFile{out: out, rules: pg.Rules, teaching: rate.Sometimes{Interval: 2 * time.Second}}
	cutShort := file.read(ctx, r.Parameters.Get("name"), encoding, r.Body)
	seconds, _ := strconv.ParseFloat(r.Parameters.Get("seconds"), 64) // anything else means the budget
	allowed := pg.allowance(seconds, 0)
	stop := out.reporting(func() *progress { return allowed.progress("Judging") })
	defer stop()
	request := review.Request{Request: solve.Request{Fifty: solve.FiftyOf(false, r.Parameters.Get("fifty") == "false"), Sources: solve.Anything, Budget: solve.Allow(allowed.length)}, OnUpdate: file.update}
	request.Engine = review.NewEngine(ctx, pg.Engine, func(warning string) { out.send(news{Warning: phrase.Sentence(text.Printable(warning))}) })
	for place, reviewed := range file.judge(ctx, pg.solver, request, r.Parameters.Get("variations")) {
		switch g := &file.played[place]; {
		case ctx.Err() != nil:
		case reviewed.Err != nil:
			out.send(news{Game: &listedSheet{g.index, report.FaultySheet(g.record, g.member, reviewed.Err)}})
		case reviewed.Study != nil:
			file.update(place, reviewed)
		}
	}
	file.sendTeaching()
	return cutShort
}

// judge checks the variations "always", "never", or else if the file holds nothing but studies.
func (f *gameFile) judge(ctx context.Context, solver *solve.Solver, request review.Request, variations string) []review.Review {
	mayBeGame := func(g playedGame) bool {
		return g.record.Tag("FEN") == "" || !g.record.HasVariations() && g.record.Tag("Stipulation") == ""
	}
	if variations == "always" || variations != "never" && !slices.ContainsFunc(f.played, mayBeGame) {
		records := make([]input.Record, len(f.played))
		for i, g := range f.played {
			records[i] = g.record
		}
		return review.Variations(ctx, solver, records, request)
	}
	// Only a check of the variations goes past an illegal move in the main line.
	f.played = slices.DeleteFunc(f.played, func(g playedGame) bool { return g.record.IsCutShort })
	histories := make([]*game.History, len(f.played))
	for i, g := range f.played {
		histories[i] = g.record.Played
	}
	return review.Games(ctx, solver, histories, request)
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
		machine.Yield()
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
		if err == nil || record.IsCutShort {
			f.played = append(f.played, playedGame{index: f.listed, member: name, record: record})
		}
		if err == nil {
			f.send(len(f.played)-1, review.Unjudged(record.Played))
		} else {
			f.out.send(news{Game: &listedSheet{f.listed, report.FaultySheet(record, name, err)}})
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
	g := &f.played[place]
	found := review.NewFindings(g.record, soFar, review.Player{}, g.member)
	f.out.send(news{Game: &listedSheet{g.index, report.Game{Findings: found}.Sheet()}})
	f.mutex.Lock()
	defer f.mutex.Unlock()
	g.findings = found
}

// update is send for a game that is being judged. It keeps what to teach up to date too, for a review that is stopped.
func (f *gameFile) update(place int, soFar review.Review) {
	f.send(place, soFar)
	f.teaching.Do(f.sendTeaching)
}

func (f *gameFile) sendTeaching() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var summary report.Summary
	indexes := map[*review.Findings]int{}
	for i := range f.played {
		if g := &f.played[i]; g.findings != nil {
			summary.Add(g.findings)
			indexes[g.findings] = g.index
		}
	}
	f.out.send(news{Teaching: new(summary.Teaching(indexes))})
}
