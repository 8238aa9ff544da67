package main

import (
	"context"
	"embed"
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
	options
	scratch string   // a folder for what does not outlast the benchmark
	env     []string // added to the environment of a rondo that is timed
	floor   int64    // unless 0, the floor under all the peaks, taken before this process grew
}

func openWorkspace(ctx context.Context, o options) (w *workspace, err error) {
	w = &workspace{options: o}
	if w.dir, err = filepath.Abs(w.dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(w.dir, 0o755); err != nil {
		return nil, err
	}
	if w.rondo, err = w.program(ctx, o.rondo, "cmd/rondo"); err != nil {
		return nil, err
	}
	w.scratch, err = os.MkdirTemp(w.dir, "scratch-")
	return w, err
}

// program builds a folder of this module, unless a program is given in its place.
func (w *workspace) program(ctx context.Context, given, folder string) (string, error) {
	if given != "" {
		return exec.LookPath(given)
	}
	path := filepath.Join(w.dir, filepath.Base(folder))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	note("building %s", path)
	return path, execute(ctx, "go", "build", "-o", path, "github.com/rondo/rondo/"+folder)
}

//go:embed *.py
var scripts embed.FS

func (w *workspace) placeScript(name string) (path string, err error) {
	text, err := scripts.ReadFile(name)
	if err != nil {
		return "", err
	}
	path = filepath.Join(w.scratch, name)
	return path, os.WriteFile(path, text, 0o644)
}

// ensureInput trusts a file that exists, so write must make it whole or not at all.
func (w *workspace) ensureInput(name string, write func(path string) error) (path string, err error) {
	path = filepath.Join(w.dir, name)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	note("making %s", path)
	if err := write(path); err != nil {
		return "", fmt.Errorf("making %s: %w", name, err)
	}
	return path, nil
}

// liftCrawl writes linked copies of cnr-2000 as an edge list.
func (w *workspace) liftCrawl(ctx context.Context, copies int, path string) error {
	lift, err := liftArguments(copies)
	if err != nil {
		return err
	}
	return execute(ctx, w.rondo, append(lift, "-o", path)...)
}

func publicData() (folder string, err error) {
	if folder = os.Getenv("RONDO_DATA"); folder == "" {
		return "", errors.New("set RONDO_DATA to a folder with the public data; docs/testing.md says where it comes from")
	}
	return folder, nil
}

func liftArguments(copies int) ([]string, error) {
	data, err := publicData()
	if err != nil {
		return nil, err
	}
	return []string{"generate", "lift", filepath.Join(data, crawlFile), fmt.Sprint("--copies=", copies), "--seed", "1"}, nil
}

// execute runs a program whose cost and output do not matter.
func execute(ctx context.Context, program string, args ...string) error {
	_, err := process.Run(ctx, nil, program, args...)
	return err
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
