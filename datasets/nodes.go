package datasets

import (
	"context"
	"crypto/sha256"
	"errors"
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
	err := l.digest(ctx, "nodes", []string{l.Nodes}, func(name string, r io.Reader) error {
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
	return l.digest(ctx, "names", l.namesParts(), func(name string, r io.Reader) error {
		if l.Fold != nil {
			return l.readFolded(ctx, batch, name, r)
		}
		return delimited.ReadLabels(ctx, name, r, delimited.Options{Encoding: l.Encoding}, func(id, label []byte) error {
			batch.Label(id, label)
			return nil
		})
	})
}

func (l *loader) namesParts() []string { return append([]string{l.Names}, l.MoreNames...) }

// blameNames puts the table's name to an error that its labels caused.
func (l *loader) blameNames(err error) error {
	table := l.Names
	if len(l.MoreNames) > 0 {
		table += fmt.Sprintf(" and %d more", len(l.MoreNames))
	}
	switch {
	case errors.Is(err, names.ErrLabel):
		return &input.Error{File: table, Err: err}
	case errors.Is(err, names.ErrNoLabel):
		return &input.Error{File: table, Err: err, Fix: "give every part of the table that belongs to these edges"}
	}
	return err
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

// digest lets read have the files of a flag, if it is set, and notes their
// content, by which a store knows the same files again.
func (l *loader) digest(ctx context.Context, flag string, paths []string, read func(name string, r io.Reader) error) error {
	if paths[0] == "" {
		return nil
	}
	parts, err := listParts(ctx, paths, edgesFormat)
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
