// Rondo ranks graphs, and runs other jobs that repeat in rounds.
// docs/commands.md lists its commands and flags.
package main

import (
	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/cmd/rondo/internal/command"
)

func main() { app.Main(command.Root()) }
