// Package filestest has a stand-in for a system whose files are far away.
package filestest

import (
	"context"
	"sync/atomic"

	"github.com/rondo/rondo/internal/files"
)

// A Remote shows this machine's files as ones that cannot be mapped, and counts the ranged reads.
type Remote struct {
	files.System
	Bytes, Reads atomic.Int64
}

// With returns a context that reads through a new Remote.
func With(ctx context.Context) (context.Context, *Remote) {
	r := &Remote{System: files.Of(ctx)}
	return files.With(ctx, r), r
}

// Open implements [files.System].
func (r *Remote) Open(ctx context.Context, name string) (files.File, error) {
	file, err := r.System.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	return counted{file, r}, nil
}

type counted struct {
	files.File
	remote *Remote
}

func (c counted) ReadAt(p []byte, offset int64) (int, error) {
	c.remote.Bytes.Add(int64(len(p)))
	c.remote.Reads.Add(1)
	return c.File.ReadAt(p, offset)
}
