package app

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/printable"
)

// Progress shows how far a step of the command's own has come: only if standard
// error is a terminal.
func (c *Call) Progress(p datasets.Progress) { c.display.showLoad(p) }

// Summaryf prints a line for a person: only if standard error is a terminal.
func (c *Call) Summaryf(format string, args ...any) {
	if c.summarises {
		c.say(fmt.Sprintf(format, args...))
	}
}

// Notef prints a line on standard error that is a part of the answer, unless --quiet is given.
func (c *Call) Notef(format string, args ...any) {
	if !c.quiet {
		c.say(fmt.Sprintf(format, args...))
	}
}

// Warnf prints a warning on standard error.
func (c *Call) Warnf(format string, args ...any) {
	c.say(c.program + ": warning: " + fmt.Sprintf(format, args...))
}

func (c *Call) say(text string) {
	c.display.clear()
	fmt.Fprintln(os.Stderr, printable.Lines(text))
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
