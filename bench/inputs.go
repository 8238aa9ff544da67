package main

import (
	"context"
	"os"
	"path/filepath"
)

// The inputs, in the work folder. docs/benchmark.md describes them.
const (
	webInput       = "web16.el"
	rmatInput      = "rmat22.el"
	gappedInput    = "web16-gapped.el"
	sparseInput    = "web16-sparse.el"
	scatteredInput = "web16-scattered.el"
	urlInput       = "web16-urls.el"
	storeInput     = "web16.rondo"
	gzipInput      = "web16.tsv.gz"
	parquetInput   = "web16.parquet"
)

func (w *workspace) ensureGraph(ctx context.Context, name string) (path string, err error) {
	return w.ensureInput(name, func(path string) error { return w.writeGraph(ctx, path) })
}

func (w *workspace) writeGraph(ctx context.Context, path string) error {
	switch name := filepath.Base(path); name {
	case webInput:
		return w.liftCrawl(ctx, 16, path)
	case rmatInput:
		return execute(ctx, w.rondo, "generate", "rmat", "--scale", "22", "--edge-factor", "16", "--seed", "1", "-o", path)
	case storeInput, gzipInput, parquetInput:
		return execute(ctx, w.rondo, "convert", filepath.Join(w.dir, webInput), "-o", path)
	default:
		// On Linux a child's peak memory starts from its parent's, so the process
		// that does the timing must never hold a graph.
		self, err := os.Executable()
		if err != nil {
			return err
		}
		return execute(ctx, self, "-dir", w.dir, "-untidy", name)
	}
}
