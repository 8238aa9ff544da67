package cells

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/parquetfile"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// A Table is the wanted columns of some files.
type Table struct {
	Paths   []string // files, folders of parts, and "-"
	Wants   []Want
	Options Options
	// SplitBytes and SplitRows are about the size of a split of text and of Parquet.
	SplitBytes, SplitRows int64

	drained sync.Map // the paths of the pipes that have been read
}

// Splits cuts the files, in order. The cuts depend on nothing but their content.
func (t *Table) Splits(ctx context.Context) (splits []Split, err error) {
	if len(t.Paths) == 0 {
		return nil, errors.New(`there are no files to read: give a path, or "-" for standard input`)
	}
	if err := t.Options.Validate(t.Wants); err != nil {
		return nil, err
	}
	for _, path := range t.Paths {
		parts, err := inputs.FilesAt(ctx, path)
		if err != nil {
			return nil, err
		}
		for _, file := range parts {
			pieces, err := t.cut(ctx, file)
			if err != nil {
				return nil, err
			}
			splits = append(splits, pieces...)
		}
	}
	return splits, nil
}

// cut leaves whole what can only be read from its start.
func (t *Table) cut(ctx context.Context, path string) ([]Split, error) {
	if path == "-" {
		return []Split{{Name: "standard input", table: t, path: path, pipe: true}}, nil
	}
	info, err := files.Stat(ctx, path)
	if err != nil {
		return nil, err
	}
	whole := Split{Name: path, table: t, path: path, pipe: !info.Mode().IsRegular()}
	if whole.pipe {
		return []Split{whole}, nil
	}
	file, err := files.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	whole.Bytes, whole.planned = info.Size(), info
	head, err := io.ReadAll(io.NewSectionReader(file, 0, input.HeadBytes))
	splits := []Split{whole}
	switch {
	case err != nil:
	case inputs.IsParquet(head):
		splits, err = cutParquet(whole, file)
	case whole.Bytes >= 2*t.SplitBytes:
		splits, err = cutText(ctx, whole, head)
	}
	return splits, locate(path, err)
}

func cutParquet(whole Split, file io.ReaderAt) (splits []Split, err error) {
	f, err := parquetfile.Open(file, whole.Bytes)
	if err != nil {
		return nil, err
	}
	var first, shared int64
	for _, end := range f.Cuts(whole.table.SplitRows) {
		s := whole
		if s.first, s.end = first, end; end < f.NumRows {
			s.Bytes = int64(float64(whole.Bytes) * float64(end) / float64(f.NumRows))
		}
		s.Bytes -= shared
		splits, first, shared = append(splits, s), end, shared+s.Bytes
	}
	return splits, nil
}
