package webgraph

import (
	"context"
	"fmt"
	"io"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/sidefile"
)

const (
	maxPropertiesBytes = 1 << 20 // real ones have a few thousand
	idsPerCall         = 1 << 14
)

// Read adds the nodes and edges of a BVGraph to b. The path names the .graph
// file, and the .properties file must lie beside it. Unless it is nil, progress
// is called with the size of each further piece read from the .graph file.
//
// After an error, b may hold a part of the graph and should be dropped.
func Read(ctx context.Context, b *graph.Builder, path string, progress func(bytesRead int64)) error {
	file, size, err := openRegular(ctx, path)
	if err != nil {
		return err
	}
	defer file.Close()
	h, err := readHeader(ctx, sidefile.Properties(path), size)
	if err != nil {
		return err
	}
	lists := newDecoder(h, watchedReader{ctx, file, progress})
	if err := addLists(ctx, b.NewBatch(), lists); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// openRegular refuses a pipe, since its size could not vouch for the header.
func openRegular(ctx context.Context, path string) (file files.File, size int64, err error) {
	info, err := files.Stat(ctx, path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not a regular file", path)
	}
	file, err = files.Open(ctx, path)
	return file, info.Size(), err
}

func readHeader(ctx context.Context, path string, graphBytes int64) (header, error) {
	file, _, err := openRegular(ctx, path)
	if err != nil {
		return header{}, fmt.Errorf("%w; a .graph file needs its .properties file beside it", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxPropertiesBytes+1))
	if err != nil {
		return header{}, err
	}
	if len(text) > maxPropertiesBytes {
		return header{}, fmt.Errorf("%s: longer than the limit of %d bytes; %s", path, maxPropertiesBytes, restoreProperties)
	}
	h, err := parseHeader(string(text), graphBytes)
	if err != nil {
		return header{}, fmt.Errorf("%s: %w", path, err)
	}
	return h, nil
}

func addLists(ctx context.Context, batch *graph.Batch, lists *decoder) error {
	ends := make([]int64, 0, idsPerCall)
	nodes := make([]int64, 0, idsPerCall)
	flush := func() error {
		batch.AddIDs(ends, nil)
		batch.AddNodeIDs(nodes)
		ends, nodes = ends[:0], nodes[:0]
		return ctx.Err()
	}
	err := lists.each(func(node int64, targets []int32) error {
		// A node with links is named by them, unless the builder drops a self-loop.
		if len(targets) <= 1 {
			nodes = append(nodes, node)
		}
		for _, target := range targets {
			if ends = append(ends, node, int64(target)); len(ends) == idsPerCall {
				if err := flush(); err != nil {
					return err
				}
			}
		}
		if len(nodes) == idsPerCall {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// A watchedReader reports progress, and stops when its context ends.
type watchedReader struct {
	ctx      context.Context
	source   io.Reader
	progress func(bytesRead int64)
}

func (w watchedReader) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.source.Read(p)
	if n > 0 && w.progress != nil {
		w.progress(int64(n))
	}
	return n, err
}
