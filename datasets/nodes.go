package datasets

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/tile"
)

// readNodeLists reads the files of --nodes and --names.
func (l *loader) readNodeLists(ctx context.Context) error {
	batch := l.builder.NewBatch()
	err := l.digest(ctx, "nodes", l.Nodes, func(name string, r io.Reader) error {
		return delimited.ReadNames(ctx, name, r, delimited.Options{Encoding: l.Encoding}, func(node []byte) error {
			if batch.AddNode(node); l.oddNode == "" && !names.IsInteger(node) {
				l.oddNode = string(node)
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	return l.digest(ctx, "names", l.Names, func(name string, r io.Reader) error {
		return delimited.ReadLabels(ctx, name, r, delimited.Options{Encoding: l.Encoding}, func(id, label []byte) error {
			batch.Label(id, label)
			return nil
		})
	})
}

// warnOfNodeLists points at lists that do not seem to belong to the edges.
func (l *loader) warnOfNodeLists(g *graph.Graph) {
	if l.Names != "" {
		if unlabelled := g.Nodes() - tile.Of(g).Labelled; unlabelled > 0 {
			l.warnf("%s has no label for %d of the %d nodes, which keep their ids", l.Names, unlabelled, g.Nodes())
		}
	} else if l.oddNode != "" && g.Edges() > 0 && joinsOnlyIntegers(g) {
		l.warnf("%s: %s became a node, though the edges join only integers; if that is wrong, put one id on each line and nothing else",
			l.Nodes, input.Quote(l.oddNode))
	}
}

func joinsOnlyIntegers(g *graph.Graph) bool {
	var name []byte
	for edge := range g.All() {
		for _, end := range [...]int{edge.Source, edge.Target} {
			if name = g.AppendName(name[:0], end); !names.IsInteger(name) {
				return false
			}
		}
	}
	return true
}

// digest lets read have the file of a flag, if there is one, and notes its
// content, by which a store knows the same file again.
func (l *loader) digest(ctx context.Context, flag, path string, read func(name string, r io.Reader) error) error {
	if path == "" {
		return nil
	}
	parts, err := listParts([]string{path}, edgesFormat)
	hash := sha256.New()
	for i := 0; i < len(parts) && err == nil; i++ {
		var file *input.File
		if file, err = input.Open(ctx, parts[i].path, nil); err == nil {
			err = read(file.Name, io.TeeReader(file, hash))
			file.Close()
		}
	}
	l.readWith[flag] = fmt.Sprintf("sha256:%x", hash.Sum(nil))
	return err
}
