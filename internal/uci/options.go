package uci

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/machine"
)

// settings is what the options say.
type settings struct {
	Resources
	budget, overhead                 time.Duration
	lines                            int
	fifty, chess960, showWDL, ponder bool
}

func newSettings(config Config) settings {
	return settings{Resources: config.Resources, budget: config.Budget, overhead: 30 * time.Millisecond, lines: 1, fifty: true, showWDL: true}
}

// option is one that a GUI may set. Its declaration has the present value as the default.
type option struct {
	name, declaration string
	set               func(value string) error
}

// emptyText stands for an empty string, which the protocol cannot write.
const emptyText = "<empty>"

func (s *settings) options() []option {
	// Match runners set a small hash table from habit, in which no table could be built.
	const megabyte, leastMemory = 1 << 20, 128
	return []option{
		path("Tables", &s.Tables),
		path("SyzygyPath", &s.Syzygy),
		spin("Threads", cmp.Or(s.Threads, machine.Threads()), 1, 1024, func(n int) { s.Threads = n }),
		spin("Hash", int(cmp.Or(s.Memory, machine.Memory())/megabyte), 1, 1<<25, func(n int) { s.Memory = int64(max(n, leastMemory)) * megabyte }),
		spin("Budget", int(s.budget.Seconds()), 0, 1_000_000, func(n int) { s.budget = time.Duration(n) * time.Second }),
		check("FiftyMoveRule", &s.fifty),
		spin("MultiPV", s.lines, 1, 500, func(n int) { s.lines = n }),
		spin("Move Overhead", int(s.overhead.Milliseconds()), 0, 5000, func(n int) { s.overhead = time.Duration(n) * time.Millisecond }),
		check("Ponder", &s.ponder),
		check("UCI_Chess960", &s.chess960),
		check("UCI_ShowWDL", &s.showWDL),
	}
}

func path(name string, now *string) option {
	return option{name, "string default " + cmp.Or(text.Printable(*now), emptyText), func(value string) error {
		*now = strings.TrimPrefix(value, emptyText)
		return nil
	}}
}

func spin(name string, now, least, most int, set func(int)) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", min(now, most), least, most), func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("%s is %.20q, want a number from %d to %d", name, value, least, most)
		}
		set(n)
		return nil
	}}
}

func check(name string, flag *bool) option {
	return option{name, fmt.Sprint("check default ", *flag), func(value string) error {
		isOn, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("%s is %.20q, want true or false", name, value)
		}
		*flag = isOn
		return nil
	}}
}

// setOption keeps the spaces within a name and a value.
var setOption = text.RarePattern(`\bname\s+(.+?)(?:\s+value(?:\s+(.*?))?)?\s*$`)

// set carries out a line of "setoption". After an error the settings are as they were.
func (s *settings) set(line string) error {
	parts := setOption().FindStringSubmatch(line)
	if parts == nil {
		return errors.New("want: setoption name NAME value VALUE")
	}
	var names []string
	for _, o := range s.options() {
		if strings.EqualFold(o.name, parts[1]) {
			return o.set(parts[2])
		}
		names = append(names, o.name)
	}
	return fmt.Errorf("%.40q is no option, want one of %s", parts[1], strings.Join(names, ", "))
}
