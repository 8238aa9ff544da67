package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/rondo/rondo/internal/process"
)

// A workspace is the programs to time and the folder with their inputs.
type workspace struct {
	gap, rondo, dir string
	threads         int
}

// prepare finds or builds the programs, and makes the inputs that are missing.
func prepare(ctx context.Context, o options) (workspace, error) {
	w := workspace{gap: o.gap, rondo: o.rondo, dir: o.dir, threads: o.threads}
	if _, err := exec.LookPath(w.gap); err != nil {
		return w, fmt.Errorf("-gap must name GAP's pr program: %w", err)
	}
	if err := os.MkdirAll(w.dir, 0o755); err != nil {
		return w, err
	}
	if w.rondo == "" {
		if err := w.buildRondo(ctx); err != nil {
			return w, err
		}
	}
	for _, in := range allInputs() {
		if err := w.ensureInput(ctx, in.Name); err != nil {
			return w, fmt.Errorf("making %s: %w", in.Name, err)
		}
	}
	return w, nil
}

func (w *workspace) buildRondo(ctx context.Context) (err error) {
	if w.rondo, err = filepath.Abs(filepath.Join(w.dir, "rondo")); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		w.rondo += ".exe"
	}
	note("building %s", w.rondo)
	_, err = process.Run(ctx, nil, "go", "build", "-o", w.rondo, "github.com/rondo/rondo/cmd/rondo")
	return err
}

// ensureInput trusts a file that exists, since each appears whole or not at all.
func (w *workspace) ensureInput(ctx context.Context, name string) error {
	path := filepath.Join(w.dir, name)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	command, err := w.recipe(name, path)
	if err != nil {
		return err
	}
	note("making %s", path)
	_, err = process.Run(ctx, nil, command[0], command[1:]...)
	return err
}

// recipe returns the command that writes an input.
func (w *workspace) recipe(name, path string) ([]string, error) {
	switch name {
	case webInput:
		data := os.Getenv("RONDO_DATA")
		if data == "" {
			return nil, errors.New("set RONDO_DATA to a folder that holds webgraph/cnr-2000/cnr-2000.graph; docs/testing.md says where it comes from")
		}
		base := filepath.Join(data, "webgraph", "cnr-2000", "cnr-2000.graph")
		return []string{w.rondo, "generate", "lift", base, "--copies", "16", "--seed", "1", "-o", path}, nil
	case rmatInput:
		return []string{w.rondo, "generate", "rmat", "--scale", "22", "--edge-factor", "16", "--seed", "1", "-o", path}, nil
	case storeInput, gzipInput, parquetInput:
		return []string{w.rondo, "convert", filepath.Join(w.dir, webInput), "-o", path}, nil
	default:
		// On Linux a child's peak memory starts from its parent's, so the process
		// that does the timing must never hold a graph.
		self, err := os.Executable()
		return []string{self, "-dir", w.dir, "-untidy", name}, err
	}
}

// warm reads a file or a store into the page cache, so that no run pays for the disk.
func warm(path string) (size int64, err error) {
	err = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		n, err := io.Copy(io.Discard, file)
		size += n
		return err
	})
	return size, err
}
