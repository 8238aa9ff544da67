package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rondo/rondo/internal/output"
)

const (
	proseInput = "prose.txt"
	proseBytes = 1e9
	proseSeed  = 1
)

type textFile struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
	path  string
}

// prepareTexts cuts the tenth anew each time, since -text may name any file.
func (w *workspace) prepareTexts(ctx context.Context) (whole, tenth textFile, err error) {
	path := w.text
	if path == "" {
		path, err = w.ensureInput(proseInput, func(path string) error {
			return output.Write(ctx, path, func(out io.Writer) error { return writeProse(out, proseBytes, proseSeed) })
		})
		if err != nil {
			return whole, tenth, err
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return whole, tenth, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return whole, tenth, err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return whole, tenth, fmt.Errorf("%s must be a regular file with some text in it", path)
	}
	whole = textFile{info.Name(), info.Size(), path}
	tenth = textFile{Name: "a tenth", path: filepath.Join(w.scratch, "tenth.txt")}
	err = output.Write(ctx, tenth.path, func(out io.Writer) (err error) {
		tenth.Bytes, err = copyLines(out, file, whole.Bytes/10)
		return err
	})
	return whole, tenth, err
}

// copyLines copies size bytes, and then on to the next line end.
func copyLines(w io.Writer, r io.Reader, size int64) (int64, error) {
	if _, err := io.CopyN(w, r, size); err != nil {
		return 0, err
	}
	rest, err := bufio.NewReader(r).ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	_, err = w.Write(rest)
	return size + int64(len(rest)), err
}
