// Package files is where readers find their inputs: on this machine or, in a
// cluster's worker, among those of the job at hand.
package files

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// A System finds inputs by the names that the user gave them.
type System interface {
	Stat(ctx context.Context, name string) (fs.FileInfo, error)
	// ReadDir sorts the entries by name.
	ReadDir(ctx context.Context, name string) ([]fs.DirEntry, error)
	// Open returns an *os.File if the content lies in one. It can be read until ctx ends.
	Open(ctx context.Context, name string) (File, error)
}

// A File is an open input.
type File interface {
	fs.File
	io.ReaderAt
	io.Seeker
}

type systemKey struct{}

// With returns a context whose readers see only that system.
func With(ctx context.Context, system System) context.Context {
	return context.WithValue(ctx, systemKey{}, system)
}

// Of returns the context's system, which is this machine's unless it was given another.
func Of(ctx context.Context) System {
	if system, ok := ctx.Value(systemKey{}).(System); ok {
		return system
	}
	return machine{}
}

type machine struct{}

func (machine) Stat(_ context.Context, name string) (fs.FileInfo, error) { return os.Stat(name) }

func (machine) ReadDir(_ context.Context, name string) ([]fs.DirEntry, error) {
	return os.ReadDir(name)
}

func (machine) Open(_ context.Context, name string) (File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}
