package app

import (
	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/iterate"
)

// forRondo has what only one or two of rondo's own commands need.
type (
	hidden   = seam.Hidden[forRondo]
	forRondo struct{ call *Call }
)

// tableOutput says that the result is always a table, so a name that suits none is refused before the work.
const tableOutput Feature = 1 << 31

// TableOutput is [Output] for such a command.
func (forRondo) TableOutput() Feature { return Output | tableOutput }

// CheckTable is that check, for a further output or a result that is not always a table.
func (forRondo) CheckTable(path string) error { return checkFormat(path, true) }

// QuietExecutor is [Call.Executor] for jobs whose counters would mean nothing to the user. They have no checkpoints.
func (f forRondo) QuietExecutor() iterate.Executor { return executor{Call: f.call, silent: true} }

// KeepLinks comes before [Call.Graph], and has it keep those of a crawl.
func (f forRondo) KeepLinks() { f.call.keepsLinks = true }

// KeptLinks returns them, to be closed, or nil if the input was no crawl.
func (f forRondo) KeptLinks() *crawl.Links { return f.call.keptLinks }

// Summary says how [Call.Graph] read its inputs.
func (f forRondo) Summary() datasets.Summary { return f.call.summary }
