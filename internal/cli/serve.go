package cli

import (
	"context"
	"net"

	"github.com/verdict-solver/verdict/internal/page"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/server"
	"github.com/verdict-solver/verdict/internal/solve"
)

type serveCommand struct {
	Addr        string   `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen. Default: 127.0.0.1:8080, which only this machine can reach."`
	AllowOrigin []string `placeholder:"ORIGIN" help:"A site whose pages may use the API, such as https://example.org. May be repeated."`
	engineFlags
	rulesFlags
	solverFlags
}

func (serveCommand) Help() string {
	return `It serves one page, the JSON of the command line, and the Lichess tablebase routes. /openapi.yaml describes them.

Examples:

	verdict serve
	curl "http://127.0.0.1:8080/standard?fen=4k3/6KP/8/8/8/8/7p/8_w_-_-_0_1"`
}

func (c serveCommand) Run(ctx context.Context, out *console) error {
	host, _, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return usageError("--addr: " + err.Error())
	}
	site, err := server.New(server.Config{Host: host, Origins: c.AllowOrigin, Config: page.Config{Budget: c.Budget, Rules: c.rules, Engine: c.starter()}})
	if err != nil {
		return usageError("--allow-origin: " + err.Error())
	}
	return c.withSolver(out, func(solver *solve.Solver) error {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
		if err != nil {
			return err
		}
		review.NewEngine(ctx, c.starter(), out.warn) // so that a wrong name is told at once
		out.say("Verdict is at http://" + listener.Addr().String() + "/ (Ctrl-C stops it)")
		return site.Serve(ctx, listener, solver)
	})
}
