package datasets

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/internal/input"
)

// readNodeLists reads the files of --nodes and --names.
func (l *loader) readNodeLists(ctx context.Context) error {
	batch := l.builder.NewBatch()
	err := l.digest(ctx, "nodes", l.Nodes, func(name string, r io.Reader) error {
		return delimited.ReadNames(ctx, name, r, delimited.Options{Encoding: l.Encoding}, func(node []byte) error {
			batch.AddNode(node)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return l.digest(ctx, "names", l.Names, func(name string, r io.Reader) error {
		return delimited.ReadLabels(ctx, name, r, delimited.Options{Encoding: l.Encoding}, func(id, label []byte) error {
			batch.Label(id, label)
			l.labels++
			return nil
		})
	})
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
