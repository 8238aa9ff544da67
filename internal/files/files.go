// Package files is where readers find their inputs: on this machine or, in a
// cluster's worker, among those of the job at hand.
package files

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A System finds inputs by the names that the user gave them.
type System interface {
	Stat(ctx context.Context, name string) (fs.FileInfo, error)
	// ReadDir sorts the entries by name.
	ReadDir(ctx context.Context, name string) ([]fs.DirEntry, error)
	// Open returns an *os.File if the content lies in one. It can be read until ctx ends.
	Open(ctx context.Context, name string) (File, error)
	// Resolve returns an absolute path with no links. It tells places apart, and need not be a name to open.
	Resolve(ctx context.Context, name string) (string, error)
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

// Local returns a context whose readers see this machine's files again.
func Local(ctx context.Context) context.Context { return With(ctx, machine{}) }

// IsLocal reports whether the context's readers see this machine's files.
func IsLocal(ctx context.Context) bool { return Of(ctx) == System(machine{}) }

// Stat asks the context's system.
func Stat(ctx context.Context, name string) (fs.FileInfo, error) { return Of(ctx).Stat(ctx, name) }

// ReadDir asks the context's system.
func ReadDir(ctx context.Context, name string) ([]fs.DirEntry, error) {
	return Of(ctx).ReadDir(ctx, name)
}

// Open asks the context's system.
func Open(ctx context.Context, name string) (File, error) { return Of(ctx).Open(ctx, name) }

// An Identity is what [fs.FileInfo.Sys] returns for a file on no disk.
type Identity string

// Same is [os.SameFile] for any system.
func Same(a, b fs.FileInfo) bool {
	if identity, ok := a.Sys().(Identity); ok {
		return b.Sys() == identity
	}
	return os.SameFile(a, b)
}

type machine struct{}

func (machine) Stat(_ context.Context, name string) (fs.FileInfo, error) { return os.Stat(name) }

func (machine) ReadDir(_ context.Context, name string) ([]fs.DirEntry, error) {
	return os.ReadDir(name)
}

func (machine) Resolve(_ context.Context, name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func (machine) Open(_ context.Context, name string) (File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}
