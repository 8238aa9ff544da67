package datasets

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rondo/rondo/datasets/snap"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/tile"
)

func (l *loader) loadSNAP(ctx context.Context, name string) (*graph.Graph, error) {
	entry, err := snap.Find(strings.TrimPrefix(name, input.SNAPPrefix))
	if err != nil {
		return nil, err
	}
	if forced, _ := formatNamed(l.Format); forced != "" && forced != edgesFormat {
		return nil, fmt.Errorf("%w: --format: %s is an edge list", ErrOption, name)
	}
	path, downloaded, err := entry.Fetch(files.Local(ctx), func(bytes, total int64) { l.begin(Progress{"downloading", bytes, total}) })
	if err != nil {
		return nil, err
	}
	if downloaded {
		l.summary.Notices = append(l.summary.Notices, snap.Citation)
	}
	undirected := l.Rules.Undirected || !entry.Directed
	l.Rules.Undirected = undirected && !entry.ListsBothDirections
	g, err := l.build(ctx, []part{{path: path, format: edgesFormat, cached: true}})
	if fault := new(input.Error); errors.As(err, &fault) && fault.File == path && fault.Fix == "" {
		fault.Fix = "if the cached file is damaged, delete it, and it will be fetched again"
	}
	if err != nil {
		return nil, err
	}
	tile.Of(g).Rules.Undirected = undirected

	nodes := int64(g.Nodes())
	if l.Nodes != "" || l.Names != "" {
		nodes = 0
	}
	if warning := entry.Check(nodes, l.summary.Files[0].Edges); warning != "" {
		l.warnf("%s", warning)
	}
	return g, nil
}
