package localcluster

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"sync"

	"github.com/rondo/rondo/internal/printable"
)

var readyWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bready\b`) })

// A relay passes on a worker's lines under its name, and signals the first that says "ready".
type relay struct {
	to      io.Writer
	name    string
	ready   chan<- struct{}
	pending []byte
}

func (r *relay) Write(p []byte) (int, error) {
	r.pending = append(r.pending, p...)
	for {
		line, rest, whole := bytes.Cut(r.pending, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		fmt.Fprintf(r.to, "%s: %s\n", r.name, printable.Lines(string(line)))
		if r.ready != nil && readyWord().Match(line) {
			r.ready <- struct{}{}
			r.ready = nil
		}
		r.pending = rest
	}
}
