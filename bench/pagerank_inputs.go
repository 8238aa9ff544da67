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

// An input is one file and all the runs on it.
type input struct {
	Name string `json:"name"`
	// A copy has the graph of an earlier input. It is only loaded, and only by Rondo.
	CopyOf  string  `json:"copy_of,omitempty"`
	MostLag float64 `json:"most_lag,omitempty"` // the target for its load time over the other's
	PerByte bool    `json:"per_byte,omitempty"` // those times are for each byte

	Bytes int64      `json:"bytes"`
	Rondo []rondoRun `json:"rondo"`
	GAP   []gapRun   `json:"gap,omitempty"`
}

func allInputs() []input {
	return []input{
		{Name: rmatInput},
		{Name: webInput},
		{Name: gappedInput, CopyOf: webInput, MostLag: 2, PerByte: true},
		{Name: sparseInput, CopyOf: webInput, MostLag: 2, PerByte: true},
		{Name: scatteredInput, CopyOf: webInput, MostLag: 2, PerByte: true},
		{Name: urlInput, CopyOf: webInput, MostLag: 3, PerByte: true},
		{Name: storeInput, CopyOf: webInput, MostLag: 0.25},
		{Name: gzipInput, CopyOf: webInput},
		{Name: parquetInput, CopyOf: gzipInput, MostLag: 1},
	}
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
