package command

import (
	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/internal/flagvalue"
)

// terminalRows is how many rows a terminal gets without --top.
const terminalRows = 20

// A rowLimit is the flag --top.
type rowLimit int

func (l *rowLimit) addFlag(flags *pflag.FlagSet, usage string) {
	flags.IntVar((*int)(l), "top", int(*l), usage)
	flagvalue.ForOutput(flags, "top")
}

func (l rowLimit) check() error {
	if l < 0 {
		return app.Usagef("--top must not be negative")
	}
	return nil
}

// of returns how many of some rows to write. Afterwards, explain tells a person of any that were held back.
func (l rowLimit) of(call *app.Call, all int) (rows int, explain func()) {
	switch {
	case call.Given("top"):
		return min(int(l), all), func() {}
	case call.OnTerminal() && all > terminalRows:
		return terminalRows, func() {
			call.Summaryf("these are the first %d of %d; for more, give --top N or -o FILE", terminalRows, all)
		}
	}
	return all, func() {}
}
