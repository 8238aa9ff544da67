package app

import "github.com/rondo/rondo/datasets"

// Progress shows how far a step of the command's own has come: only if standard
// error is a terminal.
func (c *Call) Progress(p datasets.Progress) { c.display.showLoad(p) }
