package datasets

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/tile"
)

// Open reads a graph from a file, a folder of parts, a store, standard input
// ("-") or SNAP's collection ("snap:NAME"). Warnings and notices go to the
// default [slog] logger.
func Open(ctx context.Context, path string, o Options) (*graph.Graph, error) {
	g, summary, err := Load(ctx, []string{path}, o)
	for _, notice := range summary.Notices {
		slog.InfoContext(ctx, notice)
	}
	for _, warning := range summary.Warnings {
		slog.WarnContext(ctx, warning)
	}
	return g, err
}

// A Summary says what was made of the inputs.
type Summary struct {
	Files        []File
	SkippedLines int64    // comments, empty rows, titles and headers
	Warnings     []string // about readings that may not be what was meant
	Notices      []string // for the user to see, such as a request for citation
}

// A File is one that was read.
type File struct {
	Name, Format string
	Guessed      string // such as the delimiter and the columns, in words
	Edges        int64  // rows read as edges, where the format has rows
}

// Load reads several inputs as one graph, and says how it read them. A store
// or a SNAP graph must be the only one.
func Load(ctx context.Context, paths []string, o Options) (*graph.Graph, Summary, error) {
	if err := o.validate(); err != nil {
		return nil, Summary{}, err
	}
	l := &loader{Options: o, readWith: o.textFlags()}
	g, err := l.load(input.WithinShare(ctx, o.Budget.Memory), paths)
	if l.warnedFiles > mostWarnedFiles {
		l.warnf("%d more files have warnings; to see one's, give it alone", l.warnedFiles-mostWarnedFiles)
	}
	return g, l.summary, err
}

type loader struct {
	Options
	builder  *graph.Builder
	summary  Summary
	readWith map[string]string // the flags that shape the graph, beside the rules
	oddNode  string            // the first name from --nodes that is not an integer

	warnedFiles     int
	undirectedParts int // by their own format

	mu       sync.Mutex
	progress Progress
}

func (l *loader) load(ctx context.Context, paths []string) (*graph.Graph, error) {
	if at := slices.IndexFunc(paths, func(path string) bool { return strings.HasPrefix(path, input.SNAPPrefix) }); at >= 0 {
		if len(paths) > 1 {
			return nil, fmt.Errorf("%w: %s is a whole graph, and must be the only input", ErrOption, paths[at])
		}
		return l.loadSNAP(ctx, paths[0])
	}
	forced, _ := formatNamed(l.Format)
	parts, err := listParts(ctx, paths, forced)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(parts, func(p part) bool { return p.format == storeFormat }); at >= 0 {
		if len(parts) > 1 {
			return nil, fmt.Errorf("%w: %s is a store, and must be the only input", ErrOption, parts[at].path)
		}
		return l.openStore(ctx, parts[0].path)
	}
	return l.build(ctx, parts)
}

func (l *loader) build(ctx context.Context, parts []part) (*graph.Graph, error) {
	l.builder = graph.NewBuilder(l.Rules)
	l.builder.Threads, l.builder.MergeLabels = l.Threads, l.Fold != nil
	ctx, release := l.builder.Limit(ctx, l.Budget, l.Overflow)
	defer release()
	if err := l.readAll(ctx, parts); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	l.warnOfUnlikeParts()

	l.begin(Progress{Step: "building"})
	g, err := l.builder.Build(ctx)
	if err != nil {
		return nil, l.blameNames(err)
	}
	l.warnOfNodeLists(g)
	if forced, _ := formatNamed(l.Format); forced != "" {
		l.readWith["format"] = string(forced)
	}
	tile.Of(g).ReadWith = l.readWith
	if len(parts) > 0 && l.undirectedParts == len(parts) {
		tile.Of(g).Rules.Undirected = true // so that edits go both ways too
	}
	return g, nil
}

func (l *loader) readAll(ctx context.Context, parts []part) error {
	reading := Progress{Step: "reading"}
	for _, p := range parts {
		reading.Total += p.storedBytes(p.within(ctx))
	}
	l.begin(reading)
	err := l.readNodeLists(ctx)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = l.read(parts[i].within(ctx), parts[i])
	}
	return err
}

func (l *loader) warnf(format string, args ...any) {
	l.summary.Warnings = append(l.summary.Warnings, fmt.Sprintf(format, args...))
}

// warnOfUnlikeParts matters most where only one part has the header that picks the columns.
func (l *loader) warnOfUnlikeParts() {
	filled := slices.DeleteFunc(slices.Clone(l.summary.Files), func(f File) bool { return f.Edges == 0 || f.Format != string(edgesFormat) })
	for _, f := range filled {
		if first := filled[0]; f.Guessed != first.Guessed {
			l.warnf("the files were not all read alike; if that is wrong, give the columns by number\n  %s: %s\n  %s: %s", first.Name, first.Guessed, f.Name, f.Guessed)
			return
		}
	}
}

func (l *loader) begin(step Progress) {
	l.progress = step
	l.advance(0)
}

func (l *loader) advance(bytes int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.progress.Bytes += bytes; l.Progress != nil {
		l.Progress(l.progress)
	}
}
