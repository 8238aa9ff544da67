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
	votesInput     = "wiki-Vote.el"
	cnrInput       = "cnr-2000.el"
	gappedInput    = "web16-gapped.el"
	sparseInput    = "web16-sparse.el"
	scatteredInput = "web16-scattered.el"
	urlInput       = "web16-urls.el"
	storeInput     = "web16.rondo"
	gzipInput      = "web16.tsv.gz"
	parquetInput   = "web16.parquet"
)

// These are in the public data.
const crawlFile, votesFile = "webgraph/cnr-2000/cnr-2000.graph", "snap/wiki-Vote.txt.gz"

func (w *workspace) ensureGraph(ctx context.Context, name string) (path string, err error) {
	return w.ensureInput(name, func(path string) error { return w.writeGraph(ctx, path) })
}

func (w *workspace) writeGraph(ctx context.Context, path string) error {
	switch name := filepath.Base(path); name {
	case webInput:
		return w.liftCrawl(ctx, 16, path)
	case cnrInput:
		return w.liftCrawl(ctx, 1, path)
	case votesInput: // one copy is the graph itself, with ids from 0 and no gaps
		data, err := publicData()
		if err != nil {
			return err
		}
		return execute(ctx, w.rondo, "generate", "lift", filepath.Join(data, votesFile), "--copies=1", "-o", path)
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
