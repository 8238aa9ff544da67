package app

import (
	"fmt"
	"io"

	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/flagvalue"
)

// noteFile makes a further input count by its content, in place of its path.
func (k *checkpoints) noteFile(path string) (set func(content *checkpoint.Hash)) {
	var names []string
	for _, flag := range k.flags {
		if flagvalue.IsText(flag) && flag.Value.String() == path {
			names = append(names, "--"+flag.Name)
		}
	}
	if names == nil {
		k.files++
		names = append(names, fmt.Sprint("further input ", k.files))
	}
	return func(content *checkpoint.Hash) {
		for _, name := range names {
			k.settings[name] = content.String()
		}
	}
}

func (k *checkpoints) notePoints(path string, m *points.Matrix) error {
	if k.keeper == nil {
		return nil
	}
	var content checkpoint.Hash
	count, dimensions := m.Dims()
	room := make([]float64, dimensions)
	for row := range count {
		numbers, err := m.ReadRows(row, row+1, room)
		if err != nil {
			return err
		}
		checkpoint.Add(&content, numbers)
	}
	k.noteFile(path)(&content)
	return nil
}

func (k *checkpoints) watch(path string, file io.ReadCloser) io.ReadCloser {
	if k.keeper == nil {
		return file
	}
	return &watchedFile{ReadCloser: file, note: k.noteFile(path)}
}

// A watchedFile hashes what is read, since a pipe cannot be read twice.
type watchedFile struct {
	io.ReadCloser
	content checkpoint.Hash
	note    func(*checkpoint.Hash)
}

func (f *watchedFile) Read(p []byte) (int, error) {
	n, err := f.ReadCloser.Read(p)
	_, _ = f.content.Write(p[:n]) // it never fails
	f.note(&f.content)
	return n, err
}
