package main

import (
	"context"
	"fmt"
)

// An input is one file with web16 in it, and all its loads.
type input struct {
	Name    string  `json:"name"`
	CopyOf  string  `json:"copy_of,omitempty"`  // the earlier input that it is compared with
	MostLag float64 `json:"most_lag,omitempty"` // the target for its load time over the other's
	PerByte bool    `json:"per_byte,omitempty"` // those times are for each byte

	Bytes int64      `json:"bytes"`
	Rondo []rondoRun `json:"rondo"`
}

type formatResults []*input

// formatSuite loads web16 from each format, and with untidy names.
func formatSuite(ctx context.Context, w *workspace) (results, error) {
	inputs := formatResults{
		{Name: webInput},
		{Name: gappedInput, CopyOf: webInput, MostLag: 2, PerByte: true},
		{Name: sparseInput, CopyOf: webInput, MostLag: 2, PerByte: true},
		{Name: scatteredInput, CopyOf: webInput, MostLag: 2, PerByte: true},
		{Name: urlInput, CopyOf: webInput, MostLag: 3, PerByte: true},
		{Name: storeInput, CopyOf: webInput, MostLag: 0.25},
		{Name: gzipInput, CopyOf: webInput},
		{Name: parquetInput, CopyOf: gzipInput, MostLag: 1},
	}
	var turns []turn
	for _, in := range inputs {
		path, err := w.ensureGraph(ctx, in.Name)
		if err != nil {
			return nil, err
		}
		turns = append(turns, turn{in.Name, func() (err error) {
			if in.Bytes, err = warm(path); err != nil {
				return err
			}
			run, err := w.runRondo(ctx, path, false, "--top=20")
			if err != nil {
				return err
			}
			in.Rondo = append(in.Rondo, run)
			return run.checkSameGraph(inputs.original(in).Rondo[0])
		}})
	}
	return inputs, alternate(w.runs, turns)
}

func (r rondoRun) checkSameGraph(original rondoRun) error {
	if r.Nodes != original.Nodes || r.Edges != original.Edges {
		return fmt.Errorf("it has %d nodes and %d edges, but its original has %d and %d; if the copy is stale, remove it",
			r.Nodes, r.Edges, original.Nodes, original.Edges)
	}
	return nil
}

// original returns the input that in is a copy of, or else in itself.
func (r formatResults) original(in *input) *input {
	for _, other := range r {
		if other.Name == in.CopyOf {
			return other
		}
	}
	return in
}

// load is in seconds, or in nanoseconds for each byte.
func (in *input) load(perByte bool) spread {
	unit := map[bool]float64{true: 1e9 / float64(in.Bytes), false: 1}[perByte]
	return spreadOf(in.Rondo, func(run rondoRun) float64 { return unit * run.LoadSeconds })
}

func (r formatResults) tables() []*table {
	loads, goals := newTable("Input", "Nodes", "Edges", "MB", "Load, s", "Load, ns a byte", "Peak memory, MiB"), newTargets()
	for _, in := range r {
		loads.row(in.Name, in.Rondo[0].Nodes, in.Rondo[0].Edges, in.Bytes/1e6, in.load(false), in.load(true), peakMemory(in.Rondo))
		if in.MostLag > 0 {
			lag := in.load(in.PerByte).median / r.original(in).load(in.PerByte).median
			what := map[bool]string{true: "Load time a byte", false: "Load time"}[in.PerByte]
			goals.atMost(in.Name, what+", over that of "+in.CopyOf, lag, in.MostLag)
		}
	}
	return []*table{loads, goals.table}
}
