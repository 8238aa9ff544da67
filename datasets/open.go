package datasets

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/webgraph"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// Open reads the graph at path, or on standard input for "-". Any warnings go
// to the default [slog] logger.
func Open(ctx context.Context, path string, o Options) (*graph.Graph, error) {
	g, summary, err := Load(ctx, []string{path}, o)
	for _, warning := range summary.Warnings {
		slog.WarnContext(ctx, warning)
	}
	return g, err
}

// A Summary says what was made of the files.
type Summary struct {
	SkippedLines int64    // comments, empty rows, titles and headers
	Warnings     []string // about readings that may not be what was meant
}

// Load reads several inputs as one graph, and says how it read them.
func Load(ctx context.Context, paths []string, o Options) (*graph.Graph, Summary, error) {
	if err := o.validate(); err != nil {
		return nil, Summary{}, err
	}
	l := &loader{Options: o, builder: graph.NewBuilder(o.Rules), progress: Progress{Step: "reading"}}
	l.builder.Threads = o.Threads
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			l.progress.Total += info.Size()
		}
	}
	if err := l.readNodes(ctx); err != nil {
		return nil, l.summary, err
	}
	for _, path := range paths {
		if err := l.read(ctx, path); err != nil {
			return nil, l.summary, err
		}
	}
	l.progress = Progress{Step: "building"}
	l.advance(0)
	g, err := l.builder.Build(ctx)
	return g, l.summary, err
}

type loader struct {
	Options
	builder  *graph.Builder
	summary  Summary
	progress Progress
}

func (l *loader) advance(bytes int64) {
	if l.progress.Bytes += bytes; l.Progress != nil {
		l.Progress(l.progress)
	}
}

func (l *loader) read(ctx context.Context, path string) error {
	if strings.HasSuffix(path, ".graph") {
		if l.Weight != "" {
			return fmt.Errorf("%w: --weight: a BVGraph has no columns", ErrOption)
		}
		return webgraph.Read(ctx, l.builder, path, l.advance)
	}
	file, err := input.Open(ctx, path, l.advance)
	if err != nil {
		return err
	}
	defer file.Close()
	read, err := delimited.ReadEdges(ctx, l.builder, file.Name, file, l.text())
	l.summary.SkippedLines += read.SkippedLines
	l.summary.Warnings = append(l.summary.Warnings, read.Warnings...)
	return err
}

func (l *loader) readNodes(ctx context.Context) error {
	if l.Nodes == "" {
		return nil
	}
	file, err := input.Open(ctx, l.Nodes, nil)
	if err != nil {
		return err
	}
	defer file.Close()
	batch := l.builder.NewBatch()
	return delimited.ReadNames(ctx, file.Name, file, l.text(), func(name []byte) error {
		batch.AddNode(name)
		return nil
	})
}
