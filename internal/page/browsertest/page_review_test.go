package browsertest

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
)

func TestPageReviews(t *testing.T) {
	everywhere(t, func(b *browser) {
		b.open(saavedra)
		b.click("#tab-review")
		b.sees("#verdict", "Review games")
		b.must(b.chooseFile("#file", examplePath("rook-endings.pgn")))
		b.sees("#verdict", "2 games: 2 judged, 1 with findings")
		b.settles()
		b.click("#download-pgn", "#download-exercises")
		b.expectDownload("rook-endings-reviewed.pgn", "Chasing from", "Black is stalemated", "6. c8=R")
		b.expectDownload("rook-endings-exercises.pgn", "Black to play and draw", "56. Rf1")

		b.sees("#teaching", "What to teach")
		b.click("#teaching button")
		b.sees("#lead", "Next, ")
		b.click("#all-games", "[data-game='1']")
		b.sees("#lead", "turns a win into a draw")
		b.sees("#findings .why", "Black")
		b.await(`document.querySelector("#strip .white-wins") && document.querySelector("#strip .drawn.slip")`)
		b.click("#findings .held button")
		b.sees("#lead", "A variation")
		b.sees("#verdict", "Black to move. White mates in")
		b.click("#findings .refutation button")
		b.sees("#verdict", "It is a draw")
		b.click("#findings .exercise")
		b.sees("#lead", "You can win")
		b.drag("c5", "c4")
		b.sees("#lead", ". You can win")
		b.click("#tab-review")
		b.sees("#sheet-title", "Game 1")
		b.click("#tab-practise")
		b.sees("#game-moves", "52.Kc4")
		// The review is the browser's, so it outlasts the page and the server.
		b.stopServer()
		b.start()
		b.reload()
		b.click("#tab-review", "#last")
		b.isAt("8/8/8/8/8/2K5/1R6/k7 b")
		b.click("#first", "#strip :last-child")
		b.isAt("8/8/8/8/8/2K5/1R6/k7 b")

		// A game that cannot be read stays in the box, and so does the review before it.
		b.paste("1. e4 e5 2. Ke3")
		b.sees("#error", "Ke3")
		b.isAt("1. e4 e5 2. Ke3")
		b.click("#all-games")
		b.sees("#verdict", "2 games: 2 judged")

		b.paste(b.example("studies.pgn"))
		b.sees("#games", "Sound: only 1.Kg7! works.")
		b.click("[data-game='1']")
		b.sees("#study", "White to play and draw.Sound")
		b.click("#sheet-moves .variation button:last-of-type")
		b.sees("#lead", "1...Kb6 2.Kf8 turns a draw into a loss")
		b.sees("#verdict", "Black mates in")

		b.paste("1. f3 e5 2. g4 Qh4#")
		b.sees("#verdict", "Checkmate: Black has won")
		b.sees("#sheet-moves", "1.f3 e5")
		b.dropFile("morris.txt", "[White \"<b>x</b>\"]\n\n1. a1 d1 2. a4 d2 *\n\n[White \"y\"]\n\n1. a1 a1 *")
		b.sees("[data-game='1']", "<b>x</b>")
		b.sees("[data-game='2']", "Line 7: game 2")
	})
}

func TestPageCancelsALongReview(t *testing.T) {
	c := newChromium(usualServer(t).host)
	const unending = "[FEN \"8/5pk1/6p1/R7/5P2/6PK/2r4P/8 w - - 0 1\"]\n\n1. Rb5 Rd2 *\n\n"
	c.open(saavedra)
	c.dropFile("season.pgn", strings.Repeat("1. e4 e5 2. Nf3 Nc6 *\n\n", 2000)+unending+c.example("rook-endings.pgn"))
	c.sees("#verdict", "2,003 games: 2 judged")
	c.sees("#games li:first-child", "Game 2002")
	c.sees("#review-text", "Judging: at most")
	// A review that has taken ten minutes is not replaced unasked.
	evaluate[bool](c.browser, `(now => (Date.now = () => now() + 600_000, true))(Date.now)`)
	time.Sleep(time.Second)
	c.dropFile("other.pgn", "1. d4 *")
	c.sees("#replace-text", "has taken 10 min. Replace it with other.pgn?")
	c.click("#replace-no", "#review-stop")
	c.sees("#review-text", "did not come to its end")
	c.reload()
	c.click("#only-findings", "#download-pgn")
	c.await(`document.querySelectorAll("#games li").length === 1`)
	if games := strings.Count(c.downloaded("season-reviewed.pgn"), "1. e4 e5"); games != 2000 {
		t.Errorf("the download has %d of the 2000 games", games)
	}
	c.dropFile("other.pgn", "1. d4 *")
	c.click("#replace-yes")
	c.sees("#sheet-moves", "1.d4")
}

func TestPageReviewsAZipUnderTheFiftyMoveRule(t *testing.T) {
	c := newChromium(usualServer(t).host)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	member, err := archive.Create("late.pgn")
	c.must(err)
	_, err = member.Write([]byte(`[FEN "8/8/8/3k4/8/8/4P3/4K2R w - - 98 100"] 100. Rh2 Ke4 1/2-1/2`))
	c.must(errors.Join(err, archive.Close()))
	path := filepath.Join(t.TempDir(), "games.zip")
	c.must(os.WriteFile(path, packed.Bytes(), 0o600))

	c.open(saavedra)
	c.click("#tab-review")
	c.must(c.chooseFile("#file", path))
	c.sees("#findings", "100.Rh2? turns a win into a draw by the 50-move rule")
	c.photograph("review-fifty")
	c.click("#all-games", "#show-options", "#review-fifty")
	c.photograph("review-list")
	c.click("#review-start")
	c.sees("#remarks", "judged without the 50-move rule")
}

// doubter is an engine that thinks White is lost with a pawn on a3, or that has crashed.
type doubter struct{ hasCrashed *atomic.Bool }

func (d doubter) Guess(_ context.Context, p game.Position, _ time.Duration) (eval.Centipawns, error) {
	if d.hasCrashed.Load() {
		return 0, errors.New("the engine <b>doubter</b> has crashed")
	}
	if strings.Contains(p.String(), "/P7/") {
		return 600, nil
	}
	return 0, nil
}

func (doubter) Close() {}

func TestPageListsAnEnginesSuspectsApart(t *testing.T) {
	engine := doubter{new(atomic.Bool)}
	c := newChromium(newServer(t, time.Minute, func(s *verdictServer) {
		s.config.Engine = func(context.Context) (eval.Guesser, error) { return engine, nil }
	}).host)
	const unprovable = `[FEN "r5k1/pppp1ppp/8/8/8/8/PPPP1PPP/R5K1 w - - 0 1"] 1. Kf1 Kf8 2. a3 *`

	c.open(saavedra)
	c.dropFile("game.pgn", unprovable)
	c.sees("#findings .doubt", "2.a3 is suspect, but unproved")
	c.settles()
	c.seesNo("#findings .exercise")
	c.click("#findings .doubt button")
	c.isAt("r4k2/pppp1ppp/8/8/8/P7/1PPP1PPP/R4K2 b")
	c.photograph("review-suspect")

	engine.hasCrashed.Store(true)
	c.dropFile("again.pgn", unprovable)
	c.sees("#remarks", "The engine <b>doubter</b> has crashed. The review goes on without it")
	c.seesNo("#findings .doubt")
	c.photograph("review-engine-fails")
}

func TestAReviewsLinesKeepTheirResultsWhenTheSolverHasForgottenThem(t *testing.T) {
	c := newChromium(usualServer(t).host)
	c.visit("")
	c.paste(`[FEN "` + laskerStudy + `"] 1. Kb2 Ka8 *`)
	c.sees("#findings .held", "Kb1")
	c.settles()
	c.stopServer()
	c.start()
	c.watchHeadline()
	c.click("#findings .held button")
	c.sees("#verdict", "Black to move. White wins.")
	c.click("#findings .refutation button")
	c.sees("#verdict", "White to move. It is a draw.")
	c.await(`!seen.includes("unknown")`)
}
